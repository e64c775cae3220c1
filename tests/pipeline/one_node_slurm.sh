#!/usr/bin/env bash
# Run a command beside a one-node SLURM, then stop it: one_node_slurm.sh COMMAND...
#
# It needs root, and Debian's slurm-wlm, munge and iproute2. SLURM listens on every interface, so
# all of this happens in new namespaces, which have only a loopback and vanish with the command.
set -euo pipefail
if [[ $$ != 1 ]]; then
    exec unshare --net --uts --mount --pid --fork --kill-child --mount-proc bash "$0" "$@"
fi

hostname localhost
ip link set lo up
ip address add 127.0.0.2/8 dev lo  # with 127.0.0.1 alone, the C library resolves no IPv4 name

home=/etc/slurm  # where the srun within a job looks; a private disk now hides the real one
mount -t tmpfs -o mode=755 none $home
mkdir $home/controller $home/node
cat > $home/slurm.conf <<CONF
ClusterName=smalln
SlurmUser=root
AuthInfo=socket=$home/munge
SlurmctldHost=localhost
SlurmctldPidFile=$home/controller/pid
StateSaveLocation=$home/controller
SlurmdPidFile=$home/node/pid
SlurmdSpoolDir=$home/node
SlurmdParameters=config_overrides
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
SchedulerParameters=batch_sched_delay=0
NodeName=localhost CPUs=4 RealMemory=16000
PartitionName=all Nodes=localhost Default=YES
CONF

mungekey --create --keyfile $home/key
munged --key-file $home/key --socket $home/munge --pid-file $home/munge.pid \
    --seed-file $home/seed --log-file $home/munge.log
slurmctld -L $home/controller/log
slurmd -L $home/node/log
if ! timeout 60 bash -c 'until [[ $(sinfo --noheader --format=%t) == idle ]]; do sleep 0.5; done'; then
    cat $home/*/log >&2
    exit 1
fi

"$@"

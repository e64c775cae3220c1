"""Time each kernel beside its peers, on the same inputs and one thread, and check the answers."""

import argparse
import multiprocessing
import os
import resource
import sys
import time
from collections import defaultdict
from statistics import geometric_mean

import limits
import peers
import psutil
from inputs import timed
from races import races
from threadpoolctl import threadpool_limits

PEER_SECONDS, PEER_BYTES = 90, 2 << 30


def peer_result(race, seconds=PEER_SECONDS):
    """(answers, seconds), or an exception and the seconds until it. Peers can exhaust memory."""

    def work(sender):
        most = psutil.Process().memory_info().vms + PEER_BYTES
        resource.setrlimit(resource.RLIMIT_AS, (most, most))
        for stream in (sys.stdout, sys.stderr):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        try:
            sender.send(timed(race.rival, race.inputs))
        except Exception as error:
            sender.send((error, time.process_time()))

    receiver, sender = multiprocessing.Pipe(duplex=False)
    worker = multiprocessing.get_context("fork").Process(target=work, args=(sender,))
    worker.start()
    result = receiver.recv() if receiver.poll(seconds) else (TimeoutError(), seconds)
    worker.kill()
    worker.join()
    return result


def number(value):
    return f"{value:,.1f}" if value < 100 else f"{value:,.0f}"


def ratios(words, haberman):
    """Print the table, and return whether all the answers agree."""
    peers.enumerations()
    print("| work | peer | smalln, ms | peer, ms | ratio | aim |\n|---|---|--:|--:|--:|--:|")
    groups, all_agree = defaultdict(list), True
    for race in races(haberman):
        if words and not any(word in f"{race.work} {race.peer}" for word in words):
            continue
        (theirs, their_time), (ours, our_time) = peer_result(race), timed(race.ours, race.inputs)
        start = f"| {race.work} | {race.peer} | {number(1000 * our_time)}"
        unfinished, their_time = isinstance(theirs, peers.Unfinished), their_time * race.scale
        if isinstance(theirs, Exception) and not unfinished:
            print(f"{start} | fails: {type(theirs).__name__} | | |", flush=True)
            continue
        agree = (
            theirs.args[0] - 1e-6 <= ours[0] <= theirs.args[1] + 1e-6
            if unfinished
            else race.agree(ours, theirs)
        )
        groups[race.group].append(ratio := their_time / our_time)
        over, all_agree = "> " * unfinished, all_agree and agree
        shown = over + number(ratio) if agree else f"answers differ: {ours} and {theirs}"
        missed = ", missed" * (ratio < (race.aim or 0))
        times = f"{start} | {over}{number(1000 * their_time)}"
        print(f"{times} | {shown} | {race.aim or ''}{missed} |", flush=True)
    for name in filter(None, groups):
        print(f"\nGeometric mean of {name}: {number(geometric_mean(groups[name]))}")
    return all_agree


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="only rows that hold one; or 'limits'")
    parser.add_argument("--haberman", help="Haberman's survival data, as CSV with a header")
    options = parser.parse_args()
    with threadpool_limits(1):
        all_agree = options.words == ["limits"] or ratios(options.words, options.haberman)
        if not options.words or "limits" in options.words:
            limits.report()
    return 0 if all_agree else 1


if __name__ == "__main__":
    sys.exit(main())

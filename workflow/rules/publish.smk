# What a report was made from, and one file that holds it all.

PROVENANCE = Script("record_provenance.py", RESULTS.provenance_call)


rule record_provenance:
    """Store the config, the versions and the inputs' checksums."""
    input:
        data=user_files(lambda _: RESULTS.data.values()),
        code=user_files(lambda _: RESULTS.code.values()),
        stamp=PROVENANCE.stamp,
    output:
        provenance="reports/provenance.json",
    log:
        "logs/record_provenance.log",
    benchmark:
        "logs/benchmarks/record_provenance.tsv"
    localrule: True
    conda:
        this_environment
    threads: 1
    resources:
        mem_mb=500,
        runtime=5,
    params:
        settings=PROVENANCE.settings,
    shell:
        PROVENANCE.command("--data {input.data:q}", "--provenance {output.provenance:q}")


ARCHIVE = Script("archive.py", RESULTS.archive_call)


rule archive:
    """Pack the report, its results and its provenance."""
    input:
        results=RESULTS.packed,
        files=user_files(lambda _: RESULTS.archived_files.values()),
        stamp=ARCHIVE.stamp,
    output:
        archive="reports/archive.zip",
    log:
        "logs/archive.log",
    benchmark:
        "logs/benchmarks/archive.tsv"
    localrule: True
    conda:
        this_environment
    threads: 1
    resources:
        mem_mb=1000,
        runtime=5,
    params:
        settings=ARCHIVE.settings,
    shell:
        ARCHIVE.command(
            "--results {input.results:q}",
            "--files {input.files:q}",
            "--archive {output.archive:q}",
        )

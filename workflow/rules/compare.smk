# Means with standard errors, beside the theory and the printed numbers.

COMPARE = Script("compare_experiment.py", EXPERIMENTS.design_call)


rule compare_experiment:
    """Reduce an experiment's replicates to means, paired differences and the estimates' scores."""
    input:
        blocks=EXPERIMENTS.blocks,
        theory="results/experiments/{experiment}/theory.csv",
        stamp=COMPARE.stamp,
    output:
        replicates="results/experiments/{experiment}/replicates.csv",
        summary="results/experiments/{experiment}/summary.csv",
        differences="results/experiments/{experiment}/differences.csv",
        estimates="results/experiments/{experiment}/estimates.csv",
        winners="results/experiments/{experiment}/winners.csv",
        optima="results/experiments/{experiment}/optima.csv",
    log:
        "logs/compare_experiment/{experiment}.log",
    benchmark:
        "logs/benchmarks/compare_experiment/{experiment}.tsv"
    conda:
        this_environment
    threads: 1
    resources:
        mem_mb=memory_for_table(12),
        runtime=30,
    params:
        settings=COMPARE.settings,
    shell:
        COMPARE.command(
            "--blocks {input.blocks:q}",
            "--theory {input.theory:q}",
            "--replicates {output.replicates:q}",
            "--summary {output.summary:q}",
            "--differences {output.differences:q}",
            "--estimates {output.estimates:q}",
            "--winners {output.winners:q}",
            "--optima {output.optima:q}",
        )


rule tabulate:
    """Reduce a study's replicates to estimates with standard errors, beside the theory."""
    input:
        replicates=STUDIES.earlier("fit"),
        theory=STUDIES.earlier("theory"),
        tables=STUDIES.earlier("tables"),
        stamp=STEP.stamp,
    output:
        table="results/tables/{study}/{step}.csv",
    log:
        "logs/tabulate/{study}/{step}.log",
    benchmark:
        "logs/benchmarks/tabulate/{study}/{step}.tsv"
    conda:
        this_environment
    threads: 1
    resources:
        mem_mb=1000,
        runtime=5,
    params:
        settings=STEP.settings,
    shell:
        STEP.command(
            "--inputs {input.replicates:q} {input.theory:q} {input.tables:q}",
            "--result {output.table:q}",
        )


JUDGE = Script("judge_claims.py", lambda _: Call("the ledger", {"studies": CONFIG["run"]}))


rule judge_claims:
    """Set every printed number beside the computed one."""
    input:
        theory=STUDIES.shown("theory"),
        tables=STUDIES.shown("tables"),
        stamp=JUDGE.stamp,
    output:
        claims=report("results/claims.csv", caption="../report/claims.rst", category="Findings"),
    log:
        "logs/judge_claims.log",
    benchmark:
        "logs/benchmarks/judge_claims.tsv"
    localrule: True
    conda:
        this_environment
    threads: 1
    resources:
        mem_mb=500,
        runtime=5,
    params:
        settings=JUDGE.settings,
    shell:
        JUDGE.command("--tables {input.theory:q} {input.tables:q}", "--claims {output.claims:q}")

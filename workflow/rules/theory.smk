# Formulas, and whatever else needs no simulation.

THEORY = Script("experiment_theory.py", EXPERIMENTS.theory_call)


rule experiment_theory:
    """Evaluate the formulas for an experiment. It goes first, since it finds faults of the design."""
    input:
        tables=EXPERIMENTS.tables,
        matrices=user_files(EXPERIMENTS.matrices),
        code=user_files(EXPERIMENTS.code),
        stamp=THEORY.stamp,
    output:
        theory="results/experiments/{experiment}/theory.csv",
    log:
        "logs/experiment_theory/{experiment}.log",
    benchmark:
        "logs/benchmarks/experiment_theory/{experiment}.tsv"
    priority: 1
    conda:
        this_environment
    threads: 1
    resources:
        mem_mb=memory_for_table(2, processes=5),
        runtime=60,
    params:
        settings=THEORY.settings,
    shell:
        THEORY.command(
            "--tables {input.tables:q}",
            "--matrices {input.matrices:q}",
            "--theory {output.theory:q}",
        )


rule evaluate_theory:
    """Evaluate a study's formulas and optimisations."""
    input:
        stamp=STEP.stamp,
    output:
        theory="results/theory/{study}/{step}.csv",
    log:
        "logs/evaluate_theory/{study}/{step}.log",
    benchmark:
        "logs/benchmarks/evaluate_theory/{study}/{step}.tsv"
    conda:
        this_environment
    threads: 1
    resources:
        mem_mb=500,
        runtime=15,
    params:
        settings=STEP.settings,
    shell:
        STEP.command("--result {output.theory:q}")

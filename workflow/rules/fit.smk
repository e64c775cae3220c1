# Training classifiers: on a user's tables, for their experiments, and for the texts' studies.

ASSESS = Script("assess_dataset.py", DATASETS.call(*FITTING, *ASKING))


rule assess_dataset:
    """Answer the four questions for a table."""
    input:
        table="results/datasets/{dataset}/table.npz",
        rows=new_rows,
        stamp=ASSESS.stamp,
    output:
        assessment="results/datasets/{dataset}/assessment.json",
    log:
        "logs/assess_dataset/{dataset}.log",
    benchmark:
        "logs/benchmarks/assess_dataset/{dataset}.tsv"
    conda:
        this_environment
    threads: 4
    resources:
        mem_mb=memory_for_table(20, processes=5),
        runtime=30,
    params:
        settings=ASSESS.settings,
    shell:
        ASSESS.command(
            "--table {input.table:q}",
            "--rows {input.rows:q}",
            "--assessment {output.assessment:q}",
        )


VALIDATE = Script("validate_dataset.py", DATASETS.call("path", *VALIDATING))


rule validate_dataset:
    """Measure how well the risks in a table hold. Nothing is fitted."""
    input:
        file=dataset_file("path"),
        labels=dataset_file("labels"),
        stamp=VALIDATE.stamp,
    output:
        validation="results/datasets/{dataset}/validation.json",
    log:
        "logs/validate_dataset/{dataset}.log",
    benchmark:
        "logs/benchmarks/validate_dataset/{dataset}.tsv"
    conda:
        this_environment
    threads: 1
    resources:
        mem_mb=memory_for_files,
        runtime=10,
    params:
        settings=VALIDATE.settings,
    shell:
        VALIDATE.command(
            "--file {input.file:q}",
            "--labels {input.labels:q}",
            "--validation {output.validation:q}",
        )


PREDICT = Script("predict_new_rows.py", DATASETS.call(*FITTING))


rule predict_new_rows:
    """Fit the recommended classifier on a whole table, and classify the new rows."""
    input:
        table="results/datasets/{dataset}/table.npz",
        rows="results/datasets/{dataset}/new_table.npz",
        assessment="results/datasets/{dataset}/assessment.json",
        stamp=PREDICT.stamp,
    output:
        predictions="results/datasets/{dataset}/predictions.csv",
    log:
        "logs/predict_new_rows/{dataset}.log",
    benchmark:
        "logs/benchmarks/predict_new_rows/{dataset}.tsv"
    conda:
        this_environment
    threads: 1
    resources:
        mem_mb=memory_for_table(20),
        runtime=30,
    params:
        settings=PREDICT.settings,
    shell:
        PREDICT.command(
            "--table {input.table:q}",
            "--rows {input.rows:q}",
            "--assessment {input.assessment:q}",
            "--predictions {output.predictions:q}",
        )


SEARCH = Script(
    "search_dataset.py",
    DATASETS.call("seed", "replicates", "train_rows", "linear_features", "tree_features", "leaves"),
)


rule search_dataset:
    """Find the best linear rule and trees on a table, and their capacities."""
    input:
        table="results/datasets/{dataset}/table.npz",
        stamp=SEARCH.stamp,
    output:
        rules="results/datasets/{dataset}/rules.csv",
    log:
        "logs/search_dataset/{dataset}.log",
    benchmark:
        "logs/benchmarks/search_dataset/{dataset}.tsv"
    conda:
        this_environment
    threads: 4
    resources:
        mem_mb=memory_for_table(4),
        runtime=60,
    params:
        settings=SEARCH.settings,
    shell:
        SEARCH.command("--table {input.table:q}", "--rules {output.rules:q}")


CURVES = Script(
    "trace_dataset_curves.py", DATASETS.call("seed", "train_rows", "metric", "smoothing", "k")
)


rule trace_dataset_curves:
    """Measure Parzen and nearest-neighbour errors on a table."""
    input:
        table="results/datasets/{dataset}/table.npz",
        stamp=CURVES.stamp,
    output:
        curves="results/datasets/{dataset}/curves.csv",
    log:
        "logs/trace_dataset_curves/{dataset}.log",
    benchmark:
        "logs/benchmarks/trace_dataset_curves/{dataset}.tsv"
    conda:
        this_environment
    threads: 1
    resources:
        mem_mb=memory_for_table(4),
        runtime=10,
    params:
        settings=CURVES.settings,
    shell:
        CURVES.command("--table {input.table:q}", "--curves {output.curves:q}")


LEARNING = Script("trace_dataset_learning.py", DATASETS.call("seed", "replicates"))


rule trace_dataset_learning:
    """Measure how two linear rules' errors on a table fall with the sample size."""
    input:
        table="results/datasets/{dataset}/table.npz",
        stamp=LEARNING.stamp,
    output:
        learning="results/datasets/{dataset}/learning.csv",
    log:
        "logs/trace_dataset_learning/{dataset}.log",
    benchmark:
        "logs/benchmarks/trace_dataset_learning/{dataset}.tsv"
    conda:
        this_environment
    threads: 1
    resources:
        mem_mb=memory_for_table(6),
        runtime=10,
    params:
        settings=LEARNING.settings,
    shell:
        LEARNING.command("--table {input.table:q}", "--learning {output.learning:q}")


FIT_EXPERIMENT = Script("fit_experiment.py", EXPERIMENTS.fit_call)


rule fit_experiment:
    """Train one classifier on a block of one cell's samples, for their truth or one estimate."""
    input:
        table=EXPERIMENTS.tables,
        matrices=user_files(EXPERIMENTS.matrices),
        code=user_files(EXPERIMENTS.code),
        stamp=FIT_EXPERIMENT.stamp,
    output:
        replicates="results/experiments/{experiment}/cells/{cell}.{block}.csv",
    log:
        "logs/fit_experiment/{experiment}/{cell}.{block}.log",
    benchmark:
        "logs/benchmarks/fit_experiment/{experiment}/{cell}.{block}.tsv"
    conda:
        this_environment
    threads: 1
    resources:
        mem_mb=memory_for_table(6, processes=5),
        runtime=120,
    params:
        settings=FIT_EXPERIMENT.settings,
    shell:
        FIT_EXPERIMENT.command(
            "--table {input.table:q}",
            "--matrices {input.matrices:q}",
            "--replicates {output.replicates:q}",
        )


rule fit_block:
    """Train a study's classifiers on one block of replicates."""
    input:
        points=STUDIES.earlier("data"),
        tables=STUDIES.earlier("tables"),
        stamp=STEP.stamp,
    output:
        replicates="results/fit/{study}/{step}.{block}.csv",
    log:
        "logs/fit_block/{study}/{step}.{block}.log",
    benchmark:
        "logs/benchmarks/fit_block/{study}/{step}.{block}.tsv"
    conda:
        this_environment
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        settings=STEP.settings,
    shell:
        STEP.command("--inputs {input.points:q} {input.tables:q}", "--result {output.replicates:q}")


PLAN = Script("plan_sample_size.py", RESULTS.plan_call)


rule plan_sample_size:
    """Find a sample size, by formulas and by fitting models to simulated studies."""
    input:
        stamp=PLAN.stamp,
    output:
        plan="results/plans/{plan}/plan.json",
    log:
        "logs/plan_sample_size/{plan}.log",
    benchmark:
        "logs/benchmarks/plan_sample_size/{plan}.tsv"
    conda:
        this_environment
    threads: 4
    resources:
        mem_mb=1000,
        runtime=30,
    params:
        settings=PLAN.settings,
    shell:
        PLAN.command("--plan {output.plan:q}")

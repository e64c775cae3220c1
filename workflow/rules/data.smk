# Reading the user's tables, and drawing the points that a study's searches share.

READ_DATASET = Script("read_table.py", DATASETS.call("path", "bundled", *READING))


rule read_dataset:
    """Read and check a user's table."""
    input:
        file=dataset_file("path"),
        labels=dataset_file("labels"),
        stamp=READ_DATASET.stamp,
    output:
        table="results/datasets/{dataset}/table.npz",
    log:
        "logs/read_dataset/{dataset}.log",
    benchmark:
        "logs/benchmarks/read_dataset/{dataset}.tsv"
    conda:
        this_environment
    threads: 1
    resources:
        mem_mb=memory_for_files,
        runtime=10,
    params:
        settings=READ_DATASET.settings,
    shell:
        READ_DATASET.command(
            "--file {input.file:q}", "--labels {input.labels:q}", "--table {output.table:q}"
        )


READ_NEW_ROWS = Script("read_new_rows.py", DATASETS.call(*READING, *NEW_ROWS))


rule read_new_rows:
    """Read the rows to predict, by the columns of a user's table."""
    input:
        table="results/datasets/{dataset}/table.npz",
        file=dataset_file("predict"),
        labels=dataset_file("predict_labels"),
        first_labels=dataset_file("labels"),
        stamp=READ_NEW_ROWS.stamp,
    output:
        rows="results/datasets/{dataset}/new_table.npz",
    log:
        "logs/read_new_rows/{dataset}.log",
    benchmark:
        "logs/benchmarks/read_new_rows/{dataset}.tsv"
    conda:
        this_environment
    threads: 1
    resources:
        mem_mb=memory_for_files,
        runtime=10,
    params:
        settings=READ_NEW_ROWS.settings,
    shell:
        READ_NEW_ROWS.command(
            "--table {input.table:q}",
            "--file {input.file:q}",
            "--labels {input.labels:q} {input.first_labels:q}",
            "--rows {output.rows:q}",
        )


READ_POPULATION = Script("read_table.py", EXPERIMENTS.table_call)


rule read_population:
    """Read a table that an experiment draws its samples from."""
    input:
        files=user_files(lambda wildcards: EXPERIMENTS.table_call(wildcards).files),
        stamp=READ_POPULATION.stamp,
    output:
        table="results/experiments/{experiment}/tables/{population}.table.npz",
    log:
        "logs/read_population/{experiment}/{population}.log",
    benchmark:
        "logs/benchmarks/read_population/{experiment}/{population}.tsv"
    conda:
        this_environment
    threads: 1
    resources:
        mem_mb=memory_for_files,
        runtime=10,
    params:
        settings=READ_POPULATION.settings,
    shell:
        READ_POPULATION.command("--files {input.files:q}", "--table {output.table:q}")


STEP = Script("compute_step.py", STUDIES.call)


rule draw_points:
    """Draw one block of the samples that a study's searches share."""
    input:
        stamp=STEP.stamp,
    output:
        points="results/data/{study}/{step}.{block}.npz",
    log:
        "logs/draw_points/{study}/{step}.{block}.log",
    benchmark:
        "logs/benchmarks/draw_points/{study}/{step}.{block}.tsv"
    conda:
        this_environment
    threads: 1
    resources:
        mem_mb=500,
        runtime=5,
    params:
        settings=STEP.settings,
    shell:
        STEP.command("--result {output.points:q}")

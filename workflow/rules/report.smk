# Figures and pages, from the result files alone.

DRAW_ANSWERS = Script("draw_answers.py", DATASETS.call())


rule draw_answers:
    """Draw a table's assessment."""
    input:
        assessment="results/datasets/{dataset}/assessment.json",
        stamp=DRAW_ANSWERS.stamp,
    output:
        png=report(
            "reports/figures/datasets/{dataset}/answers.png",
            caption="../report/answers.rst",
            category="Data sets",
            labels={"data set": "{dataset}", "figure": "answers"},
        ),
        pdf="reports/figures/datasets/{dataset}/answers.pdf",
        csv="reports/figures/datasets/{dataset}/answers.csv",
    log:
        "logs/draw_answers/{dataset}.log",
    benchmark:
        "logs/benchmarks/draw_answers/{dataset}.tsv"
    conda:
        this_environment
    threads: 1
    resources:
        mem_mb=500,
        runtime=5,
    params:
        settings=DRAW_ANSWERS.settings,
    shell:
        DRAW_ANSWERS.command(
            "--assessment {input.assessment:q}",
            "--png {output.png:q} --pdf {output.pdf:q} --csv {output.csv:q}",
        )


DRAW_ERRORS = Script("draw_errors.py", DATASETS.call())


rule draw_dataset:
    """Draw the errors of the searches on a table."""
    input:
        rules="results/datasets/{dataset}/rules.csv",
        curves="results/datasets/{dataset}/curves.csv",
        stamp=DRAW_ERRORS.stamp,
    output:
        png=report(
            "reports/figures/datasets/{dataset}/errors.png",
            caption="../report/errors.rst",
            category="Data sets",
            labels={"data set": "{dataset}", "figure": "errors"},
        ),
        pdf="reports/figures/datasets/{dataset}/errors.pdf",
        csv="reports/figures/datasets/{dataset}/errors.csv",
    log:
        "logs/draw_dataset/{dataset}.log",
    benchmark:
        "logs/benchmarks/draw_dataset/{dataset}.tsv"
    conda:
        this_environment
    threads: 1
    resources:
        mem_mb=500,
        runtime=5,
    params:
        settings=DRAW_ERRORS.settings,
    shell:
        DRAW_ERRORS.command(
            "--rules {input.rules:q}",
            "--curves {input.curves:q}",
            "--png {output.png:q} --pdf {output.pdf:q} --csv {output.csv:q}",
        )


DRAW_VALIDATION = Script("draw_validation.py", DATASETS.page_call)


rule draw_validation:
    """Draw a validation of given risks, and put it on a page that can be handed over alone."""
    input:
        validation="results/datasets/{dataset}/validation.json",
        stamp=DRAW_VALIDATION.stamp,
    output:
        png=report(
            "reports/figures/datasets/{dataset}/risks.png",
            caption="../report/risks.rst",
            category="Data sets",
            labels={"data set": "{dataset}", "figure": "risks"},
        ),
        pdf="reports/figures/datasets/{dataset}/risks.pdf",
        csv="reports/figures/datasets/{dataset}/risks.csv",
        page="reports/datasets/{dataset}.html",
    log:
        "logs/draw_validation/{dataset}.log",
    benchmark:
        "logs/benchmarks/draw_validation/{dataset}.tsv"
    wildcard_constraints:
        dataset=DATASETS.pattern(having="risk"),
    conda:
        this_environment
    threads: 1
    resources:
        mem_mb=500,
        runtime=5,
    params:
        settings=DRAW_VALIDATION.settings,
    shell:
        DRAW_VALIDATION.command(
            "--validation {input.validation:q}",
            "--png {output.png:q} --pdf {output.pdf:q} --csv {output.csv:q}",
            "--page {output.page:q}",
        )


ruleorder: draw_validation > write_dataset_page


DATASET_PAGE = Script("write_dataset_page.py", DATASETS.page_call)


rule write_dataset_page:
    """Put a table's answers on a page that can be handed over alone."""
    input:
        assessment="results/datasets/{dataset}/assessment.json",
        stamp=DATASET_PAGE.stamp,
    output:
        page="reports/datasets/{dataset}.html",
    log:
        "logs/write_dataset_page/{dataset}.log",
    benchmark:
        "logs/benchmarks/write_dataset_page/{dataset}.tsv"
    conda:
        this_environment
    threads: 1
    resources:
        mem_mb=500,
        runtime=5,
    params:
        settings=DATASET_PAGE.settings,
    shell:
        DATASET_PAGE.command("--assessment {input.assessment:q}", "--page {output.page:q}")


DRAW_EXPERIMENT = Script("draw_experiment.py", EXPERIMENTS.figure_call)


rule draw_experiment:
    """Draw one of an experiment's figures."""
    input:
        table=EXPERIMENTS.plotted_table,
        stamp=DRAW_EXPERIMENT.stamp,
    output:
        png=report(
            "reports/figures/experiments/{experiment}/{step}.png",
            caption="../report/experiment.rst",
            category="Experiments",
            labels={"experiment": "{experiment}", "figure": "{step}"},
        ),
        pdf="reports/figures/experiments/{experiment}/{step}.pdf",
        csv="reports/figures/experiments/{experiment}/{step}.csv",
    log:
        "logs/draw_experiment/{experiment}/{step}.log",
    benchmark:
        "logs/benchmarks/draw_experiment/{experiment}/{step}.tsv"
    conda:
        this_environment
    threads: 1
    resources:
        mem_mb=500,
        runtime=5,
    params:
        settings=DRAW_EXPERIMENT.settings,
    shell:
        DRAW_EXPERIMENT.command(
            "--table {input.table:q}",
            "--png {output.png:q} --pdf {output.pdf:q} --csv {output.csv:q}",
        )


DRAW_FIGURE = Script("draw_figure.py", STUDIES.call)


rule draw_figure:
    """Draw one figure of a study from its results."""
    input:
        theory=STUDIES.earlier("theory"),
        tables=STUDIES.earlier("tables"),
        stamp=DRAW_FIGURE.stamp,
    output:
        png=report(
            "reports/figures/{study}/{step}.png",
            caption="../report/figure.rst",
            category=captions.category,
            subcategory=captions.subcategory,
            labels=captions.labels,
        ),
        pdf="reports/figures/{study}/{step}.pdf",
        csv="reports/figures/{study}/{step}.csv",
    log:
        "logs/draw_figure/{study}/{step}.log",
    benchmark:
        "logs/benchmarks/draw_figure/{study}/{step}.tsv"
    conda:
        this_environment
    threads: 1
    resources:
        mem_mb=500,
        runtime=5,
    params:
        settings=DRAW_FIGURE.settings,
        caption=captions.caption,
    shell:
        DRAW_FIGURE.command(
            "--tables {input.tables:q} {input.theory:q}",
            "--png {output.png:q} --pdf {output.pdf:q} --csv {output.csv:q}",
        )


TABLES = Script("write_tables.py", RESULTS.tables_call)


rule write_tables:
    """Write the tables of a data set, a plan or an experiment for a paper."""
    input:
        results=RESULTS.tabulated,
        stamp=TABLES.stamp,
    output:
        md="reports/tables/{kind}/{name}.md",
        tex="reports/tables/{kind}/{name}.tex",
        xlsx="reports/tables/{kind}/{name}.xlsx",
    log:
        "logs/write_tables/{kind}/{name}.log",
    benchmark:
        "logs/benchmarks/write_tables/{kind}/{name}.tsv"
    wildcard_constraints:
        kind="datasets|plans|experiments",
        name=r"[\w.-]+",
    localrule: True
    conda:
        this_environment
    threads: 1
    resources:
        mem_mb=500,
        runtime=5,
    params:
        settings=TABLES.settings,
    shell:
        TABLES.command(
            "--results {input.results:q}",
            "--md {output.md:q} --tex {output.tex:q} --xlsx {output.xlsx:q}",
        )


REPORT = Script("write_report.py")


rule write_report:
    """Assemble the first page, and one for each text and for their printed numbers."""
    input:
        datasets=RESULTS.of_datasets,
        experiments=RESULTS.of_experiments,
        plans=RESULTS.of_plans,
        studies=RESULTS.of_studies,
        claims="results/claims.csv",
        provenance="reports/provenance.json",
        stamp=REPORT.stamp,
    output:
        **{
            name: report(path, caption="../report/page.rst", category="Findings")
            for name, path in RESULTS.pages.items()
        },
    log:
        "logs/write_report.log",
    benchmark:
        "logs/benchmarks/write_report.tsv"
    localrule: True
    conda:
        this_environment
    threads: 1
    resources:
        mem_mb=1000,
        runtime=5,
    params:
        settings=REPORT.settings,
    shell:
        REPORT.command(
            "--datasets {input.datasets:q}",
            "--experiments {input.experiments:q}",
            "--plans {input.plans:q}",
            "--studies {input.studies:q}",
            "--claims {input.claims:q}",
            "--provenance {input.provenance:q}",
            *(f"--{name} {{output.{name}:q}}" for name in RESULTS.pages),
        )


DRAW_PLAN = Script("draw_plan.py")


rule draw_plan:
    """Draw a plan's learning curves, and put it on a page that can be handed over alone."""
    input:
        plan="results/plans/{plan}/plan.json",
        stamp=DRAW_PLAN.stamp,
    output:
        png=report(
            "reports/figures/plans/{plan}/curves.png",
            caption="../report/plan.rst",
            category="Plans",
            labels={"plan": "{plan}"},
        ),
        pdf="reports/figures/plans/{plan}/curves.pdf",
        csv="reports/figures/plans/{plan}/curves.csv",
        page="reports/plans/{plan}.html",
    log:
        "logs/draw_plan/{plan}.log",
    benchmark:
        "logs/benchmarks/draw_plan/{plan}.tsv"
    conda:
        this_environment
    threads: 1
    resources:
        mem_mb=500,
        runtime=5,
    params:
        settings=DRAW_PLAN.settings,
    shell:
        DRAW_PLAN.command(
            "--plan {input.plan:q}",
            "--page {output.page:q}",
            "--png {output.png:q} --pdf {output.pdf:q} --csv {output.csv:q}",
        )

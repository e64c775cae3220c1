#!/usr/bin/env bash
# Redraws rules.svg. It needs Graphviz; run it from the project's root, in its environment.
set -euo pipefail
root=$PWD folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder" && touch t.csv
snakemake archive results/datasets/t/predictions.csv -s "$root/Snakefile" --rulegraph --config \
    'datasets=[{path: t.csv, predict: t.csv}, {name: v, path: t.csv, risk: r}]' \
    'plans=[{auc: 0.8, prevalence: 0.2, predictors: 5}]' \
    'experiments=[{name: e, population: {path: t.csv}, classifiers: fisher, n_per_class: 9}]' > graph
colours=(data:dcecf7 fit:f9d9c4 theory:fdf0cd compare:d5efe3 report:f1dde9 publish:e8e8e8)
for pair in "${colours[@]}"; do
    for rule in $(sed -n 's/^rule \(.*\):/\1/p' "$root/workflow/rules/${pair%:*}.smk"); do
        sed -i "s/label = \"$rule\".*\]/label = \"${pair%:*}:\\\\n$rule\", style=\"rounded,filled\", penwidth=0, fillcolor=\"#${pair#*:}\"]/" graph
    done
done
dot -Tsvg -Grankdir=LR -Granksep=0.25 -Gnodesep=0.12 -Epenwidth=1 graph > "$root/docs/images/rules.svg"

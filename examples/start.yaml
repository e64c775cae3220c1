# Change a value and run again: only what it affects is redone.
# The manual's page "Configuration" describes every key.
seed: 0              # the root of all random numbers
precision: standard  # or quick, or publication
run: []              # none of the two texts' studies; `smalln init --texts` lists them all

# Tables to assess. Put yours in place of this one, which comes with scikit-learn:
#   - path: data/patients.csv
#     label: outcome
datasets:
  - bundled: breast_cancer

# Sample sizes to plan before there are data.
plans:
  - name: grant
    auc: 0.85        # that you expect of the model
    prevalence: 0.2  # of the outcome
    predictors: 10

# Simulation studies. A list anywhere is an axis of the study.
experiments:
  - name: shrinkage
    aim: Which classifier is best with 10 to 50 rows per class?
    population: {model: gaussian, delta: 2.5, dim: 15, ar1: [0, 0.8]}
    classifiers: [regularised, euclidean, fisher]
    n_per_class: [10, 20, 50]
    replicates: {quick: 10, standard: 100, publication: 2000}

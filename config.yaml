# Everything that a run depends on. Change a value and run again: only what it affects is redone.
# docs/configuration.md describes each key.

# The root of all random numbers.
seed: 0

# quick, standard or publication: which of the `replicates` below to use.
precision: standard

# Tables to assess. To add yours, give its file and its label column:
#
#   - path: data/patients.csv
#     label: outcome
#
# Every option of `smalln assess` is a key too, such as `select: auto`; docs/configuration.md lists them.
datasets:
  - bundled: breast_cancer  # Wisconsin diagnostic breast cancer data, from scikit-learn

# Your own simulation studies; docs/experiments.md describes each key. A list anywhere is an axis.
experiments:
  - name: estimates
    aim: Which estimate of a classifier's error is best with 20 to 100 rows?
    population: {model: gaussian, delta: 2, dim: 10, ar1: 0.5}
    classifiers: [regularised, euclidean]  # or {name: svc, class: sklearn.svm.SVC, params: {C: [0.1, 1]}}
    n_per_class: [10, 25, 50]
    measures: [error]
    estimates: [training, cross_validation, leave_one_out, bootstrap632, nedelko, assess]
    replicates: {quick: 10, standard: 100, publication: 2000}

# Sample sizes to plan before there are data. The keys are those of docs/plan.md:
#
# plans:
#   - {name: grant, auc: 0.85, prevalence: 0.2, predictors: 10, slope: 0.9}

# The report's head, if you want your own:
#
# report:
#   title: Shrinkage with few rows
#   authors: [First Author, Second Author]
#   abstract: What was asked, and what was found.

# On a data set: the random labelings that measure a capacity which cannot be counted, and the
# training sets drawn at each size.
dataset_replicates: {quick: 100, standard: 400, publication: 4000}

# Whether `snakemake archive` packs your data files too. It always records their checksums.
archive_data: false

# The studies of the two texts to run. With [], the report is your own alone.
run:
  - multinomial
  - neighbours
  - linear
  - trees
  - capacity
  - larger_samples
  - label_noise
  - tree_size
  - learning_curves
  - error_spread
  - favourable_data
  - real_data
  - scissors
  - regularisation
  - common_parameters
  - unequal_sizes
  - quadratic_remedies
  - vc_bounds
  - zero_error
  - convergence_rates
  - perceptron
  - parzen
  - parzen_growth
  - parzen_smoothing
  - intrinsic_dimension
  - number_of_neighbours
  - categorical_features
  - combined_experts
  - formula_accuracy

studies:
  # Nedel'ko's paper. As there, d is the number of features, N of training rows, and L of leaves.

  # The exact worst-case bias, the VC estimates, and Figure 1.
  multinomial:
    loads: [0.5, 1, 2, 5]  # M, rows per cell, in the limit of many cells
    cells: 10              # the finite case: values of the feature,
    rows: [5, 20, 50]      # and sample sizes

  # Figure 2. A replicate is a sample.
  neighbours:
    replicates: {quick: 300, standard: 2000, publication: 20000}
    d: 2
    N: 100
    k: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]

  # Everyday classifiers beside the exhaustive searches. A replicate is a sample.
  capacity:
    replicates: {quick: 100, standard: 1000, publication: 10000}
    leaves: 3
    cells:
      - {d: 2, N: 50}
      - {d: 5, N: 50}

  # Table 1 and Figure 3. A replicate is a set of points, with about 200/N random labelings.
  linear:
    replicates: {quick: 30, standard: 200, publication: 5000}
    cells:
      - {d: 1, N: 3}
      - {d: 1, N: 10}
      - {d: 1, N: 20}
      - {d: 1, N: 50}
      - {d: 1, N: 100}
      - {d: 2, N: 4}
      - {d: 2, N: 10}
      - {d: 2, N: 20}
      - {d: 2, N: 50}
      - {d: 2, N: 100}
      - {d: 3, N: 5}
      - {d: 3, N: 10}
      - {d: 3, N: 20}
      - {d: 3, N: 50}
      - {d: 3, N: 100}
      - {d: 4, N: 10}
      - {d: 4, N: 20}
      - {d: 4, N: 50}
      - {d: 5, N: 10}
      - {d: 5, N: 50}

  # Tables 2 and 3 and Figure 4. A replicate is a set of points, with all 2^N labelings.
  trees:
    replicates: {quick: 40, standard: 200, publication: 5000}
    cells:
      - {d: 1, N: 2, L: 1}
      - {d: 1, N: 2, L: 2}
      - {d: 1, N: 5, L: 2}
      - {d: 1, N: 5, L: 3}
      - {d: 1, N: 10, L: 2}
      - {d: 1, N: 10, L: 3}
      - {d: 1, N: 10, L: 5}
      - {d: 1, N: 20, L: 2}
      - {d: 1, N: 20, L: 3}
      - {d: 1, N: 20, L: 5}
      - {d: 2, N: 5, L: 2}
      - {d: 2, N: 5, L: 3}
      - {d: 2, N: 5, L: 4}
      - {d: 2, N: 10, L: 2}
      - {d: 2, N: 10, L: 3}
      - {d: 2, N: 10, L: 5}
      - {d: 2, N: 20, L: 2}
      - {d: 2, N: 20, L: 3}
      - {d: 2, N: 20, L: 4}
      - {d: 3, N: 2, L: 2}
      - {d: 3, N: 5, L: 2}
      - {d: 3, N: 5, L: 3}
      - {d: 3, N: 5, L: 4}
      - {d: 3, N: 10, L: 2}
      - {d: 3, N: 10, L: 3}
      - {d: 3, N: 10, L: 4}
      - {d: 3, N: 15, L: 5}
      - {d: 3, N: 20, L: 2}
      - {d: 3, N: 20, L: 3}
      - {d: 3, N: 20, L: 4}
      - {d: 3, N: 20, L: 5}
      - {d: 4, N: 5, L: 2}
      - {d: 4, N: 5, L: 3}
      - {d: 4, N: 10, L: 3}
      - {d: 4, N: 10, L: 4}
      - {d: 4, N: 20, L: 2}
      - {d: 5, N: 10, L: 2}
      - {d: 10, N: 10, L: 2}

  # The same experiment on larger samples. A replicate is a set of points.
  larger_samples:
    replicates: {quick: 4, standard: 40, publication: 500}
    linear:
      - {d: 2, N: 20}
      - {d: 2, N: 100}
      - {d: 2, N: 500}
      - {d: 2, N: 2000}
      - {d: 3, N: 20}
      - {d: 3, N: 100}
      - {d: 3, N: 500}
      - {d: 3, N: 2000}
      - {d: 4, N: 20}
      - {d: 4, N: 100}
      - {d: 4, N: 500}
      - {d: 5, N: 20}
      - {d: 5, N: 50}
      - {d: 5, N: 200}
      - {d: 6, N: 20}
      - {d: 6, N: 50}
      - {d: 7, N: 20}
      - {d: 7, N: 40}
      - {d: 8, N: 12}
      - {d: 8, N: 20}
      - {d: 8, N: 30}
      - {d: 8, N: 40}
    trees:
      - {d: 2, N: 20, L: 3}
      - {d: 2, N: 50, L: 3}
      - {d: 2, N: 100, L: 3}
      - {d: 2, N: 200, L: 3}
      - {d: 5, N: 20, L: 3}
      - {d: 5, N: 50, L: 3}
      - {d: 5, N: 100, L: 3}
      - {d: 5, N: 200, L: 3}
      - {d: 2, N: 20, L: 5}
      - {d: 2, N: 50, L: 5}
      - {d: 2, N: 100, L: 5}
      - {d: 2, N: 200, L: 5}
      - {d: 3, N: 20, L: 5}
      - {d: 3, N: 50, L: 5}
      - {d: 3, N: 100, L: 5}
      - {d: 3, N: 200, L: 5}
      - {d: 5, N: 20, L: 5}
      - {d: 5, N: 50, L: 5}
      - {d: 5, N: 100, L: 5}
      - {d: 5, N: 200, L: 5}

  # The bias when the labels carry a signal. A replicate is a sample.
  label_noise:
    replicates: {quick: 10, standard: 100, publication: 1500}
    noises: [0, 0.05, 0.1, 0.2, 0.3, 0.5]  # the chance that a label is flipped
    linear:
      - {d: 2, N: 20}
      - {d: 3, N: 200}
      - {d: 5, N: 50}
    trees:
      - {d: 2, N: 20, L: 3}
      - {d: 3, N: 50, L: 5}
      - {d: 5, N: 200, L: 4}

  # Choosing a tree's leaves on real tables. A replicate is a training sample of each.
  tree_size:
    replicates: {quick: 3, standard: 40, publication: 400}
    sizes: [30, 60, 120]  # training rows
    features: 4
    leaves: 5             # the most

  # Raudys' chapter. `delta` is the Mahalanobis distance between the classes, `dim` the number of
  # features, and `sizes` are training rows per class. Unless it says otherwise, a replicate is a
  # training set; rules that are cheap to simulate get a fixed multiple of them.

  # Table 3.1 and Example 2. A replicate is one draw of the quadratic rule's score.
  learning_curves:
    replicates: {quick: 20000, standard: 300000, publication: 5000000}
    deltas: [1.68, 2.56, 3.76, 4.65, 5.5]
    dim: 50
    sizes: [8, 12, 20, 30, 50, 80, 100, 250, 500, 1000, 2500]

  # Figure 3.1. The book does not give its distance and dimension.
  error_spread:
    replicates: {quick: 5000, standard: 20000, publication: 200000}
    delta: 2.56
    dim: 10
    sizes: [20, 60, 180]

  # Models D and E, Examples 3, 6, 8 and 10, and Figures 3.2, 3.3 and 3.6.
  favourable_data:
    replicates: {quick: 50, standard: 500, publication: 5000}
    sizes: [2, 5, 20, 50, 100, 200, 1000, 10000, 100000, 1000000, 10000000, 100000000]
    bimodal_sizes: [10, 100, 1000, 10000, 30000, 100000]

  # Table 3.2's experiment, on scikit-learn's data. The features are chosen without the labels.
  real_data:
    replicates: {quick: 50, standard: 400, publication: 4000}
    sizes: [12, 20, 50]
    features: [5, 32]

  # Figure 3.4 on model C, and peaking in the number of features.
  scissors:
    replicates: {quick: 2000, standard: 20000, publication: 200000}
    sizes: [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 17, 20, 24, 28, 35, 50, 70, 100]
    peaking_sizes: [8, 15, 50, 200]
    features: 28

  # Figure 3.5 and Example 4, on model C.
  regularisation:
    replicates: {quick: 200, standard: 2000, publication: 20000}
    sizes: [16, 80]
    lambdas: [0.001, 0.02, 0.05, 0.08, 0.12, 0.18, 0.25, 0.33, 0.5, 0.7, 1, 1.5, 2, 3, 5, 10, 1000]

  # Section 3.5.2.
  common_parameters:
    replicates: {quick: 20, standard: 200, publication: 2000}
    delta: 2.56
    dims: [5, 10, 20, 40, 80, 160]
    rows_per_feature: 1.5

  # Example 5, and the corrections of the linear rules. The second class has `ratios` times the
  # rows of the first: `n1` for the quadratic rule, and `linear_n1` for the others.
  unequal_sizes:
    replicates: {quick: 10000, standard: 100000, publication: 2000000}
    delta: 2.56
    dim: 40
    n1: 200
    linear_n1: 25
    ratios: [1, 2, 4, 10, 30, 100]

  # Section 3.5.3: other ways to meet a second class with `ratios` times the `n1` rows of the first.
  quadratic_remedies:
    replicates: {quick: 3, standard: 30, publication: 500}
    delta: 2.56
    dim: 40
    n1: 200
    ratios: [1, 10, 100]

  # Example 7 at `totals` rows in all; structural risk minimisation among up to `features`.
  vc_bounds:
    replicates: {quick: 20, standard: 150, publication: 2000}
    dim: 100
    eta: 0.5
    totals: [200, 600, 2000, 6000, 20000, 60000, 200000]
    sizes: [10, 30, 90]
    features: 3

  # Table 3.3. Equation 3.33 is checked at `trained_sizes` and `margins`.
  zero_error:
    replicates: {quick: 20, standard: 150, publication: 2000}
    deltas: [1.68, 2.56, 3.76, 4.65, 5.5]
    dim: 50
    sizes: [8, 12, 20, 30, 50, 100, 250]
    trained_sizes: [8, 20, 50]
    margins: [0, 0.5]

  # Tables 3.4 and 3.5; the universal curves at `totals` rows in all.
  convergence_rates:
    replicates: {quick: 30, standard: 300, publication: 3000}
    dim: 50
    zero_error_sizes: [8, 12, 20, 30, 50, 100, 250, 500, 1000, 2500, 5000, 10000, 25000, 50000]
    fisher_sizes: [30, 40, 50, 100, 250, 500, 1000, 2500, 5000, 10000, 25000, 50000]
    totals: [50, 200, 800]

  # Example 9 and Figure 3.7. The book does not give its distance, dimension and size. These are a
  # cell of Table 3.3, which comes from the same paper. The effect is also counted at `other_dims`.
  perceptron:
    replicates: {quick: 10, standard: 100, publication: 2000}
    delta: 3.76
    dim: 50
    other_dims: [5, 20]
    n_per_class: 20
    initial_variances: [0, 0.04, 0.4]
    iterations: 850

  # Table 3.6.
  parzen:
    replicates: {quick: 100, standard: 1000, publication: 20000}
    deltas: [2.56, 4.65]
    dims: [3, 5, 8]
    rows_per_feature: [0.6, 1, 2, 5, 10, 50]
    lambdas: [0.01, 0.64]

  # Section 3.7.4: how fast the Parzen classifier's error falls, and the size that reaches `kappa`.
  parzen_growth:
    replicates: {quick: 10, standard: 200, publication: 2000}
    delta: 2.56
    dims: [2, 4, 6, 8, 10, 12]
    sizes: [2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048]
    lambdas: [0.01, 0.2, 0.64, 2, 10]
    kappa: 1.6

  # Figures 3.8 and 3.9, and box against Gaussian windows.
  parzen_smoothing:
    replicates: {quick: 5, standard: 40, publication: 1000}
    sizes: [100, 250, 1000]
    lambdas: [1e-8, 1e-6, 1e-5, 3e-5, 1e-4, 3e-4, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 0.6, 1, 2, 3, 10, 100]
    spherical_dims: [2, 10]

  # Sections 3.3.4, 3.6.5 and 3.7.3.
  intrinsic_dimension:
    replicates: {quick: 30, standard: 300, publication: 3000}
    delta: 3.76
    dim: 50
    intrinsic_dims: [2, 5, 10, 20, 50]
    n_per_class: 10

  # Section 3.7.5, on spherical classes and on the curved ones of Figure 3.9.
  number_of_neighbours:
    replicates: {quick: 10, standard: 200, publication: 2000}
    delta: 2.56
    dim: 5
    sizes: [10, 30, 100, 300, 1000]
    k: [1, 3, 5, 9, 15, 25, 41, 67, 109, 177, 287, 465, 751, 1215]

  # Table 3.7.
  categorical_features:
    replicates: {quick: 100, standard: 1000, publication: 10000}
    bayes_errors: [0.1, 0.01]
    cells: [10, 20, 30, 40, 50, 100, 200, 500, 1000]
    sizes: [10, 20, 30, 40, 50, 100, 200, 500, 1000]

  # Example 12 and Figure 3.10. The rows are per class.
  combined_experts:
    replicates: {quick: 100, standard: 1000, publication: 10000}
    expert_rows: 50
    validation_rows: 1000
    sizes: [25, 50, 100, 400]

  # Each formula against simulation.
  formula_accuracy:
    replicates: {quick: 20, standard: 200, publication: 4000}
    deltas: [1, 2.56, 4.65]
    dims: [5, 15, 45]
    rows_per_feature: [0.1, 0.2, 0.4, 0.6, 1, 2, 4, 8]

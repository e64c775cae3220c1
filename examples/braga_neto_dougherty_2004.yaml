# After Braga-Neto and Dougherty (2004), "Is cross-validation valid for small-sample microarray
# classification?", Bioinformatics 20:374-380. The bolstered estimate is from their paper of the
# same year in Pattern Recognition 37:1267-1281.
run: []
experiments:
  - name: small_samples
    aim: Which estimate of the error deviates least from the truth in a small sample?
    population: {model: gaussian, delta: 1.67, dim: [2, 5]}  # a Bayes error of 0.2
    classifiers: [fisher, {name: knn, params: {k: 3}}]
    n_per_class: [10, 20, 40]
    estimates:
      - training
      - bolstered
      - leave_one_out
      - {name: cross_validation, folds: [5, 10], repeats: [1, 10]}
      - bootstrap632
      - bootstrap632_plus
    replicates: {quick: 10, standard: 100, publication: 1000}
    figures:
      - {name: deviations, y: deviation, x: n_per_class, labels: {dim: features}}
      - {name: scores, y: [bias, sd, rmse], x: n_per_class, labels: {dim: features}}

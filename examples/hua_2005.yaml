# After Hua, Xiong, Lowey, Suh and Dougherty (2005), "Optimal number of features as a function of
# sample size for various classification rules", Bioinformatics 21:1509-1515.
# Every feature separates the classes equally, so each one more lowers the Bayes error.
run: []
experiments:
  - name: peaking
    aim: How many features are best for each sample size?
    population:
      model: equicorrelated
      mean: 0.4
      rho: [0.05, 0.25]
      dim: [2, 3, 5, 7, 10, 15, 20, 30]
    classifiers: [fisher, {name: knn, params: {k: 3}}]
    n_per_class: [10, 20, 50]
    optimum: dim
    replicates: {quick: 10, standard: 200, publication: 2000}
    figures:
      - name: peaking
        title: The error against the number of features
        x: dim
        colour: n_per_class
        labels: {dim: features, rho: correlation, knn: 3-NN, fisher: Fisher}

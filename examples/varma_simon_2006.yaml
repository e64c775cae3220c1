# After Varma and Simon (2006), "Bias in error estimation when using cross-validation for model
# selection", BMC Bioinformatics 7:91. With a delta of 0 the classes do not differ.
run: []
experiments:
  - name: tuning
    aim: Is the best score of the tuning a fair estimate of the tuned classifier's error?
    population: &genes {model: gaussian, delta: [0, 3], dim: 1000, informative: 10}
    classifiers:
      - name: tuned SVM
        class: sklearn.model_selection.GridSearchCV
        params:
          estimator:
            class: sklearn.pipeline.Pipeline
            params:
              steps:
                - [genes, {class: sklearn.feature_selection.SelectKBest}]
                - [svm, {class: sklearn.svm.SVC}]
          param_grid: {genes__k: [2, 5, 20, 100], svm__C: [0.3, 3]}
    n_per_class: 20
    estimates: [inner_score, cross_validation]  # the second is nested, as the classifier tunes
    test_size: 500
    replicates: {quick: 5, standard: 60, publication: 1000}
    figures: &figures
      - {name: deviations, y: deviation, labels: {delta: distance between the classes}}
  - name: selection
    aim: May the genes be selected once, before the cross-validation?
    population: *genes
    classifiers: [{name: euclidean, select: 10}]
    n_per_class: 20
    estimates: [{name: cross_validation, select: [inside, outside]}]
    test_size: 500
    replicates: {quick: 5, standard: 100, publication: 1000}
    figures: *figures

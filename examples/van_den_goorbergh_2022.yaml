# After van den Goorbergh, van Smeden, Timmerman and Van Calster (2022), "The harm of class
# imbalance corrections for risk prediction models", JAMIA 29:1525-1534.
# It needs the extra "imbalanced": see "Optional packages" in the manual's page on installation.
run: []
experiments:
  - name: imbalance
    aim: Does correcting the classes' imbalance help or harm a risk model?
    population: {model: logistic, auc: 0.75, prevalence: [0.3, 0.1, 0.01], dim: 6}
    classifiers:
      - &logistic
        name: uncorrected
        class: sklearn.linear_model.LogisticRegression
        params: {C: 1000000}  # next to no penalty
      - <<: *logistic
        name: undersampled
        before: {class: imblearn.under_sampling.RandomUnderSampler}
      - <<: *logistic
        name: oversampled
        before: {class: imblearn.over_sampling.RandomOverSampler}
      - <<: *logistic
        name: SMOTE
        before: {class: imblearn.over_sampling.SMOTE}
    n_per_class: 1250  # 2,500 rows, in the prevalence's proportions
    sampling: proportional
    measures: [auc, calibration_intercept, calibration_slope]
    test_size: 5000
    replicates: {quick: 10, standard: 100, publication: 2000}
    figures:
      - {name: performance, x: prevalence, title: The models on new patients}

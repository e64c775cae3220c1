$schema: "https://json-schema.org/draft/2020-12/schema"
description: The configuration of a smalln run. config.yaml explains each key. Keys unlike these are the user's.
type: object
additionalProperties: false
required: [seed, precision, datasets, dataset_replicates, run, studies]
properties:
  seed: {type: integer, minimum: 0}
  precision: {enum: [quick, standard, publication]}
  datasets:
    type: array
    maxItems: 1000
    items: {$ref: "#/$defs/dataset"}
  experiments:
    type: array
    maxItems: 100
    items: {$ref: "#/$defs/experiment"}
  plans:  # the keys are those of smalln.plan, which checks them
    type: array
    maxItems: 100
    items:
      type: object
      additionalProperties: {$ref: "#/$defs/setting"}
      properties:
        name: {type: string, pattern: "^[A-Za-z0-9_][A-Za-z0-9_.-]{0,99}$"}
  report:
    type: object
    additionalProperties: false
    properties:
      title: {type: string}
      authors: {type: [string, array], items: {type: string}}
      abstract: {type: string}
  dataset_replicates: {$ref: "#/$defs/replicates"}
  archive_data: {type: boolean}
  run:
    type: array
    uniqueItems: true
    items:
      enum: &studies
        [multinomial, neighbours, linear, trees, capacity, larger_samples, label_noise, tree_size,
         learning_curves, error_spread, favourable_data, real_data, scissors, regularisation,
         common_parameters, unequal_sizes, quadratic_remedies, vc_bounds, zero_error,
         convergence_rates, perceptron, parzen, parzen_growth, parzen_smoothing,
         intrinsic_dimension, number_of_neighbours, categorical_features, combined_experts,
         formula_accuracy]
  studies:
    type: object
    additionalProperties: false
    required: *studies
    properties:
      multinomial:
        type: object
        additionalProperties: false
        required: [loads, cells, rows]
        properties:
          loads:
            type: array
            minItems: 1
            maxItems: 12
            uniqueItems: true
            items: {type: number, minimum: 0.001, maximum: 1000000}
          cells: {$ref: "#/$defs/count"}
          rows:
            type: array
            minItems: 1
            maxItems: 1000
            uniqueItems: true
            items: {type: integer, minimum: 2, maximum: 10000}
      neighbours:
        type: object
        additionalProperties: false
        required: [replicates, d, N, k]
        properties:
          replicates: {$ref: "#/$defs/replicates"}
          d: {$ref: "#/$defs/features_drawn"}
          N: {$ref: "#/$defs/rows"}
          k: {$ref: "#/$defs/counts"}
      capacity:
        type: object
        additionalProperties: false
        required: [replicates, leaves, cells]
        properties:
          replicates: {$ref: "#/$defs/replicates"}
          leaves: {type: integer, minimum: 2, maximum: 1000}
          cells: {$ref: "#/$defs/cells"}
      linear:
        type: object
        additionalProperties: false
        required: [replicates, cells]
        properties:
          replicates: {$ref: "#/$defs/replicates"}
          cells: {$ref: "#/$defs/cells"}
      trees:
        type: object
        additionalProperties: false
        required: [replicates, cells]
        properties:
          replicates: {$ref: "#/$defs/replicates"}
          cells: {$ref: "#/$defs/tree_cells"}
      larger_samples:
        type: object
        additionalProperties: false
        required: [replicates, linear, trees]
        properties:
          replicates: {$ref: "#/$defs/replicates"}
          linear: {$ref: "#/$defs/cells"}
          trees: {$ref: "#/$defs/tree_cells"}
      label_noise:
        type: object
        additionalProperties: false
        required: [replicates, linear, trees, noises]
        properties:
          replicates: {$ref: "#/$defs/replicates"}
          linear: {$ref: "#/$defs/cells"}
          trees: {$ref: "#/$defs/tree_cells"}
          noises:
            type: array
            minItems: 1
            maxItems: 1000
            uniqueItems: true
            items: {type: number, minimum: 0, maximum: 0.5}
      tree_size:
        type: object
        additionalProperties: false
        required: [replicates, sizes, features, leaves]
        properties:
          replicates: {$ref: "#/$defs/replicates"}
          sizes:
            type: array
            minItems: 1
            maxItems: 1000
            uniqueItems: true
            items: {type: integer, minimum: 5, maximum: 500}
          features: {$ref: "#/$defs/count"}
          leaves: {type: integer, minimum: 2, maximum: 6}
      learning_curves:
        type: object
        additionalProperties: false
        required: [replicates, deltas, dim, sizes]
        properties:
          replicates: {$ref: "#/$defs/replicates"}
          deltas: {$ref: "#/$defs/distances"}
          dim: {$ref: "#/$defs/dimension"}
          sizes: {$ref: "#/$defs/vast_sizes"}
      error_spread:
        type: object
        additionalProperties: false
        required: [replicates, delta, dim, sizes]
        properties:
          replicates: {$ref: "#/$defs/replicates"}
          delta: {$ref: "#/$defs/distance"}
          dim: {$ref: "#/$defs/dimension"}
          sizes: {$ref: "#/$defs/vast_sizes"}
      favourable_data:
        type: object
        additionalProperties: false
        required: [replicates, sizes, bimodal_sizes]
        properties:
          replicates: {$ref: "#/$defs/replicates"}
          sizes: {$ref: "#/$defs/vast_sizes"}
          bimodal_sizes: {$ref: "#/$defs/few_rows"}
      real_data:
        type: object
        additionalProperties: false
        required: [replicates, sizes, features]
        properties:
          replicates: {$ref: "#/$defs/replicates"}
          sizes:
            type: array
            minItems: 1
            maxItems: 1000
            uniqueItems: true
            items: {type: integer, minimum: 2, maximum: 140}
          features: {$ref: "#/$defs/counts"}
      scissors:
        type: object
        additionalProperties: false
        required: [replicates, sizes, peaking_sizes, features]
        properties:
          replicates: {$ref: "#/$defs/replicates"}
          sizes: {$ref: "#/$defs/class_rows"}
          peaking_sizes: {$ref: "#/$defs/class_rows"}
          features: {$ref: "#/$defs/count"}
      regularisation:
        type: object
        additionalProperties: false
        required: [replicates, sizes, lambdas]
        properties:
          replicates: {$ref: "#/$defs/replicates"}
          sizes: {$ref: "#/$defs/class_rows"}
          lambdas: {$ref: "#/$defs/lambdas"}
      common_parameters:
        type: object
        additionalProperties: false
        required: [replicates, delta, dims, rows_per_feature]
        properties:
          replicates: {$ref: "#/$defs/replicates"}
          delta: {$ref: "#/$defs/distance"}
          dims: {$ref: "#/$defs/feature_counts"}
          rows_per_feature: {$ref: "#/$defs/ratio"}
      unequal_sizes:
        type: object
        additionalProperties: false
        required: [replicates, delta, dim, n1, linear_n1, ratios]
        properties:
          replicates: {$ref: "#/$defs/replicates"}
          delta: {$ref: "#/$defs/distance"}
          dim: {$ref: "#/$defs/dimension"}
          n1: {$ref: "#/$defs/count"}
          linear_n1: {$ref: "#/$defs/count"}
          ratios: {$ref: "#/$defs/ratios"}
      quadratic_remedies:
        type: object
        additionalProperties: false
        required: [replicates, delta, dim, n1, ratios]
        properties:
          replicates: {$ref: "#/$defs/replicates"}
          delta: {$ref: "#/$defs/distance"}
          dim: {$ref: "#/$defs/dimension"}
          n1: {$ref: "#/$defs/count"}
          ratios: {$ref: "#/$defs/counts"}
      vc_bounds:
        type: object
        additionalProperties: false
        required: [replicates, dim, eta, totals, sizes, features]
        properties:
          replicates: {$ref: "#/$defs/replicates"}
          dim: {$ref: "#/$defs/dimension"}
          eta: {type: number, exclusiveMinimum: 0, exclusiveMaximum: 1}
          totals: {$ref: "#/$defs/class_rows"}
          sizes:
            type: array
            minItems: 1
            maxItems: 1000
            uniqueItems: true
            items: {type: integer, minimum: 3, maximum: 100000}
          features: {type: integer, minimum: 1, maximum: 6}
      zero_error:
        type: object
        additionalProperties: false
        required: [replicates, deltas, dim, sizes, trained_sizes, margins]
        properties:
          replicates: {$ref: "#/$defs/replicates"}
          deltas: {$ref: "#/$defs/distances"}
          dim: {$ref: "#/$defs/dimension"}
          sizes: {$ref: "#/$defs/vast_sizes"}
          trained_sizes: {$ref: "#/$defs/counts"}
          margins: {$ref: "#/$defs/amounts"}
      convergence_rates:
        type: object
        additionalProperties: false
        required: [replicates, dim, zero_error_sizes, fisher_sizes, totals]
        properties:
          replicates: {$ref: "#/$defs/replicates"}
          dim: {$ref: "#/$defs/dimension"}
          zero_error_sizes: {$ref: "#/$defs/curve"}
          fisher_sizes: {$ref: "#/$defs/curve"}
          totals:
            type: array
            minItems: 2
            maxItems: 1000
            uniqueItems: true
            items: {type: integer, minimum: 20, maximum: 100000}
      perceptron:
        type: object
        additionalProperties: false
        required: [replicates, delta, dim, other_dims, n_per_class, initial_variances, iterations]
        properties:
          replicates: {$ref: "#/$defs/replicates"}
          delta: {$ref: "#/$defs/distance"}
          dim: {$ref: "#/$defs/dimension"}
          n_per_class: {$ref: "#/$defs/count"}
          other_dims: {type: array, maxItems: 1000, items: {$ref: "#/$defs/dimension"}}
          initial_variances: {$ref: "#/$defs/amounts"}
          iterations: {$ref: "#/$defs/count"}
      parzen:
        type: object
        additionalProperties: false
        required: [replicates, deltas, dims, rows_per_feature, lambdas]
        properties:
          replicates: {$ref: "#/$defs/replicates"}
          deltas: {$ref: "#/$defs/distances"}
          dims: {$ref: "#/$defs/feature_counts"}
          rows_per_feature: {$ref: "#/$defs/ratios"}
          lambdas: {$ref: "#/$defs/lambdas"}
      parzen_growth:
        type: object
        additionalProperties: false
        required: [replicates, delta, dims, sizes, lambdas, kappa]
        properties:
          replicates: {$ref: "#/$defs/replicates"}
          delta: {$ref: "#/$defs/distance"}
          dims: {$ref: "#/$defs/feature_counts"}
          sizes: {$ref: "#/$defs/few_rows"}
          lambdas: {$ref: "#/$defs/lambdas"}
          kappa: {type: number, exclusiveMinimum: 1}
      parzen_smoothing:
        type: object
        additionalProperties: false
        required: [replicates, sizes, lambdas, spherical_dims]
        properties:
          replicates: {$ref: "#/$defs/replicates"}
          sizes: {$ref: "#/$defs/few_rows"}
          lambdas: {$ref: "#/$defs/lambdas"}
          spherical_dims: {$ref: "#/$defs/feature_counts"}
      intrinsic_dimension:
        type: object
        additionalProperties: false
        required: [replicates, delta, dim, intrinsic_dims, n_per_class]
        properties:
          replicates: {$ref: "#/$defs/replicates"}
          delta: {$ref: "#/$defs/distance"}
          dim: {$ref: "#/$defs/dimension"}
          intrinsic_dims: {$ref: "#/$defs/class_rows"}
          n_per_class: {$ref: "#/$defs/count"}
      number_of_neighbours:
        type: object
        additionalProperties: false
        required: [replicates, delta, dim, sizes, k]
        properties:
          replicates: {$ref: "#/$defs/replicates"}
          delta: {$ref: "#/$defs/distance"}
          dim: {$ref: "#/$defs/dimension"}
          sizes: {$ref: "#/$defs/few_rows"}
          k: {$ref: "#/$defs/counts"}
      categorical_features:
        type: object
        additionalProperties: false
        required: [replicates, bayes_errors, cells, sizes]
        properties:
          replicates: {$ref: "#/$defs/replicates"}
          bayes_errors:
            type: array
            minItems: 1
            maxItems: 1000
            uniqueItems: true
            items: {type: number, minimum: 0, maximum: 0.5}
          cells:
            type: array
            minItems: 1
            maxItems: 1000
            uniqueItems: true
            items: {type: integer, minimum: 2, maximum: 1000000, multipleOf: 2}
          sizes: {$ref: "#/$defs/few_rows"}
      combined_experts:
        type: object
        additionalProperties: false
        required: [replicates, expert_rows, validation_rows, sizes]
        properties:
          replicates: {$ref: "#/$defs/replicates"}
          expert_rows: {$ref: "#/$defs/count"}
          validation_rows: {$ref: "#/$defs/count"}
          sizes: {$ref: "#/$defs/few_rows"}
      formula_accuracy:
        type: object
        additionalProperties: false
        required: [replicates, deltas, dims, rows_per_feature]
        properties:
          replicates: {$ref: "#/$defs/replicates"}
          deltas: {$ref: "#/$defs/distances"}
          dims: {$ref: "#/$defs/feature_counts"}
          rows_per_feature: {$ref: "#/$defs/ratios"}

$defs:
  tree_cells:
    type: array
    minItems: 1
    maxItems: 1000
    uniqueItems: true
    items:
      type: object
      additionalProperties: false
      required: [d, N, L]
      properties:
        d: {$ref: "#/$defs/features_drawn"}
        N: {$ref: "#/$defs/rows"}
        L: {$ref: "#/$defs/count"}
  distance: {type: number, minimum: 0.01, maximum: 10}
  dimension: {type: integer, minimum: 2, maximum: 100000}
  ratio: {type: number, exclusiveMinimum: 0, maximum: 1000000}
  distances:
    type: array
    minItems: 1
    maxItems: 1000
    uniqueItems: true
    items: {$ref: "#/$defs/distance"}
  ratios:
    type: array
    minItems: 1
    maxItems: 1000
    uniqueItems: true
    items: {$ref: "#/$defs/ratio"}
  lambdas:
    type: array
    minItems: 1
    maxItems: 1000
    uniqueItems: true
    items: {type: number, minimum: 1.0e-10, maximum: 1.0e+6}
  amounts:
    type: array
    minItems: 1
    maxItems: 1000
    uniqueItems: true
    items: {type: number, minimum: 0, maximum: 100}
  class_rows:
    type: array
    minItems: 1
    maxItems: 1000
    uniqueItems: true
    items: {$ref: "#/$defs/rows"}
  few_rows:
    type: array
    minItems: 1
    maxItems: 1000
    uniqueItems: true
    items: {type: integer, minimum: 2, maximum: 1000000}
  curve:
    type: array
    minItems: 3
    maxItems: 1000
    uniqueItems: true
    items: {type: integer, minimum: 2, maximum: 1000000}
  count: {type: integer, minimum: 1, maximum: 1000000}
  rows: {type: integer, minimum: 2, maximum: 1000000}
  features_drawn: {type: integer, minimum: 1, maximum: 100000}
  feature_counts:
    type: array
    minItems: 1
    maxItems: 1000
    uniqueItems: true
    items: {$ref: "#/$defs/features_drawn"}
  vast_sizes:  # of which no training set is built
    type: array
    minItems: 1
    maxItems: 1000
    uniqueItems: true
    items: {type: integer, minimum: 1, maximum: 100000000}
  counts:
    type: array
    minItems: 1
    maxItems: 1000
    uniqueItems: true
    items: {$ref: "#/$defs/count"}
  replicates:
    type: object
    additionalProperties: false
    required: [quick, standard, publication]
    properties:  # a standard error needs two
      quick: {type: integer, minimum: 2, maximum: 500000000}
      standard: {type: integer, minimum: 2, maximum: 500000000}
      publication: {type: integer, minimum: 2, maximum: 500000000}
  cells:
    type: array
    minItems: 1
    maxItems: 1000
    uniqueItems: true
    items:
      type: object
      additionalProperties: false
      required: [d, N]
      properties:
        d: {$ref: "#/$defs/features_drawn"}
        N: {$ref: "#/$defs/rows"}
  features:
    type: [integer, array]
    minimum: 1
    minItems: 1
    maxItems: 1000
    uniqueItems: true
    items: {type: string}
  column: {type: [string, integer], minLength: 1}
  columns: {type: array, items: {$ref: "#/$defs/column"}}
  dataset:  # it also takes the options of smalln.assess, which checks them
    type: object
    dependentRequired:
      {label: [path], labels: [path], decimal: [path], header: [path], sheet: [path],
       transpose: [path], encoding: [path], long: [path]}
    properties:
      name: {type: string, pattern: "^[A-Za-z0-9_][A-Za-z0-9_.-]{0,99}$"}
      path: {type: string, minLength: 1}
      bundled: {enum: [breast_cancer]}
      train_rows: {$ref: "#/$defs/rows"}
      linear_features: {$ref: "#/$defs/features"}
      tree_features: {$ref: "#/$defs/features"}
      leaves: {$ref: "#/$defs/counts"}
      metric: {enum: [euclidean, normalised, mahalanobis]}
      smoothing:
        type: array
        minItems: 1
        maxItems: 1000
        uniqueItems: true
        items: {type: number, minimum: 1.0e-100, maximum: 1.0e+100}
      k: {$ref: "#/$defs/counts"}
  setting:  # of a model or an estimator; text that spells a number or a truth value is read as that
    title: setting
    type: [string, number, boolean, "null", array, object]
    items: {$ref: "#/$defs/setting"}
    additionalProperties: {$ref: "#/$defs/setting"}
  params: {type: object, additionalProperties: {$ref: "#/$defs/setting"}}
  paths: {type: [string, array], minLength: 1, minItems: 1, items: {type: string, minLength: 1}}
  population:
    type: [string, object, array]
    minItems: 1
    items: {$ref: "#/$defs/population"}
    additionalProperties: {$ref: "#/$defs/setting"}
    properties:
      model: {$ref: "#/$defs/paths"}
      class: {type: string}
      function: {type: string}
      params: {$ref: "#/$defs/params"}
      prior: {$ref: "#/$defs/shares"}
      bundled: {enum: [breast_cancer, wine, iris]}
      path: {$ref: "#/$defs/paths"}
      labels: {type: string, minLength: 1}
      label: {$ref: "#/$defs/column"}
      ignore: {$ref: "#/$defs/columns"}
      keep: {$ref: "#/$defs/columns"}
      categorical: {$ref: "#/$defs/columns"}
      sheet: {type: string}
  shares:
    type: [number, array]
    exclusiveMinimum: 0
    exclusiveMaximum: 1
    items: {type: number, exclusiveMinimum: 0, exclusiveMaximum: 1}
  classifier:
    type: [string, object]
    additionalProperties: false
    properties:
      name: {type: string, minLength: 1, maxLength: 100}
      class: {type: string, minLength: 1}
      params: {$ref: "#/$defs/params"}
      select: {type: [integer, array], minimum: 1, items: {type: integer, minimum: 1}}
      before:
        type: [object, array]
        required: [class]
        additionalProperties: {$ref: "#/$defs/setting"}
        items: {type: object, required: [class], additionalProperties: {$ref: "#/$defs/setting"}}
      standardise: {$ref: "#/$defs/flags"}
      as_assessed: {$ref: "#/$defs/flags"}
  flags: {title: setting, type: [boolean, array], items: {type: boolean}}
  experiment:
    type: object
    additionalProperties: false
    required: [name, population, classifiers, n_per_class]
    properties:
      name: {type: string, pattern: "^[A-Za-z0-9_][A-Za-z0-9_.-]{0,99}$"}
      aim: {type: string}
      population: {$ref: "#/$defs/population"}
      classifiers: {type: [string, array], minItems: 1, items: {$ref: "#/$defs/classifier"}}
      reference: {type: string}
      n_per_class:
        type: [integer, array]
        minimum: 2
        maximum: 1000000
        minItems: 1
        uniqueItems: true
        items: {type: [integer, array], minimum: 2, maximum: 1000000, items: {$ref: "#/$defs/rows"}}
      sampling: {enum: [equal, proportional]}
      measures: {type: [string, array], minItems: 1, uniqueItems: true, items: {$ref: "#/$defs/measure"}}
      threshold: {type: number, exclusiveMinimum: 0, exclusiveMaximum: 1}
      optimum: {type: string}
      figures: {type: array, minItems: 1, maxItems: 20, items: {$ref: "#/$defs/figure"}}
      estimates:
        type: array
        uniqueItems: true
        items: {$ref: "#/$defs/estimate"}
      replicates:
        type: [integer, object]
        minimum: 2
        maximum: 1000000
        additionalProperties: false
        required: [quick, standard, publication]
        properties:
          quick: {$ref: "#/$defs/rows"}
          standard: {$ref: "#/$defs/rows"}
          publication: {$ref: "#/$defs/rows"}
      test_size: {$ref: "#/$defs/rows"}
      level: {type: number, minimum: 0.5, exclusiveMaximum: 1}
      folds: {$ref: "#/$defs/folds"}
      repeats: {$ref: "#/$defs/repeats"}
      bootstraps: {$ref: "#/$defs/bootstraps"}
  folds: {<<: &axis {type: [integer, array], minItems: 1}, minimum: 2, maximum: 100, items: {type: integer, minimum: 2, maximum: 100}}
  repeats: {<<: *axis, minimum: 1, maximum: 100, items: {type: integer, minimum: 1, maximum: 100}}
  bootstraps: {<<: *axis, minimum: 10, maximum: 10000, items: {type: integer, minimum: 10, maximum: 10000}}
  measure:
    type: [string, object]
    additionalProperties: false
    required: [function]
    properties:
      name: {type: string, minLength: 1, maxLength: 100}
      function: {type: string, minLength: 1}
      params: {$ref: "#/$defs/params"}
      better: {enum: [higher, lower]}
  estimate:
    type: [string, object]
    additionalProperties: false
    properties:
      name: {type: string, minLength: 1, maxLength: 100}
      function: {type: string, minLength: 1}
      params: {$ref: "#/$defs/params"}
      folds: {$ref: "#/$defs/folds"}
      repeats: {$ref: "#/$defs/repeats"}
      bootstraps: {$ref: "#/$defs/bootstraps"}
      select: {enum: [inside, outside, [inside, outside], [outside, inside]]}
  figure:
    type: object
    additionalProperties: false
    properties:
      name: {type: string, pattern: "^[A-Za-z0-9_]{1,60}$", not: {enum: [summary, differences, estimates, winners, optima, theory]}}
      title: {type: string}
      "y":
        type: [string, array]
        minItems: 1
        items: &quantity {enum: [truth, estimated, bias, sd, rmse, coverage, width, deviation]}
        if: {type: string}
        then: *quantity
      x: {type: string}
      colour: &axes {type: [string, array], items: {type: string}}
      panels: *axes
      measures: *axes
      labels: {type: object, additionalProperties: {type: string}}

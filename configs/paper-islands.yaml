# MC-RULEGEN as published, on eight islands: paper.yaml with another islands section.
data:
  file: data/wisconsin-paper-train.csv
  test: data/wisconsin-paper-test.csv

# 1. A 9-3-2 network of logistic units: back-propagation with momentum, row by row.
network:
  inputs: attributes
  hidden: [3]
  activation: logistic
  loss: squared
  optimizer: sgd
  rate: 0.4
  momentum: 0.95
  batch: 1
  epochs: 500
  stop: none

# 2. The genetic search, over one attribute for each column: value >= mean.
sample:
  cuts: mean
  queries: 0
search:
  fitness: probe
  start: truth_table
  population: 30
  genes: 15
  selection: roulette
  crossover: one_point
  crossover_rate: 0.8
  mutation: position
  mutation_rate: 0.2
  improve: false
  survival: generational
  generations: 10000
  work: 0
islands:
  count: 8
  topology: ring
  interval: 100
  migrants: 2
  emigrants: best
  replace: worst

# 3 and 4. Quine-McCluskey, then the rules of each class by maxaccuracy and prem.
rules:
  selection: paper
  max_total_premises: 135  # 15 genes of 9 attributes: no limit.

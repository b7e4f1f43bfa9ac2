# A first study, on the bundled data: does migration help, and along which links?
format: rulegen-study
version: 1
datasets:
  - {name: wisconsin, file: ../data/wisconsin.csv}
set:
  sample.queries: 20000
  rules.max_total_premises: 32
  search.work: 1e8
grid:
  islands.topology: [ring, star, complete]
seeds: 10

# Along which links should migrants travel?
# For a table of your own, add --data FILE.
format: rulegen-study
version: 1
datasets:
  - {name: wisconsin, file: ../data/wisconsin.csv}
set:
  islands.count: 8
  search.work: 2e9
grid:
  islands.topology: [ring, two_way_ring, star, torus, hypercube, random_regular, complete]
seeds: 10

# How many generations should pass between migrations?
# For a table of your own, add --data FILE.
format: rulegen-study
version: 1
datasets:
  - {name: wisconsin, file: ../data/wisconsin.csv}
set:
  islands.count: 8
  search.work: 2e9
grid:
  islands.interval: [1, 2, 5, 10, 25, 50]
seeds: 10

# Among how many islands should the same work be shared?
# For a table of your own, add --data FILE.
format: rulegen-study
version: 1
datasets:
  - {name: wisconsin, file: ../data/wisconsin.csv}
set:
  islands.count: 8
  search.work: 2e9
grid:
  islands.count: [2, 4, 8, 16, 32]
seeds: 10

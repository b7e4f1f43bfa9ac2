# What crossover adds, on more rows than a test file has. It reads the tables of the rule-quality benchmark from `shared/bench`
# beside the checkout, and only their training files. A quarter of the default sample keeps it to a few minutes.
format: rulegen-study
version: 1
datasets:
  - {name: adult, file: ../../../shared/bench/cases/adult/train.csv, network: ../../../shared/bench/cases/adult/network.onnx}
  - {name: letter, file: ../../../shared/bench/cases/letter/train.csv, network: ../../../shared/bench/cases/letter/network.onnx}
  - {name: magic, file: ../../../shared/bench/cases/magic/train.csv, network: ../../../shared/bench/cases/magic/network.onnx}
  - {name: satellite, file: ../../../shared/bench/cases/satellite/train.csv, network: ../../../shared/bench/cases/satellite/network.onnx}
set:
  sample.queries: 120000
  sample.max_rows: 40000
  search.work: 1e9
grid:
  search.crossover_rate: [0.3, 0]
baselines: false
seeds: 10

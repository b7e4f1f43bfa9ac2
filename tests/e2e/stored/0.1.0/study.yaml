format: rulegen-study
version: 1
base: run/config.yaml
grid:
  islands.interval: [2]
baselines: false
seeds: 2

# A first look, in about a tenth of the defaults' time. docs/benchmarks.md says what that costs.
sample:
  queries: 80000
  max_rows: 40000
  max_cuts: 63
search:
  generations: 100
islands:
  interval: 2

# For a cluster: about five times the defaults' work on these 8 islands. With more CPUs, add
# `--set islands.count=auto`, and each further CPU brings an island in the same wall time.
sample:
  queries: 2000000
  max_rows: 400000
  max_cuts: 254
search:
  generations: 1600

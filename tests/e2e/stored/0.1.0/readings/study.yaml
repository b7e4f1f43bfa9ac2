base: job.yaml
set: {search.work: 1e6, search.generations: 800}
grid: {search.population: [2]}
baselines: false
seeds: 2

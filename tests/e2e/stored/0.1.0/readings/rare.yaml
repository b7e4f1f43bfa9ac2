data: {file: rare.csv}
network: {hidden: [8], epochs: 150, stop: [epochs], rate: 0.05, weight_decay: 0, sparsity: 0}
sample: {queries: 100, max_cuts: 7}
search: {population: 2, generations: 2}
islands: {count: 1}
rules: {max_total_premises: 6}

data: {file: table.csv, keep: [signup], ignore: [score]}
network: {hidden: [2], epochs: 100, stop: [epochs], rate: 0.02}
sample: {queries: 100, max_cuts: 7}
search: {population: 2, generations: 2}
islands: {count: 1}
rules: {max_total_premises: 6}

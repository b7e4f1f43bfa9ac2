data: {file: coded.csv}
network: {file: coded.onnx}
sample: {queries: 100, max_cuts: 7}
search: {population: 2, generations: 2}
islands: {count: 1}
rules: {max_total_premises: 6}

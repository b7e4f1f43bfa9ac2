format: rulegen-settings
version: 1

# Starts every random choice. Equal seeds give equal rules, whatever the ranks and threads. (0 to
# 9007199254740991)
seed: 1

data:
  # The training table: CSV, TSV, space-separated or ARFF, plain or gzip.
  file: ../table.csv
  # The label column, by name or 1-based number. By default the last.
  target: ""
  # A table of test rows. Without it, data.test_fraction of the rows is held out.
  test: ""
  # The share of each class that is held out when there is no data.test. 0 holds out nothing. (0 to 0.9)
  test_fraction: 0.25
  # A column, such as a patient, whose rows stay on one side of the split.
  group: ""
  # A column of some model's predictions, to explain in place of a network.
  answers: ""
  # Whether the first row names the columns. (auto, true, false)
  header: auto
  # What stands between the cells of a row. (auto, comma, semicolon, tab, space, bar)
  separator: auto
  # The decimal mark. The other mark may then group thousands. (auto, point, comma)
  decimal: auto
  # The text encoding, such as latin1, windows-1252 or utf-16.
  encoding: utf-8
  # Names for all columns, for a file with no header or in place of its header.
  names: []
  # Columns to leave out.
  ignore: []
  # Columns to use although they look like identifiers, dates or free text.
  keep: []
  # Columns whose numbers are codes, not amounts.
  categorical: []
  # Columns whose cells are categories exactly as spelt: NA is a value, and 'high' is not 'High'.
  verbatim: []
  # Further spellings of a missing cell, such as -999.
  missing: []

network:
  # An ONNX network to explain, instead of training one.
  file: ""
  # Class names in the order of that network's outputs, if its file has none.
  classes: []
  # A multilayer perceptron, or one layer of step units or of sigmoid units that learns row by row. (mlp,
  # perceptron, sigmoid)
  model: mlp
  # What the network is fed: scaled numbers, the numbers as they are, or the paper's attributes as +1 and -1.
  # (scaled, raw, attributes)
  inputs: scaled
  # The units in each hidden layer. (auto, none, or a list of 1 to 4096)
  hidden: [4]
  # The hidden units' function. (relu, tanh, logistic)
  activation: relu
  # For mlp: cross-entropy on a softmax, or squared error on a logistic unit for each class. (cross_entropy,
  # squared)
  loss: cross_entropy
  # For mlp: Adam, or gradient descent with momentum. (adam, sgd)
  optimizer: adam
  # The learning rate. (auto, or 1e-12 to 1000000)
  rate: auto
  # For mlp: the share of the last step that the next one keeps. (0 to 0.9999)
  momentum: 0.9
  # The rows behind each update; 1 is row by row. (auto, or 1 to 1000000000)
  batch: auto
  # The penalty on half the sum of the squared weights (L2). (auto, or 0 to 100)
  weight_decay: auto
  # The penalty on the sum of the weights' sizes (L1), which silences columns that do not help. (auto, or 0 to
  # 100)
  sparsity: auto
  # The network gets the running average of the weights over about this many epochs; 0 for none. (auto, or 0 to
  # 1000)
  averaging: auto
  # The most passes over the training rows. (auto, or 1 to 100000)
  epochs: auto
  # What ends training before the epoch limit. (auto, none, or a list of epochs, no_correction, plateau,
  # stable_weights, target_error, validation)
  stop: [auto]
  # For the validation stop: the share of the training rows set aside, up to 20,000 rows. (0.001 to 0.5)
  validation_fraction: 0.1
  # For the plateau and validation stops: the epochs to wait for a lower loss. (1 to 100000)
  patience: 15
  # A change in the loss, or in a weight over an epoch, that counts as none. (0 to 1000)
  tolerance: 0.0001
  # For the target_error stop: the mean loss of an epoch that is low enough. (0 to 1000)
  target_error: 0.01

sample:
  # Where numeric columns may be cut: at many places, densest where the classes meet, or, as in the paper, once at
  # the mean. (learned, mean)
  cuts: learned
  # The most learned cuts of one column. (1 to 254)
  max_cuts: 127
  # Rows to make up near the training rows, for the network to answer and the search to fit. Small and very wide
  # tables get fewer. Some more are made to validate on, even at 0. (0 to 100000000)
  queries: 500
  # The most rows and queries that the search fits. It keeps those on which the network is least sure. (1000 to
  # 4000000)
  max_rows: 160000
  # Give each of the network's classes the same weight in fidelity, however rare it is. (true, false)
  balance_classes: false

search:
  # Chromosomes on each island. (2 to 4096)
  population: 4
  # How fidelity is scored: by the rows on which rules and network agree, or, as in the paper, by passing each
  # rule through the network. (rows, probe)
  fitness: rows
  # The weight of few, short rules against fidelity, wherever chromosomes of any size are ranked by one fitness.
  # Survival by the front does not need it. (0 to 1)
  comprehensibility: 0.05
  # The first population: no rules, or random lines of the truth table with random classes. (empty, truth_table)
  start: empty
  # Rules in a chromosome drawn from the truth table, and the most that position mutation makes. (1 to 2048)
  genes: 15
  # How parents are chosen: each place in the population breeds from its own chromosome or from the front near its
  # size; in proportion to fitness; or the fitter of two. (niche, roulette, tournament)
  selection: niche
  # Take whole rules from the other parent, or cut both strings of genes at one position. (rules, one_point)
  crossover: rules
  # The share of children that have two parents. (0 to 1)
  crossover_rate: 0.3
  # Change rules where they are wrong, or redraw one position of one gene. (guided, position)
  mutation: guided
  # The share of children that are mutated. Guided mutation spares those that crossover has changed. (0 to 1)
  mutation_rate: 1
  # Improve each child locally: its thresholds, premises and default. (true, false)
  improve: true
  # A child competes with a chromosome of about its size, or the children replace all but the elite. (front,
  # generational)
  survival: front
  # With generational survival, the fittest that live on. (0 to 4095)
  elite: 1
  # With survival by the front, each island works on its own range of sizes instead of on all. (true, false)
  specialise: true
  # The most generations on each island. (1 to 1000000000000000)
  generations: 12
  # The most work over all islands, in units of about a nanosecond of one core. 0 is no cap. (0 to 1e+18)
  work: 0

islands:
  # Subpopulations, whatever the ranks. auto is one per CPU of the job, fixed at the first start. (1 to 16384,
  # auto)
  count: 2
  # The links along which migrants travel. (none, ring, two_way_ring, star, torus, hypercube, complete,
  # random_regular, custom)
  topology: ring
  # Each island's neighbours in the random_regular topology. (2 to 64)
  degree: 3
  # The custom topology's links: 0>1 for one way, 0-1 for both. Islands count from 0.
  edges: []
  # Generations between migrations. (1 to 1000000000000000)
  interval: 5
  # Chromosomes that an island sends along each link. (0 to 1000)
  migrants: 4
  # Whose copies leave. (best, tournament, random)
  emigrants: best
  # Whom a migrant replaces. (worst, random, similar)
  replace: worst
  # Search settings that the islands take in turn, such as [default, population=20 mutation_rate=0.5].
  variants: []

rules:
  # The largest rule base that the search looks for. A list of categories counts one for each. (1 to 2048)
  max_total_premises: 8
  # The most rules in a rule base, the default apart. (1 to 2048)
  max_rules: 2048
  # The most premises in one rule. (1 to 2048)
  max_premises: 32
  # The least share of the training rows that each rule must decide. (0 to 1)
  min_support: 0
  # Keep each class's rules together, so that their order within the class does not matter. (true, false)
  grouped: false
  # Columns that the network sees but rules may not use.
  exclude: []
  # How the rule base is chosen: from the front of size against fidelity, or class by class as in the paper.
  # (front, paper)
  selection: front
  # The validation fidelity to give up for a smaller rule base. It shrinks as the best nears 100%: 0.02 allows 1.8
  # points at 70% and 0.28 at 99.5%. (0 to 1)
  tolerance: 0.02
  # The most premises in the recommended rule base. 0 means 24, or more when there are many classes. (0 to 2048)
  max_recommended: 0
  # Above 0, recommend the smallest rule base with this validation fidelity, whatever its size. (0 to 1)
  min_fidelity: 0
  # With the paper's selection, the share of each class's rows that its rules must cover. (0 to 1)
  maxaccuracy: 0.95
  # With the paper's selection, each rule must have fewer premises than this. (2 to 2048)
  prem: 4
  # The simplifier's budget for the whole front, in steps of about a nanosecond. (0 to 1000000000000)
  simplify_steps: 50000000

run:
  # The folder for the results and the checkpoint, as --out. Empty: rulegen-out in the working folder.
  out: ""
  # Also print each rule as the paper's gene of 1, 0 and -1. Needs the cuts at the means. (true, false)
  show_genes: false
  # Threads per rank. auto is the rank's share of its node's CPUs. (1 to 4096, auto)
  threads: auto
  # Wall time, before which the run saves its work and exits 75. (90s, 15m, 2h, HH:MM:SS, none)
  time_limit: none
  # Time between checkpoints: the most that a killed job loses. (90s, 15m, 2h, HH:MM:SS, none)
  checkpoint_interval: 60s

# yaml-language-server: $schema=hebblab.schema.json
name: Tuning without peeking
description: >
  Each fit picks its settings on validation rows. Unlike the best of a sweep,
  these scores are fair estimates.

data:
  source: moons
  noise: 0.25

evaluation:
  repeats: 2

models:
  - name: MLP
    mlp: {learning_rate: 0.01, epochs: 300, patience: 20}
    tune: {hidden: [[4], [32], [32, 32]]}
  - name: m-cells
    mcells: {empty: nearest}
    tune: {s: [1, 2, 4, 8]}
  - knn:
    tune: {k: [1, 5, 25]}

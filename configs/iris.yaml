# yaml-language-server: $schema=hebblab.schema.json
name: Iris
description: Gradient descent against Hebb's rule, on two petal measurements.

data:
  source: iris
  features: [petal_length_cm, petal_width_cm]

evaluation:
  folds: 5
  repeats: 3

models:
  - name: MLP
    mlp: {hidden: [16, 16], learning_rate: 0.01, epochs: 40}
  - name: m-cells        # one grid: try s: 8, then look at the Maps view
    mcells: {s: 2, empty: nearest}
  - name: tiles          # many coarse, shifted grids
    tiles: {grids: 256}

# yaml-language-server: $schema=hebblab.schema.json
name: Where the weights start
description: >
  Zeros never learn, and in a deep ReLU network He starts sooner than Xavier.
  Xavier's signal fades by almost a third at each layer.

data:
  source: moons

evaluation:
  repeats: 2

models:
  - name: deep
    mlp:
      hidden: [32, 32, 32, 32, 32, 32, 32, 32, 32, 32, 32, 32, 32, 32, 32, 32]
      optimizer: sgd           # Adam would hide the difference
      learning_rate: 0.003
      epochs: 10
    sweep: {init: [zeros, xavier, he]}

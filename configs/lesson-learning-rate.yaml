# yaml-language-server: $schema=hebblab.schema.json
name: Too slow, about right, too fast
description: >
  A tiny learning rate barely moves, and a large one overshoots at every step.
  Press y for a log scale.

data:
  source: circles

models:
  - name: MLP
    # Try a rate of 1000, and the fit diverges.
    mlp: {hidden: [16], activation: tanh, optimizer: sgd, epochs: 60}
    sweep: {learning_rate: [0.0001, 0.5, 60]}

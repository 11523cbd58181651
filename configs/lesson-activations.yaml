# yaml-language-server: $schema=hebblab.schema.json
name: Activations bend the boundary
description: >
  With identity, any number of layers collapses to one line. Press 2 to see how
  each other activation bends it.

data:
  source: circles

models:
  - name: MLP
    mlp: {hidden: [16, 16], learning_rate: 0.01, epochs: 60}
    sweep: {activation: [identity, relu, tanh, gelu]}

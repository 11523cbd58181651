# yaml-language-server: $schema=hebblab.schema.json
name: XOR needs a hidden layer
description: >
  No line separates XOR, but one hidden layer does. Press 2 for the maps.

data:
  source: xor

models:
  - name: no hidden layer
    mlp: {hidden: [], learning_rate: 0.02}
  - name: one hidden layer     # try hidden: [2]
    mlp: {hidden: [8], learning_rate: 0.02}

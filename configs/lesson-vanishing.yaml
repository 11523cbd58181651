# yaml-language-server: $schema=hebblab.schema.json
name: Vanishing gradients
description: >
  Each sigmoid layer shrinks the gradient at least fourfold. Press 3 and compare
  the gradients of the first and last layers.

data:
  source: moons

models:
  - name: deep
    mlp:
      hidden: [16, 16, 16, 16, 16, 16]
      optimizer: sgd           # Adam rescales small gradients; try it
      learning_rate: 0.05
      epochs: 60
    sweep: {activation: [sigmoid, relu]}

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

lesson:
  steps:
    - text: >
        Read the gradient column upward: each sigmoid layer shrinks the error on its way
        back. Press → to compare `relu`.
      view: weights
    - text: >
        Make these sigmoid layers learn.
      view: play
      set: {models.deep.mlp.activation: sigmoid}
      goal: {model: deep, at_least: 0.8}
      hint: The optimizer `adam` scales small gradients up. Give it a rate of 0.01.
      solution: {models.deep.mlp.optimizer: adam, models.deep.mlp.learning_rate: 0.01}
  next: lesson-oja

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

lesson:
  steps:
    - text: >
        In XOR, opposite corners share a class. With no hidden layer a network draws one
        line, and does no better than guessing. With one, it finds all four corners.
      view: maps
    - text: >
        Each hidden unit responds to one side of a line. Press Tab, pick one, and
        silence it with Enter to see what the answer loses.
      view: play
      model: one hidden layer
    - text: >
        Eight units are more than XOR needs. How few will do?
      view: play
      model: one hidden layer
      goal: {model: one hidden layer, at_least: 0.9, hidden_units: 4}
      hint: Press /, then the letter of B's `hidden`, then ↓.
      solution: {models.one hidden layer.mlp.hidden: [4]}
  next: lesson-one-pass

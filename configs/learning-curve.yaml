# yaml-language-server: $schema=hebblab.schema.json
name: How many rows does it take?
description: Test accuracy against the number of training rows, on digits.

data:
  source: digits

evaluation:
  train_rows: [20, 50, 150, 500, 1400]

models:
  - name: MLP
    mlp: {epochs: 60}
  - tiles:

# yaml-language-server: $schema=hebblab.schema.json
name: "Theorem 1: a perfect memory"
description: >
  No function has a lower training error than lookup. Compare the train column
  with the test column.

data:
  source: penguins
  features: [island, sex, year]   # few distinct inputs, so rows contradict each other

models:
  - lookup:
  - name: MLP                     # it can match that training score, never pass it
    mlp: {learning_rate: 0.01}
  - majority:

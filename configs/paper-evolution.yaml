# yaml-language-server: $schema=hebblab.schema.json
name: The paper's architecture search
description: >
  Architectures evolve from one layer of 10 units. Fitness is measured on
  validation rows, never on test rows.

data:
  source: iris

evaluation:
  folds: 5

models:
  - name: evolved
    evolve: {survivors: 9, first_predation: 4, predation_every: 3, growth: 10, generations: 15}
  - name: its ancestor
    mlp: {hidden: [10], init: xavier, epochs: 25}
  - name: paper's MLP
    mlp: {hidden: [70, 30, 10, 10], init: xavier, epochs: 25}

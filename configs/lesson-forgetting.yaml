# yaml-language-server: $schema=hebblab.schema.json
name: Forgetting
description: >
  The digits arrive one class at a time and never return. Error-driven learners
  forget the early ones; Hebb's rule does not.

data:
  source: digits
  order: by_class              # try shuffled

models:
  - name: MLP
    mlp: {learning_rate: 0.01, epochs: 10}
  - name: tiles, three_factor
    # Raw axes read no labels, so nothing is known of a class before it arrives.
    tiles: {axes: raw, grids: 256, axes_per_grid: 8, rule: three_factor, learning_rate: 50, epochs: 3}
  - name: tiles, hebb
    tiles: {axes: raw, grids: 256, axes_per_grid: 8, rule: hebb}

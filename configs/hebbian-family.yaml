# yaml-language-server: $schema=hebblab.schema.json
name: The Hebbian family
description: >
  Four representations and five rules, on wine. The representation matters far
  more than the rule.

data:
  source: wine

models:
  - hebb:                # the features themselves
  - lookup:              # every distinct input: no test row was ever seen
  - mcells: {s: 1}       # one grid, in 13 dimensions
  - tiles:
    sweep: {rule: [hebb, oja, covariance, bcm, three_factor]}

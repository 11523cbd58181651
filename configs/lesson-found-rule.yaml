# yaml-language-server: $schema=hebblab.schema.json
name: A rule that is found
description: >
  A search chooses the four numbers of a learning rule, and arrives at one that finds the first principal component.

data:
  source: cloud
  target: none
  scale: none

evaluation:
  test_fraction: 0.25

rules:
  mixture:
    constants: {a: 0, b: 0, c: 0, d: 0}
    dw: a * x * u + b * u^2 * w + c * x + d * u
    bounds: {min: -10, max: 10}

models:
  - name: found
    hebbnet: &neuron
      layers: [{units: 1}]
      activation: identity
      rule: mixture
      literal: true
      learning_rate: 0.01
      epochs: 3
    tune:
      a: {from: -1, to: 1}
      b: {from: -1, to: 1}
      c: {from: -1, to: 1}
      d: {from: -1, to: 1}
    trials: 120
  - name: Oja
    hebbnet: {<<: *neuron, rule: oja}

lesson:
  steps:
    - text: >
        A's rule is a * x * u + b * u^2 * w + c * x + d * u, and nobody has chosen its four
        numbers. A search tries rules, keeps those whose neuron explains most of the variance
        of some held-back training rows, and tries similar ones next.
      view: overview
    - text: >
        The winner scores like Oja's rule, which is the same formula with a = 1 and b = -1.
        Its a is positive, so the search has found Hebb's term. The score ignores the arrow's
        length, so the other three numbers are only loosely fixed.
      view: play
  next: lesson-bcm

# yaml-language-server: $schema=hebblab.schema.json
name: Hebb grows, Oja turns
description: >
  One neuron looks at a cloud of points with no labels. Its two weights are drawn as an arrow.

data:
  source: cloud
  target: none
  scale: none

evaluation:
  test_fraction: 0.25

models:
  - name: Hebb
    hebbnet: &neuron
      layers: [{units: 1}]
      activation: identity
      rule: hebb
      literal: true            # one row at a time, as in a textbook
      learning_rate: 0.003
      epochs: 5
  - name: Oja
    hebbnet: {<<: *neuron, rule: oja, epochs: 10}

lesson:
  steps:
    - text: >
        The arrow is a neuron's two weights, w. For each point x, the neuron's output u is
        how far the point lies along the arrow. Hebb's rule adds u * x to the weights. Press .
        a few times to learn one point at a time, and then p to go on.
      view: play
      pause: true
    - text: >
        Both arrows turn toward the direction in which the cloud is longest, its first
        principal component. Hebb's arrow never stops growing. Oja's rule, u * (x - u * w),
        takes a little away at each step, so its arrow settles at a length of 1.
      view: play
    - text: >
        A rule is only a formula, and you can change it. Press f to edit Oja's rule, and try
        u * (x - 4 * u * w). Can you say beforehand how long the arrow will be?
      view: play
      model: Oja
  next: lesson-found-rule

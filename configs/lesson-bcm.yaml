# yaml-language-server: $schema=hebblab.schema.json
name: A threshold that slides
description: >
  Under the BCM rule, a neuron that is shown two similar patterns comes to answer only one of them.

data:
  source: two_patterns
  target: none
  scale: none

evaluation:
  test_fraction: 0.25
  related: none                # every row is a copy of one of the two patterns

rules:
  sliding:
    constants: {memory_rows: 50}
    traces: {theta: {of: u^2, tau: memory_rows}}
    dw: u * (u - theta) * x
    bounds: {min: -5, max: 5}

models:
  - name: BCM
    hebbnet: &neuron
      layers: [{units: 1}]
      activation: identity
      rule: sliding
      literal: true
      learning_rate: 0.005
      epochs: 40
  - name: Oja
    hebbnet: {<<: *neuron, rule: oja}

lesson:
  steps:
    - text: >
        The neuron sees only two patterns. Under the BCM rule, a response above the threshold
        theta strengthens the weights, and a response below it weakens them. The threshold
        slides: it is the recent mean of the squared response.
      view: play
    - text: >
        A's responses end at 0 and 2, with theta near 2, so it has chosen one pattern. B, under
        Oja's rule, answers both alike. Raise `memory_rows` to 500, and the threshold follows so
        late that the responses swing up and down.
      view: play
  next: lesson-bars

# yaml-language-server: $schema=hebblab.schema.json
name: Hopfield's memory
description: >
  Hebb's rule stores whole patterns in the weights among 256 units, and a damaged pattern settles back to the stored one.

data:
  source: patterns
  target: none
  scale: none
  rows: 26

evaluation:
  test: {source: noisy_patterns}
  related: none

rules:
  hopfield:
    lateral: y * y_other
    clamped: true

models:
  - name: memory
    hebbnet:
      layers: [{units: 256}]
      activation: sign
      rule: hopfield
      literal: true
      learning_rate: 0.004
      epochs: 1

lesson:
  steps:
    - text: >
        Every unit is one pixel, and is joined to all the others. The network sees 26 patterns
        once each, and strengthens the weight between any two pixels that agree. In each pair
        of pictures, the left is a pattern with a tenth of its pixels flipped, and the right
        is what the network recalls.
      view: play
    - text: >
        A memory of 256 units holds about 35 patterns. This one has now been given 51, and they
        interfere with each other, so that recall fails even for the first ones.
      view: play
      set: {data.rows: 51}
  next: lesson-rules

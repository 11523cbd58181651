# yaml-language-server: $schema=hebblab.schema.json
name: Földiák's bars
description: >
  Each image is a few bars laid over each other. Units that inhibit each other find all 16 bars, with no labels.

data:
  source: bars
  target: none
  scale: none
  rows: 6250

evaluation:
  test_fraction: 0.2
  related: none                # simple images repeat by chance

rules:
  foldiak:
    constants: {p: 0.125, inhibition: 5}
    dw: y * (x - w)
    lateral: inhibition * (p^2 - y * y_other)
    lateral_bounds: {max: 0}
    bounds: {min: 0}
    threshold: y - p

models:
  - name: with inhibition
    hebbnet: &layer
      layers: [{units: 16}]
      activation: step
      rule: foldiak
      literal: true
      learning_rate: 0.02
      epochs: 2
  - name: without
    hebbnet: {<<: *layer, inhibition: 0}

lesson:
  steps:
    - text: >
        Each of 16 bars, 8 across and 8 down, appears in one image out of eight. Most images
        hold several bars at once, and none has a label.
      view: data
    - text: >
        Each small picture is one unit's weights. A unit that fires moves its weights toward
        the image. In A, two units that fire together also learn to inhibit each other, so
        each must find a bar of its own. In B, all units learn the same blur.
      view: play
  next: lesson-hopfield

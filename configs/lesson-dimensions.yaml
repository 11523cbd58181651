# yaml-language-server: $schema=hebblab.schema.json
name: The curse of dimensionality
description: >
  Each useless feature multiplies the cells, until no test row finds an occupied
  one. Many small grids do not mind.

data:
  source: moons
  noise_features: 6

models:
  - name: 2 features
    features: [x1, x2]
    mcells:
  - name: 4 features
    features: [x1, x2, noise1, noise2]
    mcells:
  - name: 8 features
    mcells:
  - name: tiles, 8 features
    tiles:

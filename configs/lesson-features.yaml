# yaml-language-server: $schema=hebblab.schema.json
name: Features built from features
description: >
  Press 3, then ↓. The first layer answers to edges, the second to shapes made
  of edges, and the third to parts of garments. No label reached any of them.

data:
  source: clothes

evaluation:
  test_fraction: 0.3

models:
  - name: three layers
    hebbnet:
      layers:
        - {filters: 32, size: 5, pool: 2, pooling: mean}
        - {filters: 64, size: 3, pool: 2, pooling: mean}
        - {filters: 128, size: 3, pooling: mean}
      readout: hebb            # each class's mean, so the features do all the work
  - name: pixels
    hebbnet: {layers: [], readout: hebb}

lesson:
  steps:
    - text: >
        The first layer sees pixels, and finds edges. Press ↓: the second sees only the
        first one's maps, and each picture is the patch that excites a unit most.
      view: weights
    - text: >
        Press ↓ again, then Enter and the arrows. A unit of the third layer sees most of
        a garment, and its best patches look alike, though no label ever reached it.
    - text: >
        Both models answer with the nearest class mean, so the features make the whole
        difference. `hebblab clothes` sets such filters beside a network trained by
        backpropagation.
      view: overview
  next: lesson-drift

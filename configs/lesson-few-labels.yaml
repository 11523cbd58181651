# yaml-language-server: $schema=hebblab.schema.json
name: Learning with few labels
description: >
  Hebbian layers learn from all the images, even those that nobody has labelled.

data:
  source: digits
  shape: [8, 8]

evaluation:
  folds: 3
  labelled_rows: [20, 50, 200]

models:
  - name: backpropagation
    cnn: {layers: [{filters: 32, size: 3, pool: 2}], epochs: 100}
  - name: Hebbian
    hebbnet: {layers: [{filters: 32, size: 3, pool: 2}]}
  - name: untrained
    hebbnet: {layers: [{filters: 32, size: 3, pool: 2}], rule: none}

lesson:
  steps:
    - text: >
        Labels cost time, so here most of them are hidden. Backpropagation can learn only from
        the 20, 50 or 200 digits that keep theirs. The Hebbian filters learn from all 1,198
        training images, and only the last layer needs labels.
      view: overview
    - text: >
        Always ask what earned a lead. The untrained network keeps its random filters, and on
        digits this small it does just as well. So the lead over backpropagation is owed to
        fitting only the last layer, and not to Hebb's rule. On photographs, learned filters help.
      view: overview
  next: lesson-activations

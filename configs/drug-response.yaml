# yaml-language-server: $schema=hebblab.schema.json
name: Drug response as regression
description: >
  Activity of 163 compounds from molecular descriptors. The data holds receptor
  activity, standing in for cell lines' IC50.

data:
  source: bzr

evaluation:
  folds: 5
  repeats: 3

models:
  - name: MLP
    mlp: {hidden: [64], weight_decay: 1, epochs: 100}
  - tiles:
  - linear: {l2: 30}
  - name: mean
    majority:

# yaml-language-server: $schema=hebblab.schema.json
name: Tumour triage
description: Benign or malignant, from 30 measurements of cell nuclei.

data:
  source: breast_cancer

evaluation:
  folds: 5
  repeats: 5
  metrics: [accuracy, balanced_accuracy, roc_auc]

models:
  - name: MLP
    mlp: {hidden: [64], weight_decay: 1, epochs: 100}
  - tiles:
  - linear:
  - majority:

# yaml-language-server: $schema=hebblab.schema.json
name: The ladder
description: >
  One network, from backpropagation down to Hebb. Only the rule changes; press
  n to see what each model needs, and what each step down gives up.

data:
  source: clothes              # 2,500 Fashion-MNIST images, by Zalando Research

evaluation:
  folds: 3

models:
  - name: backpropagation      # errors return through the network's own weights
    mlp: &network {hidden: [128, 128], epochs: 20, schedule: cosine}
  - name: random feedback      # gives up weight transport
    mlp: {<<: *network, feedback: random}
  - name: predictive coding    # gives up the backward pass instead, and settles
    mlp: {<<: *network, rule: predictive}
  - name: equilibrium          # the same, by two Hebbian phases
    mlp: {<<: *network, rule: equilibrium}
  - name: local errors         # gives up both
    mlp: {<<: *network, feedback: local}
  - name: forward-forward      # the same, by a true and a wrong label
    mlp: {<<: *network, rule: forward_forward}
  - name: Hebbian layers       # gives up labels in the hidden layers
    mlp: {<<: *network, rule: competitive}
  - name: Hebb alone           # gives up errors altogether
    mlp: {hidden: [128, 128], rule: competitive, readout: hebb}
  - name: untrained            # the control: only the output layer learns
    mlp: {<<: *network, rule: none}

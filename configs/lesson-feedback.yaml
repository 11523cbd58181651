# yaml-language-server: $schema=hebblab.schema.json
name: Could a brain backpropagate?
description: >
  One network learns the same spiral by four rules, which ask less and less of a neuron.

data:
  source: spiral

evaluation:
  folds: 3

models:
  - name: backpropagation
    mlp: &network {hidden: [32, 32], learning_rate: 0.01, epochs: 150, schedule: cosine}
  - name: random feedback
    mlp: {<<: *network, feedback: random}
  - name: predictive coding
    mlp: {<<: *network, rule: predictive}
  - name: untrained
    mlp: {<<: *network, rule: none}

lesson:
  steps:
    - text: >
        Backpropagation sends each error back through the very weights that carried the signal
        forward, which no known neuron can do. B sends errors back through fixed random
        weights, and still learns. D shows what is left when the hidden layers do not learn.
      view: overview
    - text: >
        C has no separate backward pass. Its activities settle toward the right answer, and each
        weight then learns from its own two ends. Press n to see what each model needs, and
        afterwards run `hebblab ladder` to compare all the rules on images.
      view: overview
      model: predictive coding
  next: lesson-timing

# yaml-language-server: $schema=hebblab.schema.json
name: Spikes find digits
description: >
  Neurons that inhibit each other and learn by spike timing each come to prefer one kind of digit.

data:
  source: digits
  shape: [8, 8]

evaluation:
  test_fraction: 0.25

models:
  - name: STDP
    spiking: {neurons: 20, epochs: 1}
  - name: untrained
    spiking: {neurons: 20, epochs: 1, rule: none}

lesson:
  steps:
    - text: >
        Each pixel spikes more often the brighter it is. The first neuron to fire silences the
        others, and strengthens the inputs that fired just before it. Watch each neuron's
        weights turn into a digit, though no label reaches them.
      view: weights
    - text: >
        Labels are used only at the end, to see which digit each neuron prefers. More neurons
        can hold more ways to write each digit. How many does A need?
      view: overview
      model: STDP
      goal: {model: STDP, at_least: 0.85}
      hint: Press /, pick `neurons`, and raise it with ↑.
      solution: {models.STDP.spiking.neurons: 100}
  next: lesson-grid-size

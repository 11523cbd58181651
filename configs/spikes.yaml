# yaml-language-server: $schema=hebblab.schema.json
name: Spikes
description: >
  Spiking neurons learn garments from the timing of spikes alone. Watch each neuron's weights take shape.
view: weights

data:
  source: clothes              # 2,500 Fashion-MNIST images, by Zalando Research

evaluation:
  test_fraction: 0.2

models:
  - name: STDP
    spiking: {neurons: 50, epochs: 2}
  - name: untrained            # the control: its weights stay random
    spiking: {neurons: 50, epochs: 2, rule: none}

# yaml-language-server: $schema=hebblab.schema.json
name: Before or after
description: >
  A synapse grows if its input spikes just before its neuron, and shrinks if it spikes just after.

data:
  source: blobs
  rows: 150

evaluation:
  test_fraction: 0.3

rules:
  timing:
    constants: {grow: 0.01, shrink: 0.005, window: 20}
    traces:
      pre: {of: pre_spike, tau: window}
      post: {of: post_spike, tau: window}
    on_post: grow * pre
    on_pre: -shrink * post

models:
  - name: synapse
    spiking: {neurons: 6, rule: timing, epochs: 2}

lesson:
  steps:
    - text: >
        Real neurons talk in spikes, and Hebb's rule becomes a matter of timing. The window
        shows what one pair of spikes does to one synapse. An input that fires just before the
        neuron may have caused its spike, and its weight grows. One that fires just after shrinks.
      view: weights
    - text: >
        The window is measured by running the rule on pairs of spikes. Press /, pick `window`,
        and lower it, so that only spikes that are very close together count.
      view: weights
    - text: >
        Press . to show the network one row. The lines below tell which inputs fired just before
        the neuron, and how their weights changed.
      view: play
      pause: true
  next: lesson-spiking-digits

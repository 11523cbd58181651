# yaml-language-server: $schema=hebblab.schema.json
name: Forgetting
description: >
  The digits arrive two at a time and never return. The MLP forgets the early
  ones unless it rehearses them; the Hebbian network keeps sums of all that it has seen.

data:
  source: digits
  shape: [8, 8]
  order: by_class              # try shuffled
  classes_per_stage: 2
  scale_on: first_stage        # nothing is known of a digit before it arrives

models:
  - name: MLP
    mlp: {learning_rate: 0.01, epochs: 10}
  - name: Replay
    mlp: {learning_rate: 0.01, epochs: 10, replay: 10}
  - name: Hebbian
    hebbnet: {layers: [{filters: 16, size: 3, pool: 2}]}

lesson:
  steps:
    - text: >
        The digits arrive in five stages. Each line of the table tests A after one stage,
        on the digits so far. It corrects its errors on the newest two, and so
        overwrites the rest.
      view: overview
      model: MLP
    - text: >
        Each row of the matrix is a true digit, and each column an answer. A takes
        nearly everything for the last digits that it saw.
      view: errors
      model: MLP
    - text: >
        B is the same MLP with a fair defence: it stores 10 old rows, and rehearses them
        among the new ones. How many does it need?
      view: overview
      model: Replay
      goal: {model: Replay, at_least: 0.9}
      hint: Press /, pick `replay`, and raise it with ↑.
      solution: {models.Replay.mlp.replay: 200}
    - text: >
        C rehearses nothing. Its filters learn from the first stage alone, and its last
        layer keeps sums of all that it sees, from which it solves a system of equations.
        Sums do not depend on the order of the digits, but no real neuron could take that
        last step.
      view: overview
      model: Hebbian
  next: lesson-few-labels

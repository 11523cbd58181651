# yaml-language-server: $schema=hebblab.schema.json
name: A world that drifts
description: >
  Each row is answered before it is learned, while the border between the classes slowly turns.

data:
  source: drift
  order: file

evaluation:
  test_then_train: true

models:
  - name: Hebbian
    hebbnet: {layers: [{units: 32}], memory: 10000}
  - name: MLP
    mlp: {hidden: [32], learning_rate: 0.01}
  - name: last label
    majority: {memory: 1}

lesson:
  steps:
    - text: >
        The rows arrive one by one, and each is a test before it becomes a lesson. The border
        between the classes keeps turning. B corrects its latest errors, so it follows. A
        weighs old rows almost like new ones, and falls behind.
      view: overview
    - text: >
        Forgetting is useful when the world changes. Give A a memory that fades sooner.
      view: overview
      model: Hebbian
      goal: {model: Hebbian, at_least: 0.9}
      hint: Press /, pick `memory`, and lower it with ↓.
      solution: {models.Hebbian.hebbnet.memory: 100}
  next: lesson-feedback

# yaml-language-server: $schema=hebblab.schema.json
name: Grid size against coverage
description: >
  A finer grid fits its training rows better and knows less between them. Press
  2 to see the empty cells.

data:
  source: moons

evaluation:
  metrics: [accuracy, lenient_accuracy, coverage]

models:
  - name: m-cells
    mcells:                    # try {empty: nearest}
    sweep: {s: [0.5, 2, 5, 12]}

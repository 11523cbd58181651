# yaml-language-server: $schema=hebblab.schema.json
name: "Theorem 2: shrinking cells"
description: >
  With a million rows and no overlap, the error falls toward 0 as cells shrink.
  Only cells that straddle the boundary can be wrong.

data:
  source: spiral
  rows: 1000000
  noise: 0.01                  # the arms stay far apart

evaluation:
  test_fraction: 0.1

models:
  - name: m-cells
    mcells:
    sweep: {s: [0.5, 1, 2, 4]}

lesson:
  steps:
    - text: >
        With a million rows, even small cells fill. Only a cell that holds both arms of
        the spiral can be wrong, so the error falls toward 0 as cells shrink.
      view: maps

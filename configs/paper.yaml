# yaml-language-server: $schema=hebblab.schema.json
name: The paper's Table 1
description: >
  The paper's protocol, scored both leniently and strictly. Lenient accuracy
  counts ties and empty cells as right.

data:
  source: iris
  scale_on: all          # as in the paper's notebook

evaluation:
  repeats: 30            # the same rows with 30 seeds; only the MLP varies
  metrics: [lenient_accuracy, accuracy, coverage]
  test_rows:
    [1, 3, 4, 6, 7, 12, 13, 14, 15, 17, 19, 21, 22, 24, 25, 26, 28, 29, 30,
     31, 36, 37, 42, 43, 45, 46, 49, 54, 55, 56, 60, 65, 66, 72, 75, 78, 79,
     82, 85, 86, 88, 90, 92, 93, 94, 95, 97, 98, 99, 100, 102, 106, 107,
     109, 114, 115, 116, 118, 120, 124, 126, 127, 128, 129, 130, 132, 133,
     135, 136, 137, 141, 142, 144, 145, 149]

models:
  - name: m-cells
    features: [petal_length_cm, petal_width_cm]
    mcells: {rounding: toward_zero}
    sweep: {s: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]}
  - name: MLP
    mlp: {hidden: [70, 30, 10, 10], init: xavier, epochs: 25}

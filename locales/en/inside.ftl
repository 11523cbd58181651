## What `layers: true` measures

layers-title = Inside each hidden layer (the probe's score is { $metric })
heading-layer = layer
heading-probe = linear probe
heading-sparsity = silent
heading-effective-rank = effective rank
heading-angle = degrees from gradient
similarity-title = How alike the layers are, from 0 to 1 (linear CKA)
layer-of-model = ({ $number }) { $name }, layer { $layer }
model-and-layer = { $name }, layer { $layer }
by-hidden-layer = by hidden layer
probe-chart = Probe's { $metric }
sparsity-chart = Share of silent units
rank-chart = Effective rank
angle-chart = Angle to the gradient
angle-unit = degrees
similarity-chart = Similarity of layers
similarity-about = Linear CKA, where 1 is the same.
figure-first-split = It is measured on the first split's test rows.
figure-lines-caption = { $spread }
no-such-hidden-layer = the model has no hidden layer { $layer }; it has { $count }, counted from 1
search-trials = Settings tried

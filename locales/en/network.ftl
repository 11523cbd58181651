## A network's layers

layer-of-filters =
    { $filters ->
        [one] 1 filter
       *[other] { $filters } filters
    } { $size }×{ $size }

too-many-layers = `layers` takes up to { $most } layers
layer-count-is-zero = in layer { $layer }, `{ $key }` must be at least 1
layer-has-both-kinds = layer { $layer } has both `filters` and `units`; give one of them
layer-has-no-kind = layer { $layer } needs `filters`, to be convolutional, or `units`, to be dense
layer-key-needs-filters = layer { $layer } is dense, and `{ $key }` is only for a layer with `filters`
layer-filters-after-units = layer { $layer } has `filters`, but follows a dense layer; put the dense layers last
layer-filters-need-images = layer { $layer } has `filters`, but the rows are not whole images; set `data.shape` and use every pixel, or give `units`
layer-filter-too-large = the filters of layer { $layer } are { $size } × { $size }, but its input is only { $height } × { $width }; use a smaller `size`, `padding: same` or less pooling before it
layer-has-too-many-values = layer { $layer } is past the limit of { $most } values for one row
layer-has-too-many-parameters = layer { $layer } takes the model past the limit of { $most } parameters

net-key-needs-images = `{ $key }` is for images, but the rows are not whole images; set `data.shape` and use every pixel, or remove it
net-shift-too-large = `shift` must be from 0 to { $most }, which is less than the shorter side of the images
net-batch-too-large = the maps of one batch are past the limit of { $most } values; use a smaller `batch_size`, or fewer filters

net-shape = { $layers }, whose read-out sees { $features } features

net-threshold-out-of-range = `threshold` is in standard deviations, and must be from -100 to 100
net-too-many-hebbian-units = layer { $layer } is past the limit of { $most } filters or units
net-too-many-features = layer { $layer } leaves the read-out with { $features } features, past its limit of { $most }; give that layer a larger `pool`, fewer `regions` or fewer filters or units
net-too-many-inputs = with no hidden layer the read-out sees all { $features } inputs, past its limit of { $most }

net-weights-grew = the weights of layer { $layer } grew without bound
read-out-solve-failed = the read-out's equations had no stable solution, which a larger `ridge` would give them

layer-filter-larger-than-input = the filters of layer { $layer } are { $size } × { $size }, but its input is only { $height } × { $width }, so they see mostly padding; use a smaller `size`

net-preset-needs-hebbnet = `preset` is for `hebbnet`; write the `layers` instead
net-two-lists-of-layers = `{ $first }` and `{ $second }` both say what the layers are; give one of them
part-goodness = mean squared activity

## Rules that cannot work together

net-hebbian-above-labels = layer { $layer } learns by `{ $own }`, but layer { $below } under it learns by `{ $rule }`. A Hebbian layer finishes learning before any label is read, so its inputs must not change afterwards; put the Hebbian layers first
net-two-supervised-rules = layer { $layer } learns by `{ $own }`, but layer { $below } learns by `{ $rule }`. The layers that use labels learn together, and each of these rules needs all of them; give them one rule
net-rule-needs-classes = `{ $rule }` compares a true label with a wrong one, so it needs classes and cannot do regression
net-rule-answers-itself = under `{ $rule }` the hidden layers' activity depends on the network's own answer, so no other read-out can be fitted to it; remove `readout`
net-nudge-too-large = under `equilibrium`, `nudge` must be below 1

## Keys that do nothing

about-model = in { $model }, { $warning }
unused-key = in { $model }, `{ $key }` does nothing: { $reason }
unused-only-for = it is only for `{ $setting }`
unused-no-hidden-layers = there are no hidden layers
unused-layers-have-rules = every layer has a rule of its own
unused-no-optimizer = no layer learns from errors
unused-nothing-learns = under `rule: none` the weights stay as they were drawn
unused-rule-sets-activation = this rule clips every activity to the range from 0 to 1
unused-nothing-settles = only `predictive` and `equilibrium` have activities that settle
unused-no-hebbian-layer = no layer has a Hebbian rule
unused-layer-not-hebbian = that layer has no Hebbian rule
unused-no-images = the rows are not images
unused-output-layer-reads-last = under `readout: gradient` the output layer sees all of the last hidden layer, and no other
unused-validation-fraction = `validation_fraction` does nothing: rows are held back only for `patience`, `tune`, `evolve`, `calibrate` and `specificity`

## A key inside a layer

set-no-such-item = `{ $key }` has no item { $number }; it has { $count }, counted from 1
set-needs-layers = to set a key inside a layer, first write the network's `layers` or `hidden`

## One step, in each rule's own terms

step-with-summary = { $rows }. { $summary }
step-gradient = gradient { $gradient }
step-product = input × signal { $product }
step-backprop = The error flows back: { $sizes }
step-random = The error flows back through random weights: { $sizes }
step-direct = The error goes straight to each layer: { $sizes }
step-learned = The error flows back through weights { $degrees }° from the true ones: { $sizes }
step-local = Each layer corrects its own read-out, whose loss is { $losses }
step-predictive = Activities settle for { $steps } steps, and the prediction errors' energy goes { $energy }
step-equilibrium = Settled, the error is { $free }; pulled to the target, { $pulled }; pushed away, { $pushed }
step-forward-forward = Goodness is raised for { $truth } ({ $high }), and lowered for { $wrong } ({ $low })
step-hebbian = Layer { $layer } learns without labels: { $rule }
step-read-out = Only the read-out learns now
step-firing = { $count } { $count ->
    [one] neuron fires
   *[other] neurons fire
} with it: { $rule }

## In a saved experiment

settings-in-force = These settings were in force, with every default filled in:

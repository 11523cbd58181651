## Settings

spikes-key-negative = `{ $key }` must be from 0 to 1,000,000
spikes-steps = `duration` must be from 1 to { $most } times `dt`
spikes-voltages = the voltages must rise from `v_inhibition` to `v_rest` to `v_threshold`, and lie between -1000 and 0 millivolts
spikes-no-output-layer = `spiking` has no output layer; use the read-out `votes`, `decorrelated`, `hebb`, `tiles` or `three_factor`
votes-need-spikes = the read-out `votes` counts spikes, so it is only for `spiking`
unused-only-tables = each pixel of an image has one input
spikes-silent = the layer is silent: no neuron fired for 200 rows in a row, even at the highest rate. Lower `v_threshold` or `threshold_rise`, or raise `max_rate` or `mean_weight`
spikes-saturated = the layer is saturated: for 200 rows in a row nearly every neuron fired as often as it can, so none can specialise. Raise `inhibition` or `v_threshold`, or lower `max_rate` or `mean_weight`

## What is shown

shape-spiking = { $inputs } inputs → { $neurons } neurons
part-neurons = { $neurons } neurons
spikes = spikes
step-spike = Neuron { $neuron } fires first, at { $time } ms, and the rule acts on the { $inputs } inputs that fired in the 10 ms before. The layer fires { $spikes } times in all
step-no-spike = No neuron fires
spikes-title = Spikes for each test row
heading-input-spikes = of the inputs
heading-layer-spikes = of the neurons
raster-title = Spikes
raster-about = row { $row }: inputs above, neurons below
voltage-title = Neuron { $neuron }
voltage-about = mV; the threshold is dotted
window-title = Window
window-about = weight change by delay, ms
window-none = The control has no rule, so no weight changes.

## Mistakes in a formula. The mark ▸ stands before the character at fault.

formula-mistake = in `{ $marked }`, { $problem }
formula-missing-times = an operator is missing; write `*` to multiply
formula-value-missing = a name, a number or a bracket should come here
formula-unopened = this bracket has no `(` before it
formula-unclosed = this bracket is never closed; add `)`
formula-equals = write `==` to compare; a formula has no left side, so leave out any `dw =`
formula-comma = a comma only separates a function's arguments; write decimals with a point
formula-superscript = write a power as `^2`
formula-character = `{ $character }` has no meaning in a formula
formula-number = `{ $digits }` is not a usable number
formula-chained-comparison = comparisons cannot be chained; multiply them, as in `(a < b) * (b < c)`
formula-unknown-name = `{ $name }` is not a variable, a constant or a trace; { $hint }
formula-write-product = to multiply, write `{ $product }`
formula-unknown-function = there is no function `{ $name }`; { $hint }
formula-out-of-place = `{ $name }` cannot be used in `{ $key }`, which may use { $names }
formula-no-layer-here = `{ $name }` compares the units of a layer, which this formula cannot see
formula-needs-brackets = `{ $name }` is a function, so its argument goes in brackets
formula-arguments = the number of arguments of `{ $name }` must be { $count }
formula-not-a-name = `{ $name }` cannot be a name; use letters, digits and `_`, and start with a letter
formula-name-taken = `{ $name }` already has a meaning; choose another name
formula-needs-quotes = a comma between braces starts another key, so put the formula in quotes

limit-formula-length = characters in a formula
limit-formula-depth = levels of brackets and operators in a formula
limit-rule-names = constants and traces in a rule

## Rules

rule-needs-formula = a rule needs at least one of `dw`, `lateral`, `threshold`, `on_pre` and `on_post`
rule-name-taken = `{ $name }` is a built-in rule; call your copy something else, such as `my_{ $name }`
rule-key-not-for-spikes = a rule with `on_pre` or `on_post` is for `spiking`, and cannot have `{ $key }`
rule-key-not-with-errors = a rule that uses `e` is applied by the model's optimiser, and cannot have `{ $key }`
rule-bounds-crossed = `min` must not be above `max`
rule-clamped-is-lateral = a `clamped` rule learns only among its own units, so it needs `lateral` and cannot have `dw`
rule-clamped-needs-units = under `{ $rule }` each unit copies one input, so the layer must be dense and have { $inputs } units
rule-is-for-spikes = `{ $rule }` learns from spikes, so only the method `spiking` can use it
rule-is-not-for-spikes = `{ $rule }` has no `on_pre` or `on_post`, so `spiking` cannot use it
rule-cannot-pretrain = `pretrain` needs a rule that uses no labels and no lateral weights, such as `competitive`
rule-is-slow = `{ $rule }` does not separate into products of a unit's part, an input's part and a function of `w`. It is worked out weight by weight, which is many times slower
rule-may-be-undefined = the formula may have divided by 0, or taken the root or logarithm of a negative number
rule-has-no-decay = nothing in the rule shrinks a weight; add a term such as `- u^2 * w`, or `normalize: true`
rule-check-signs = check that the term with `w` shrinks a weight and does not enlarge it
constant-is-a-key = `{ $name }` is already a key of a model; choose another name for the constant
trace-tau = `tau` must be at least 1
trace-of-both = a trace belongs to a unit or to an input, so its formula cannot use `x` together with a unit's values
trace-of-spikes = in a rule for spikes, a trace is of `pre_spike` or of `post_spike`
unused-constant = no rule of this model has that constant
activation-has-no-slope = `{ $activation }` has no slope, so no error can pass through it; use it only in layers that learn without labels

rules-title = The rules as formulas
heading-rule = rule
heading-formula = formula
rule-found = found on split { $split }

## The command `rules`

rules-how-to-copy = `hebblab rules NAME` prints a formula as a block to copy into an experiment and change.
rules-use-it = Use it with:
rule-is-no-formula = `{ $name }` is not a formula of one weight, so there is nothing to copy. In a rule of your own, `e` is the error that `feedback` brings, and `e * x` is gradient descent
no-such-rule = no built-in rule is called `{ $name }`; { $hint }

about-rule-gradient = Each layer descends the error that `feedback` brings it.
about-rule-predictive = Predictive coding: activities settle, and each layer learns from its own prediction error.
about-rule-equilibrium = Equilibrium propagation: weights follow the difference between two nudged states.
about-rule-forward_forward = Each layer learns to be more active for the true label than for a wrong one.
about-rule-competitive = Only the most excited unit learns, so units become prototypes.
about-rule-soft = SoftHebb: the most excited unit learns, and its close rivals unlearn.
about-rule-bcm = A sliding threshold makes each unit selective.
about-rule-sanger = The units find the principal components, in order.
about-rule-oja = Every unit finds the first principal component.
about-rule-hebb = Weights grow without bound, and all turn the same way.
about-rule-stdp = A spike strengthens the weights of the inputs that fired just before it.
about-rule-triplet = The same if the neuron also fired shortly before, and an input that comes too late is weakened.
about-rule-none = The control: the weights stay as they were drawn.

## Ranges

range-needs-ends = a range needs the numbers `from` and `to`, with `from` below `to`
range-log-needs-positive = a range with `log: true` must start above 0
trials-need-range = `trials` is the budget for a `tune` that has a range, such as {"`{from: 0, to: 1}`"}
search-of-ranges = best of { $trials } trials, { $shape }

## Data with no labels

no-labels = no labels
explained-variance = explained variance
model-needs-labels = `{ $method }` needs labels, but `target` is `none`; use a network with a Hebbian rule, such as `hebbnet`, or `spiking`
rule-needs-labels = `{ $rule }` learns from labels, but `target` is `none`; use a Hebbian rule, such as `oja` or `competitive`
key-needs-labels = `{ $key }` needs labels, but `target` is `none`
is-a-label = looks like a label
about-cloud = A stretched cloud of points, with no labels
about-two_patterns = Two overlapping patterns, with no labels
about-bars = Images of 8 × 8 pixels made of random bars, with no labels
about-patterns = Random patterns of 16 × 16 bits to remember, with no labels
about-noisy_patterns = The rows of `patterns`, with a tenth of their bits flipped

## In Play

formula-title = Edit { $key } of { $rule }
formula-none-to-edit = This model has no formula to edit. Choose a Hebbian rule first.
formula-variables = x input · w weight · u summed input · y activity · winner · rank
key-formula = formula
key-edit-formula = edit the rule's formula
play-arrows = Each arrow is one unit's weights.
play-arrow-length = length { $length }
play-responses = responses { $responses }
play-trace-line = The dotted line is where u equals { $name }.
play-row-and-activity = Each test row stands beside the activity that it settles to.
play-bits-recalled = { $share } of the bits match the nearest training row.
play-fields = Each picture is one unit's weights.

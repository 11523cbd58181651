never-overwrites = { $path } already exists, and hebblab never overwrites it; move or rename it first

cannot-edit-layout = `data` is laid out in a way that cannot be edited from here; set `{ $key }: { $value }` by hand

two-ways-to-split = `{ $first }` and `{ $second }` are two ways to split; keep one
not-a-fraction = `{ $key }` must be above 0 and below 1
one-group = all rows are in one group, so none can be set aside
all-copies = all rows are copies of each other or share a group with one, so none can be set aside
nothing-left-to-train = every training row is a copy of a test row, so nothing is left to train on
scheme-copies-together = { $scheme }, copies together
test-file-empty = the test file has no row with a target
too-few-folds = `folds` must be at least 2; for one split, use `test_fraction`
group-on-both-sides = the group `{ $shared }` has both training and test rows
metric-not-for-task = `{ $key }` does not apply to this task; choose from { $names }
no-such-row = there is no data row { NUMBER($number, useGrouping: "false") } with a target; rows run from 1 to { $last }
row-listed-twice = row { NUMBER($number, useGrouping: "false") } is listed twice
test-rows-all-or-none = `test_rows` must list some of the rows, and leave some to train on
small-classes = too few rows (under { $needed }) to appear in every split: class { $names }. These rows are used, but their scores are unsteady

experiment-empty = the experiment is empty; `hebblab init` writes one to start from
data-holds-keys = `data` holds keys: write `data: {"{"}source: { $source }{"}"}`
models-not-a-list = `models` must be a list: start each model with `- `, as in `- mlp: {"{"}{"}"}`
source-needed = the experiment needs `data.source`: a file, or a name from `hebblab list`
models-needed = the experiment needs `models`, with at least one of { $names }

set-needs-value = write KEY=VALUE, as in seed=3 or models.MLP.mlp.epochs=50
set-no-models = the experiment has no list of `models`
set-needs-model-key = name one of the model's keys too, as in models.{ $wanted }.mlp.epochs=50
no-such-model = no model is called `{ $wanted }`; { $hint }
set-no-keys = `{ $step }` cannot be set, because what should hold it has no keys

at-least-one = `{ $key }` must be at least 1
more-folds-than-rows = { $folds } folds need as many rows, but there are { $units }; lower `evaluation.folds`
more-folds-than-groups = { $folds } folds need as many groups, but there are { $units }; lower `evaluation.folds`
too-many-train-rows = a split has { $train_rows } training rows, so it cannot train on { $size }
scheme-folds = { $folds } folds
scheme-held-out = { $share } held out
scheme-by-group = { $scheme } by { $group }
name-a-model = name a model: one of { $names }
    .cli = name a model with --model: one of { $names }
two-models-one-name = two models are called `{ $name }`; give each its own `name`, and list each value once
values-to-try = `{ $key }` needs a list of values to try, such as [1, 2, 5]
settings-go-inside = a method's settings go inside it
method-needed = this model needs a method: one of { $names }
one-method = a model has one method, and this one is `{ $first }`; start another with `- `
already-searched = `{ $key }` cannot be tuned, since `sweep` or `evolve` already searches here
feature-left-out = `{ $name }` { $reason }, so it is not among the data's features
feature-is-target = `{ $name }` is the target
feature-listed-twice = `{ $name }` is listed twice

## Keys and values of the wrong kind

the-experiment = the experiment
unknown-key = unknown key `{ $key }`; { $hint }
key-belongs-under = unknown key `{ $key }` here; it belongs under `{ $section }`
key-belongs-beside = unknown key `{ $key }` here; it belongs beside `{ $method }`, not inside it
comma-starts-key = the comma in `{ $owner }: { $first },{ $second }` starts another key, `{ $second }`; write a list in brackets, as in [{ $first }, { $second }], and a fraction with a decimal point, as in { $first }.{ $second }
space-after-colon = put a space after the colon, as in `{ $key }: { $value }`
unknown-word = { $key } cannot be `{ $word }`; { $hint }
missing-key = { $key } needs the key `{ $missing }`
wanted = { $key } must be { $kind }
wanted-not-list = { $key } must be { $kind }, not a list
wanted-not-this = { $key } must be { $kind }, not `{ $found }`
wanted-not-text = { $key } must be { $kind }, not the text `{ $found }`; write it with no quotes or leading zeros
wanted-name = one name
wanted-truth = true or false
wanted-whole = a whole number, 0 or more
wanted-number = a number
wanted-character = one character
wanted-word = a word
wanted-one-of = one of { $names }
wanted-list = a list, such as [1, 2]
wanted-pair = a list of two numbers
wanted-keys = keys with values
sweep-several = to try several values, list them under `sweep` or `tune`
quote-the-name = put it in quotes if it has punctuation
use-decimal-point = write it with a decimal point
drop-the-commas = write it with no commas
use-brackets = write a list in brackets, as in [{ $items }]

## YAML itself

yaml-aliases = its aliases are past the limit of 100 expansions for each item in the file
yaml-tabs = indent with spaces, not tabs
yaml-no-break-spaces = replace the no-break spaces with plain ones
yaml-fences = remove the ``` lines
yaml-indentation-or-colon = check the indentation, and quote text that holds `: `
yaml-backslashes = put a path with backslashes in single quotes
yaml-indentation-or-brackets = check the indentation and the brackets
yaml-second-document = a file holds one experiment; remove the `---` that starts another
yaml-not-finite = a number must be finite
yaml-key-twice = the key `{ $key }` is given twice; keep one
yaml-merge = `<<` needs keys with values, as in `<<: *anchor`
wrong-indentation = wrong indentation: to stand under `{ $section }`, the line of `{ $key }` needs { $spaces } spaces at its start, and it has { $now }
wrong-indentation-at-top = wrong indentation: `{ $key }` belongs at the start of its line

holds-dates = `{ $name }` holds dates, which are read as categories with no order; turn them into numbers, or list the column under `ignore`
many-levels = `{ $name }` has { $count } different values; only the { $most_levels } most common get an input each
column-empty = `{ $name }` is empty, so it tells the models nothing
last-digits-only = the values of `{ $name }` differ only in their last digits, and about 7 digits are kept; subtract an offset, or list the column under `categorical`
serial-number = `{ $name }` rises with every row; if it is a serial number, list it under `ignore`
numbers-with-units = `{ $name }` is read as text, because cells such as `{ $example }` are not plain numbers in one unit; write them so to use it as a number
read-in-unit = `{ $name }` is read as numbers, without their unit `{ $unit }`; list it under `categorical` to keep it as text
read-as-duration = `{ $name }` holds times such as `{ $example }`, which are read as numbers in the unit of their last part; list it under `categorical` to keep it as text
spelling-case = `{ $name }` has values that differ only by letter case, such as `{ $twin }` and `{ $level }`. They are kept apart; `ignore_case: true` merges them
spelling-space = `{ $name }` has values that differ only by a space or a full stop, such as `{ $twin }` and `{ $level }`. They are kept apart; mend the file if they are the same
spellings-merged = `{ $name }` spells some values in several ways, so `{ $level }` is read as `{ $twin }`; set `data.literal: true` to keep them apart
looks-sideways = the target is the last column, `{ $name }`, which looks like the others; set `transpose` if samples are columns, or name the `target`

builtin-wins = `{ $source }` means the built-in data; write `./{ $source }` for your own
own-data-wins = `{ $source }` is read, rather than the built-in data of that name; rename it, or set `data.literal: true`, to use the built-in data
own-data-opened = `{ $source }` is read, rather than the built-in data of that name; work in another folder to use the built-in data
more-notices = and { $count } more about this data

rows-dropped = dropped { $rows } with no `{ $target }`
most-rows-dropped = dropped { $rows } with no `{ $target }`; if that is not the column to predict, set `target`
    .cli = dropped { $rows } with no `{ $target }`; if that is not the column to predict, set `target` (or --target)
copy-of-target = `{ $name }` matches `{ $target }` one to one. If it is derived from it, list it under `ignore`, or the scores will be too good
predicts-target = `{ $name }` alone predicts `{ $target }` almost perfectly. If it would not be known beforehand, list it under `ignore`, or the scores will be too good
test-rows-repeated = { $copies } of the { $test_rows } are training rows too. Test on other rows or set `evaluation.duplicates: together`, or the scores will be too good
copies-kept-together = rows repeat more than chance explains, so copies are kept on one side of each split (`evaluation.duplicates: together`)
copies-left-out = left out of training: { $rows } that belong with copies among the test rows
missing-code = { $value } in { $names } looks like a code for a missing cell. If it is one, set `data.missing: [{ $value }]`, or it will be learned as a measurement
code-read-as-missing = { $value } in { $names } is read as a missing cell; set `data.not_missing: [{ $value }]` if it is a measurement
imbalance = { $share } of the rows are `{ $name }`, so always answering that has an accuracy of { $share }. Set `evaluation.metric` to `roc_auc` or `balanced_accuracy`
whole-numbers-differ = `{ $name }` holds whole numbers that differ in every row; if it is an id, list it under `ignore`
order-ignored-all-rows = `order: by_class` has no hold on a method that learns from all rows at once, so it only seems not to forget: { $names }
order-ignored-features = features are fitted to the labels of every class before the first stage, so later classes are known early in { $names }
use-raw-axes = `axes: raw` reads no labels
encoding-guessed = the file is not Unicode, and is read as { $encoding }; if letters look wrong, name its encoding under `data.encoding`
formulas-without-values = { $cells }, from line { NUMBER($line, useGrouping: "false") } on, hold a formula with no stored value and are read as missing; open the workbook in a spreadsheet and save it again
scaling-leaks = `scale_on: all` lets test rows leak into the scaling; use it only to reproduce a paper

## About the results

no-better-than-majority = no better than always answering the majority class: { $names }
no-better-than-mean = no better than always answering the mean: { $names }
low-coverage = low coverage: over a tenth of the test rows met no occupied cell in { $names }
try-larger-cells = try a smaller `s`, fewer features or `tiles`
try-cells = try fewer features, `mcells` or `tiles`
best-of-sweep = `{ $name }` is the best of a sweep on these test rows, so its score is optimistic
use-tune = use `tune` for an estimate
no-better-than-chance = no better than guessing at random, which has an accuracy of { $chance }: { $names }
baseline-below-chance = `{ $name }` scores below the { $chance } of guessing at random, because a class that fills the test rows is rarer in training; a lead over it proves nothing
pooled-metrics = some splits test too few rows for { $metrics }, so the answers of all splits are scored together, with no spread
groups-not-recorded = this run was saved without its groups, so its verdict takes rows of one group for independent; run it again
shard-alone = this is shard { $shard } alone; merge all of them with `hebblab report`
fits-did-not-run = { $missing } of { $fits } did not run

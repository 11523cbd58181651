## Few labels

two-kinds-of-size = give `train_rows` or `labelled_rows`, and not both
too-many-labelled-rows = a split has { $train_rows } training rows, so `labelled_rows` must be from 1 to that, and not { $size }
unlabelled-rows-used = `{ $target }` is empty in { $rows }. They are never tested, and the layers that need no labels learn from them in { $names }
with-labels = With { $labels } labels: { $sentence }

## Rows in the order of the file

scheme-test-then-train = each row tested, then learned
test-then-train-needs-order = `test_then_train` needs `order: file` under `data`
not-for-a-stream = `{ $key }` needs all training rows at once, so it cannot be used with this `order`; remove one of the two
cannot-learn-row-by-row = `{ $method }` needs all rows at once, and cannot learn row by row under `order: file`. For a linear model that can, use {"`mlp: {hidden: []}`"}
read-out-not-for-streams = this read-out cannot learn this target row by row; use `readout: decorrelated` or `three_factor`
memory-needs-order = `memory` does nothing without `order: file`
unused-in-stream = under `order: file` each row is learned once, on its own, at a constant rate
unused-optimizer-forgets = an output layer that follows its errors forgets old rows by itself
last-label-scores = Repeating the last label would get { $score } in { $metric }.
no-better-than-last-label = no better than repeating the last label: { $names }
curves-recent-score = Recent { $metric }
curves-recent-loss = Recent loss
curves-so-far = dotted: { $letter } on all rows so far
about-drift = Two classes whose boundary turns as the rows go by

## Answers made elsewhere

not-a-row-or-range = `{ $item }` is neither a row's number nor a range such as `120-150`
shape-outside = answers made elsewhere
outside-takes-no-key = the answers of `predictions` were made elsewhere, so `{ $key }` cannot change them
outside-has-no-model = the answers of { $name } were made elsewhere, so there is no model to train or to look into
outside-answers-differ = the file of `predictions` holds other answers
outside-columns = the file needs the columns `split`, `row` and `prediction`, but lacks { $names }
outside-probabilities = the file has probabilities, but not for every class; it lacks { $names }
outside-metric = the metric `{ $metric }` needs probabilities; add the columns { $names }
outside-place = split { $split }, row { $row }
outside-not-a-number = the prediction `{ $value }` is not a number
outside-not-probabilities = the probabilities must be numbers from 0 to 1 that add up to 1
outside-foreign = row { $row } is not a test row of split { $split }. Answer only the rows that `hebblab splits` marks as `test`; splits and rows are counted from 1
outside-repeated = row { $row } of split { $split } is answered twice
outside-missing = split { $split } has no answer for { $rows }, such as row { $row }

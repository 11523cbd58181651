component = component { $index }

no-finite-answer = the model has no finite answer for row { NUMBER($row, useGrouping: "false") }; its values may be far out of range
cells-filled-in = filled in { $missing_cells }
rows-met-no-cell = { $rows } met no occupied cell
unseen-category = `{ $name }` has an unseen category in { $rows }, such as `{ $example }`, which the model treats as missing; it knows { $names }
far-from-training = most values of { $names } are far from those in training; check the units
outliers-as-missing = some values of { $names } are so far from those in training that they count as missing
uncertain-needs-classes = rows are ranked by their class probabilities, and a regression model has none
    .cli = --uncertain ranks rows by their class probabilities, and a regression model has none

failure-count = { $cause } ({ $count } of { $splits } fits)
uses-error-signal = learns from an error signal (the delta rule), so it is not plain Hebbian learning

## Verdicts

beats = { $a } beats { $b } by { $lead } in { $metric } (95% interval { $low } to { $high }).
unclear = { $a } and { $b }: no clear difference (+{ $lead }, 95% interval { $low } to { $high }).
unclear-among-all = { $a } and { $b }: no clear difference after correcting for the number of models (+{ $lead }, adjusted p = { $p }).
tie = { $a } and { $b }: no clear difference (they tie wherever they were tested).
highest-but-unclear = { $leader } scores highest; after correcting for the number of models, there is no clear difference from { $names }.
beats-these = { $leader } beats { $names }.
and-others = { $shown } and { $rest } others
provisional = Provisional: { $sentence }
caution = Caution: { $notice }.
markdown-warning = Warning: { $notice }.
no-verdict-constant = No verdict: the target has one value in all the test rows, so there is nothing to predict.
no-verdict-few-rows = No verdict: the test side holds only { $rows }, and a comparison needs { $least }. Use folds, or test on more rows.
no-verdict-few-groups = No verdict: the test side holds only { $groups }, and a comparison needs { $least }, since rows of one group are not independent. Use folds, or bring more groups.
no-verdict-dominant-group = No verdict: one group holds most of the test rows, so the scores speak of that group alone. Use folds, or groups of more even size.

## How a model learns

needs-title = What each model needs in order to learn
needs-yes = yes
needs-these = needs { $needs } · { $passes }
needs-nothing = needs no error signal · { $passes }
heading-transport = transport
heading-backward = backward
heading-error = error
heading-labels = labels
heading-settling = settling
heading-competition = competition
heading-whitening = whitening
heading-solve = solve
heading-sharing = sharing
heading-stored = stored rows
heading-passes = passes

## Figures of hidden units

sheet-title = { $name }, layer { $number } ({ $layer }): { $shown } shown
filters-caption = The first layer's weights on the first split, one picture for each unit. Each is scaled by its largest weight, and middle grey is 0.
patches-caption = Each column is one unit, with the parts of training images that excite it most, the strongest on top. Silent units are passed over.

## The results table and its notes

report-headline = { $data } · target { $target } · { $scheme } · seed { $seed }
heading-model = model
heading-test = test { $metric }
heading-train = train
heading-parameters = parameters
heading-fit = fit
note-choice = { $label } in { $fits }
note-chose = chose { $shown }
note-chose-and-others = chose { $shown } and others
note-with-caveat = { $chose }; it { $caveat }
note-of-each = Each of { $names } { $note }

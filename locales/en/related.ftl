## What was found

found-groups = rows with the same `{ $name }` are related ({ $groups })
found-stems = rows whose `{ $name }` shares a part such as `{ $stem }` are related ({ $groups })
found-copies = { $count } of the { $rows } repeat another row
found-near-copies = { $count } of the { $rows } are copies or near copies of another row
found-order = neighbouring rows of the file are related
found-time = rows that are close in `{ $name }` are related

## What is done about it

related-in-splits = { $found }, so they are kept on one side of each split; `evaluation.related: none` splits at random
related-in-validation = { $found }, so they are kept together in validation rows and in the verdict; `evaluation.related: none` turns that off
names-related-rows = names related rows, unless `evaluation.related` is `none`
scheme-in-blocks = { $scheme } in blocks

## Where a split parts them

groups-cross-split = rows with the same `{ $name }` are related, but this split puts them on both sides, so the scores may be too good. Split by `evaluation.group: { $name }`, or set `evaluation.related: none` if the split is meant
stems-cross-split = rows whose `{ $name }` shares a part such as `{ $stem }` are related, but this split puts them on both sides, so the scores may be too good. Use `evaluation.folds` alone, or set `evaluation.related: none` if the split is meant
copies-cross-split = { $found }, and this split puts copies on both sides, so the scores will be too good. Set `evaluation.duplicates: together`, or `evaluation.related: none` if the split is meant
order-crosses-split = { $found }, but this split puts neighbours on both sides, so the scores may be too good. Use folds with `evaluation.blocks: true`, or set `evaluation.related: none` if the split is meant
test-rows-nearly-repeated = many test rows are near copies of training rows. Test on other rows, or the scores will be too good

## Where the data has two readings

related-or-predictor = the data is ambiguous: rows with the same `{ $name }` resemble each other. If it names a subject and new rows will come from other subjects, set `evaluation.group: { $name }`, or the scores will be too good. If it is a predictor, such as a city, set `evaluation.related: none`
related-or-sorted = the data is ambiguous: the file is sorted by `{ $name }`, and neighbouring rows resemble each other. If they were measured one after another, set `evaluation.blocks: true`, or the scores will be too good. If they were only sorted, set `evaluation.related: none`
related-in-few-groups = the data is ambiguous: rows with the same `{ $name }` resemble each other, but its groups are too few or too uneven for the usual folds. If new rows will come from other groups, set `evaluation.group: { $name }` and fewer `folds`, or the scores will be too good. If they will come from these, set `evaluation.related: none`

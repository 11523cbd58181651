## The file

data-and-datasets = `datasets` takes the place of `data.source`; move that source into the list
data-set-needs-source = a data set needs a `source`: a built-in name, a path, or a pattern such as `tables/*.csv`
not-for-a-study = a study cannot have a `{ $key }`; remove it, or use `data` for one data set
train-rows-are-shared = `train_rows` decides the models, which all data sets share; put it in the study's own `evaluation`
pattern-wrong = `{ $source }` is not a file, nor a valid pattern ({ $cause }); use `*`, `?` or `[a-z]`
pattern-matches-nothing = no file matches `{ $source }`; paths start at the experiment file's folder
two-data-sets-one-name = two data sets are called `{ $name }`; remove one, or give it a `name`
no-such-data-set = there is no data set `{ $wanted }`; { $hint }
set-needs-data-set-key = name a key of the data set, as in `datasets.{ $wanted }.target=COLUMN`
study-has-many = this is a study of several data sets; load it as a `Study`, whose `experiment` gives one of them
    .cli = this is a study of several data sets; choose one with --dataset NAME, from those that `hebblab check` lists
not-a-study = { $label } has no `datasets`, so it is not a study; load it as an `Experiment`
    .cli = { $label } has no `datasets`, so it is not a study; leave out --dataset

## Counts

data-sets = { $count } { $count ->
    [one] data set
   *[other] data sets
}
wins = { $count } { $count ->
    [one] win
   *[other] wins
}
ties = { $count } { $count ->
    [one] tie
   *[other] ties
}
losses = { $count } { $count ->
    [one] loss
   *[other] losses
}
data-sets-ended = { $ended }/{ $data_sets }

## Running and saving

no-data-set-readable = none of the data sets can be run; the warnings above say why
data-sets-wrong = mend or remove { $names }; a run would leave them out
study-will-be-too-small = there will be no verdict: comparing { $models } models takes at least { $least } data sets
resumed-study = resumed: { $folder } already held fits of this study
data-set-kept = `{ $name }` keeps its saved results, but could not be read again: { $cause }
study-fits = the data sets add up to { $fits } fits
data-sets-differ = its data sets differ
it-is-a-study = it is a study
folder-not-a-study = { $folder } already holds `{ $name }`, which is not from a study; choose another folder
no-shard-reached = no shard has reached `{ $name }`
study-export-cancelled = cancelled: { $folder } holds the study's report, but not every data set's own
partial-study-written = The report is in { $path }, with { $ended } of { $data_sets }

## Verdicts and notices

study-leader = Best mean rank over { $data_sets }: { $leaders } ({ $rank }).
friedman-clear = The models differ, by Friedman's test ({ $p }).
friedman-unclear = Friedman's test finds no clear difference among the models ({ $p }).
study-beats = { $a } beats { $b } ({ $record }; adjusted { $p }).
study-unclear = { $a } and { $b }: no clear difference ({ $record }; adjusted { $p }).
study-level = After correcting for the number of comparisons, { $leader } does not differ clearly from { $names }.
study-too-few = No verdict: comparing { $models } models takes at least { $least } data sets, and the ranks come from { $counted }.
study-too-few-remedy = Add data sets, or read each one's own verdict.
data-set-left-out = `{ $name }` is left out: { $cause }
data-set-unscored = `{ $name }` is left out: its test rows give no { $metric }
same-data-twice = `{ $first }` and `{ $name }` hold the same data and target, and the tests count them as independent
failure-ranks-last = `{ $name }` has no score on { $data_sets }, and ranks last there: { $cause }
scores-unlike = the scores ({ $metrics }) share no scale, so there is no overall mean, and larger differences weigh more in the paired tests
data-sets-unfinished = the study is unfinished: { $ended } of { $data_sets } ended, and only those have ranks

## Tables and the figure

heading-data-set = data set
heading-data = data
heading-target = target
heading-metric = metric
heading-mean = mean
heading-mean-rank = mean rank
heading-against = against
heading-wins = wins
heading-ties = ties
heading-losses = losses
heading-p = p
heading-p-adjusted = adjusted p
heading-rows = rows
heading-splits = splits
heading-hash = hash
mean-of = mean { $metric }
lower-is-better = { $metric } (lower is better)
data-set-unreadable = unreadable
data-set-not-run = not run
study-scores = Test scores, with the best of each row marked
study-scores-in = Test { $metric }, with the best of each row marked
study-pairs = Wilcoxon's signed ranks, adjusted by Holm's method; clear differences are marked
study-data = The data sets
ranks-axis = mean rank (1 is best)
ranks-caption = Mean ranks over { $data_sets }.
ranks-bars = A bar joins models with no clear difference at the 5% level, by Friedman's test and then Wilcoxon's signed ranks with Holm's adjustment.
ranks-best-shown = The best { $shown } models are shown.
ranks-cautions = The report has cautions that may overturn this.
ranks-bar-of-two = A bar joins the models if Wilcoxon's signed ranks find no clear difference at the 5% level.

## The explorer

tab-study = Study
study-title = Data sets
study-legend = ● best
study-verdict = Verdict
study-waiting = The verdict comes once { $least } data sets have ended.
study-cautions = { $count } cautions below may overturn this
study-more = { $lines } more ({ $keys })
study-no-ranks = This fills in once a data set has ended.
study-ranks = Mean rank
study-ranks-about = 1 is best
study-ranks-legend = ┃ joins models with no clear difference
study-records = Pairs
study-records-about = the row's wins–ties–losses
study-records-legend = ▲▼ a clear difference
study-detail = { $metric } ± its spread over { $scheme }
data-set-waiting = { $name } has not had its turn.
study-has-one-pace = A study runs at full speed. To step through one data set, open the study with --dataset NAME.
edit-the-entry = In a study, change a data set in its entry under `datasets`: press 6.
study-has-no-curves = a study has no curves of its own to overlay; Enter reopens it
runs-study-facts = { $study } · seed { $seed } · hebblab { $version }
key-data-set = data set
key-study = study
key-select-data-set = select a data set
key-open-data-set = open it in the usual views
key-back-to-study = come back to this table

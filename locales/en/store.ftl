no-data-directory = there is no data directory; set { $home_variable }
differs-in-value = { $key }: { $value }, not { $own }
differs-has = has { $value }
differs-lacks = lacks { $value }
differs-no-key = no { $key }
differs-data-file = the data file has changed

not-a-model-left-alone = { $path } exists and is not a model, so it is left alone; choose another name
model-unreadable = it is cut short, or is not a model saved by `hebblab train` ({ $cause })
foreign-safetensors = it is a safetensors file, but not a model saved by `hebblab train`
model-format-too-new = it has format { $format }, and this hebblab reads up to { $newest }; upgrade hebblab
model-damaged = the model is damaged
model-checksum = its contents do not match its checksum; copy or train it again
model-impossible = its inputs and classes are impossible

folder-not-a-run = { $folder } already holds `{ $name }`, which is not from a run; choose another folder
edits-set-aside = { $count ->
        [one] A file that may hold your edits was renamed to { $names }.
       *[other] Files that may hold your edits were renamed to { $names }.
    }
folder-other-experiment = { $folder } holds the results of another experiment ({ $difference }); choose another folder
seed-differs = its seed differs
data-differs = its data differs
settings-differ = its settings differ
settings-differ-in = its settings differ, as in { $example }
splits-differ = its rows are split differently
entry-differs = the entry `{ $name }` does not give its saved results: { $cause }
data-or-reading-differs = its data differs, or hebblab { $version } read it differently
file-damaged = { $path } is damaged ({ $cause })
not-a-saved-run = { $folder } is not a saved run: it has no { $header_file }
run-format-too-new = { $path } has format { $format }, and this hebblab reads up to { $newest }; upgrade hebblab
counts-impossible = its counts are impossible
fit-not-of-run = it does not belong to this run
shard-other-experiment = { $folder } is not a shard of the same experiment as { $first }: { $difference }
shard-twice = shard { $shard } is given twice, in { $other } and { $folder }
split-twice = split { $split } of `{ $name }` is given twice, in { $other } and { $folder }; use shards of one count, once each
shard-unfinished = shard { $shard } in { $folder } is unfinished
shard-missing = shard { $shard } is missing
shards-short = { $shards }; run each to its end
    .cli = { $shards }; run each to its end with --shard and --out
data-changed = the data has changed since this run
data-or-reading-changed = the data has changed since this run, or hebblab { $version } read it differently
old-defaults-kept = { $folder } was begun by hebblab { $version }, so it keeps the defaults of that version ({ $keys }). Choose a new folder to use today's.
mixed-versions = the fits of this run come from more than one version of hebblab: { $versions }

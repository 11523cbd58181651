damaged = it is cut short or damaged ({ $cause })

arff-data-first = line { NUMBER($number, useGrouping: "false") }: `@data` comes before any `@attribute`
arff-expected-attribute = line { NUMBER($number, useGrouping: "false") }: expected `@data`, or `@attribute NAME` with numeric, string, date or {"{"}values{"}"}
arff-attribute-twice = line { NUMBER($number, useGrouping: "false") }: the attribute `{ $name }` is declared twice
arff-no-data = it has no `@data` line
arff-sparse-end = line { NUMBER($line, useGrouping: "false") }: a sparse row must end with `{"}"}`
arff-sparse-pairs = line { NUMBER($line, useGrouping: "false") }: expected pairs of an attribute's number, from 0, and its value

infinite-value = value { NUMBER($position, useGrouping: "false") } is infinite or too large
array-shape = its shape { $shape } is not rows × features, or images × height × width, with 1 or 3 channels before or after the sides
no-data-rows = it has no data rows

footnote-skipped = the text from line { NUMBER($line, useGrouping: "false") } on is taken for a footnote, and skipped
totals-skipped = skipped { $rows } of totals or averages ({ $names }); set `data.literal: true` to keep every row
last-row-skipped = the last row is the sum of the others, and is skipped; set `data.literal: true` to keep every row
mixed-column = `{ $name }` mixes numbers with words (`{ $word }`, line { NUMBER($line, useGrouping: "false") }) and is read as text; if the words mean no value, list them under `missing`
mostly-mixed-columns = most columns mix numbers with words and are read as text; set `transpose` if samples are columns, or list the words under `missing` if they mean no value
ragged-line = line { NUMBER($line, useGrouping: "false") } has { $cells }, but the table has { $columns }

mend-lines = mend or remove the lines that differ, or set `delimiter`
mend-or-skip-lines = mend it, leave out what does not fit with `skip_rows: [{ $lines }]`, or set `delimiter`
skip-prose = if the table starts on line { NUMBER($start, useGrouping: "false") }, set `skip_rows: [{ $lines }]`
second-table = line { NUMBER($line, useGrouping: "false") } repeats the header, so a second table starts on line { NUMBER($start, useGrouping: "false") }
keep-one-table = keep one table in the file, with one header
join-tables = keep one table in the file, or join them with `skip_rows: [{ $lines }]`
description-skipped = line { NUMBER($line, useGrouping: "false") } ({ $cells }) is taken for units or descriptions, and skipped; set `header: { NUMBER($line, useGrouping: "false") }` if it holds the names, or `skip_rows: []` if it is data
descriptions-skipped = lines { $lines } ({ $cells }) are taken for units or descriptions, and skipped; set `header: { NUMBER($line, useGrouping: "false") }` if the first holds the names, or list the lines to leave out under `skip_rows`
descriptions-skipped-transposed = columns of the file that describe its rows are skipped: { $lines } ({ $cells })
header-on-line = names on line { NUMBER($line, useGrouping: "false") }
numbers-as-names = the numbers on line { NUMBER($line, useGrouping: "false") } are names
lines-skipped = `skip_rows` leaves out { $lines }
words-as-missing = { $words } read as missing
single-quotes = single quotes removed
doubled-tabs = a run of tabs counts as one
channels-first = channels first
padded-codes = `{ $name }` has zeros in front, so it holds classes
header-line-empty = line { NUMBER($line, useGrouping: "false") } holds no names: it is empty, skipped or past the end; lines count from 1, blank ones too
skip-rows-wrong = `skip_rows` takes lines from 1, such as `[2, 5-9, 40-]`, not `{ $found }`
wanted-truth-or-line = true, false or a line's number from 1
test-has-own-skip-rows = give `evaluation.test` its own `skip_rows` if its lines differ
missing-and-not = `{ $word }` is listed under both `missing` and `not_missing`; remove it from one
may-be-a-class = if { $words } names a class, list it under `not_missing`
may-be-a-class-among-numbers = to keep { $words } as a class among numbers, list the column under `categorical`
stray-infinite = line { NUMBER($line, useGrouping: "false") }: `{ $word }` in `{ $column }` is infinite, and no model can learn from that; set `missing: [{ $word }]` to read it as a missing cell
stray-too-large = line { NUMBER($line, useGrouping: "false") }: `{ $word }` in `{ $column }` is too large, since numbers are kept up to 3.4e38; divide the column by a power of ten, or take its logarithm
numbers-too-small = the numbers of `{ $name }` are too small to learn from, all below 1e-37; multiply the column by a power of ten, or take its logarithm
spelling-form = `{ $name }` has values that differ only in the form of their characters, as full-width letters do: `{ $twin }` and `{ $level }`. They are kept apart; mend the file if they are the same
arff-undeclared = line { NUMBER($line, useGrouping: "false") }: `{ $word }` is not among the values that `@attribute { $name }` declares, nor under `missing`; { $hint }
arff-weights = rows have weights, the first on line { NUMBER($line, useGrouping: "false") }, which are not used: every row counts once
archive-unread = it is packed with { $kind }, and only gzip is read; unpack it first, with `{ $command }`
encoding-does-not-fit = some bytes are not { $encoding }, and are read as `�`; name the right encoding under `data.encoding`
labels-header = its first line, `{ $header }`, is taken for a header; if that is a label, put a header above it
labels-no-header = its first line looks like a label; if that is a header, remove it or give it another name
only-other-files = it holds files such as `{ $name }`, but no PNG, JPEG, TIFF, BMP, PGM or PPM images; convert other images to PNG, or name one data file instead of the folder
only-data-files = it holds no images, but data files such as `{ $path }`; give one of them instead of the folder
tiff-palette = TIFF with a palette of colours is not read; save it as grey or RGB, or as PNG
tiff-pages = it has several pages, and all but the first would be lost; save one page to a file, or merge up to three as the channels of an RGB image

quote-never-closes = line { NUMBER($line, useGrouping: "false") }: a quote opens and never closes

idx-cut-short = its IDX header is cut short
idx-unknown-type = 0x{ $kind } is not an IDX value type
idx-wrong-size = its header promises { $promised } bytes of values, but it has { $found }

no-images = it holds no images; put each class's images in a subfolder of its own
files-skipped = skipped { $files } not named as PNG, JPEG, TIFF, BMP, PGM or PPM, or more than { $deepest_folder } levels down
images-not-in-classes = its images are not sorted into classes; give the folder that holds one subfolder for each class
images-in-splits = its subfolders { $names } are parts of a split, not classes; give the training one as `source`, and the test one under `evaluation.test`

header-only = it has a header and no data rows
title-skipped = { $lines } above the table skipped
no-header = no header, so columns are named by number
decimal-commas = decimal commas
header-or-data = line { NUMBER($line, useGrouping: "false") } could be a header or a row of data; set `header` to true or false

libsvm-pair = line { NUMBER($line, useGrouping: "false") }: `{ $word }` is not `index:value`
at-line = line { NUMBER($line, useGrouping: "false") }
libsvm-label = line { NUMBER($line, useGrouping: "false") }: the label `{ $label }` is not a number

shape-zero = `shape` needs a height and a width of at least 1
generator-key = `{ $key }` is for generators, and `{ $source }` is not one
old-excel = this is an old or encrypted Excel file; save it as .xlsx or CSV
nul-bytes = it holds NUL bytes, so it is binary, or UTF-16 with no byte-order mark; save it as UTF-8 CSV
model-is-not-data = this is a saved model, not data; `hebblab predict MODEL DATA` applies it to a file
json-unread = JSON is not read; export the table as CSV
foreign-format = files from { $program } are not read; export the table as CSV, as with `{ $command }`
key-has-no-effect = `{ $key }` has no effect on a file of this format

npy-cut-short = its header promises { $count } values, but it is cut short
npy-type = arrays of type `{ $kind }` are not read; save numbers with `astype("float32")`, or labels with `astype(str)`
read-as-npy = NumPy array
npy-header = its header is damaged, or describes records rather than a plain array
npy-text-cut-short = its text is cut short

decimal-mark = `decimal` must be "." or ","
comma-ambiguous = line { NUMBER($line, useGrouping: "false") }: the comma in `{ $cell }` could mark decimals or thousands; set `decimal` to "," or "."

delimiter-unknown = `delimiter` must be one character, or `tab`, or `space`
separated-by = separated by `{ $separator }`

transposed-place = transposed, so a line is a column of the file

zip-not-xlsx = it is a zip archive but not an xlsx workbook ({ $cause }); unpack it, or save it as .xlsx or CSV
no-sheet = no sheet holds a table
several-sheets = several sheets hold tables; set `sheet` to one of { $names }
sheet = sheet `{ $name }`

stray-word = line { NUMBER($line, useGrouping: "false") }: `{ $word }` is not a number, but the rest of `{ $column }` is. If it means no value, list it under `missing`, as in `missing: [{ $quoted }]`
stray-line = line { NUMBER($line, useGrouping: "false") }: `{ $word }` is not a number, but the rest of `{ $column }` is. The whole line is words: leave it out with `skip_rows: [{ NUMBER($line, useGrouping: "false") }]`, or with `skip_rows: [{ NUMBER($line, useGrouping: "false") }-]` if a second table starts there. Set `transpose` if samples are columns, or list the word under `missing` if it means no value
stray-decimal-mark = line { NUMBER($line, useGrouping: "false") }: `{ $word }` in `{ $column }` has another decimal mark than the rest of the file. Use one mark, and name it under `decimal`
may-hold-codes = if the column holds codes, list the column under `categorical`

read-as-libsvm = LIBSVM, where an omitted value is 0
read-as-transposed = transposed
read-as-grey-images = grey images resized to { $height } × { $width }
read-as-colour-images = colour images resized to { $height } × { $width }
tab-separated = tab-separated
semicolon-separated = semicolon-separated
bar-separated = bar-separated
comma-separated = comma-separated
space-separated = space-separated

cannot-read-image = cannot read the image { $path }
image-kind-unread = save it as 8-bit or 16-bit grey or RGB
labels-do-not-fit = { $name } must hold one label for each of the { $wanted }, alone or after the row's name, but it is { $rows } × { $columns }
labels-lack-a-row = { $misfit } and does not name every row, such as `{ $name }`
label-given-twice = `{ $name }` has two labels, `{ $first }` and `{ $second }`; keep one line for each name
several-labels = row { NUMBER($row, useGrouping: "false") } has several labels, but a model predicts one; save one of the columns, or one class for each row, and name that file under `labels`
encoding-unknown = no encoding is called `{ $label }`; use a name such as `utf-8`, `windows-1252` or `shift_jis`

## A test file, or a file to predict

mark-ambiguous = line { NUMBER($line, useGrouping: "false") }: the mark in `{ $cell }` could part decimals or thousands, and the training file has no such number; set this file's `decimal` to "," or "."
    .cli = line { NUMBER($line, useGrouping: "false") }: the mark in `{ $cell }` could part decimals or thousands, and the training file has no such number; set this file's `decimal` to "," or ".", under `evaluation.test` or, for `predict`, with --set data.decimal=.
unnamed-columns-differ = it has { $columns } with no header, where the training file had { $count }, and their values do not show which is which; give it the same { $count } columns in the same order, with empty cells where a value or a label is unknown
unnamed-columns-moved = it has no header, and its labels do not seem to be in the column where the training file had them; put its columns in the same order
columns-from-zero = its header numbers the columns from 0, but the training file had no header, so its columns count from 1; remove that line, or list it under `skip_rows`
images-resized = its images of { $old } are resized to { $new }, as in training (height × width × channels)
pixels-rescaled = its pixels are rescaled from a range of { $old } to one of { $new }, as in training
pixel-ranges-differ = its pixels run from { $new }, but those in training ran from { $old }
pixel-range-doubtful = { $problem }; they are taken as they are, so rescale them unless the images really differ so much in brightness
pixel-range-unknown = { $problem }; scale them as the training images were scaled
class-only-in-test = only the test file has { $names }, in { $rows }; no model can learn a class from there, so those rows count as mistakes
category-only-in-test = in `{ $name }`, only the test file has { $names }, in { $rows }; those cells count as missing

holds-row-names = holds row names
is-an-id = is an id
differs-in-every-row = is different in every row
counts-rows = counts the rows
copies-the-target = is the target in another form

regression-of-text = regression needs numbers, but `{ $name }` is text
by-class-needs-classes = `by_class` needs classes, but `{ $name }` is a number to predict
target-too-many-digits = `{ $name }` has too many digits to be kept as a number; list it under `categorical` if it holds classes, or set `task: regression`
log1p-negative = `log1p` is for counts, but `{ $name }` is negative in row { NUMBER($row, useGrouping: "false") }
shape-mismatch = { $height } × { $width } pixels need { $needed } numeric features (three times that for colour), but there are { $found }

they-are-rows = they are rows there, so set `data.transpose`
other-kind-of-value = `{ $name }` holds another kind of value than it did in training (text or numbers)

noise-out-of-range = `noise` must be from 0 to 1e6
too-few-generated-rows = `rows` must be at least { $count }, one for each class
synthetic = synthetic: { $description }

range = { $low } to { $high }
is-empty = is empty
is-constant = is constant

all-ignored = every column is ignored
target-has-other-role = `{ $target_name }` is the target, so it cannot also be ignored, a feature or the group
column-left-out = `{ $name }` { $reason }, so it is left out; list it under `features` to keep it
target-by-name = `{ $name }` is predicted, because of its name; set `target` to predict another column, such as the last, `{ $last }`

name-ambiguous = `{ $name }` could be any of { $names }; match its letter case
lacks-column = it has no column `{ $name }`
column-is-text = its column `{ $name }` is text, not numbers

names-the-groups = names the groups
is-ignored = is ignored
column-and-reason = `{ $name }` { $reason }
no-feature-left = no feature column is left beside the target `{ $target }`
check-what-is-left-out = check `delimiter`, `ignore` and `features`
too-few-targets = fewer than 2 rows have a value for the target `{ $name }`; { $remedy }, or add rows
choose-another-target = choose another column with `target`
    .cli = choose another column with `target` (or --target)
target-constant = `{ $name }` has only one value, so there is nothing to learn; { $remedy }
target-all-different = `{ $name }` is different in every row, so it cannot hold classes; { $remedy }, or set `transpose` if samples are columns
too-many-classes = `{ $name }` has { $count } values: { $excess }; { $remedy }
model-lacks-columns = the model needs { $columns } that the data lacks: { $names }
several-names = `{ $name }` holds several names; give each on its own, in a list
    .cli = `{ $name }` holds several names; give each on its own, in a list or with its own flag
no-such-column = no column is called `{ $name }`; { $hint }
no-such-sheet = no sheet is called `{ $name }`; { $hint }
regression = regression
group-cell-empty = `{ $name }` is empty in { $rows }, the first of them row { NUMBER($row, useGrouping: "false") }, and a row with no group could be on both sides. Fill in every row, or give each such row a group of its own

## Tables of columns

heading-column = column
heading-role = role
heading-type = type
heading-missing = missing
heading-histogram = histogram
heading-values = values
heading-note = note
column-role-target = target
column-role-feature = feature
column-role-ignored = ignored
column-type-text = text
column-type-number = number

## Built-in data sets and generators

about-iris = 150 flowers, 4 measurements, 3 species
about-wine = 178 wines, 13 chemical measurements, 3 cultivars
about-breast_cancer = 569 tumours, 30 measurements of nuclei, benign or malignant
about-digits = 1,797 handwritten digits of 8 × 8 pixels
about-clothes = 2,500 Fashion-MNIST images of 28 × 28 pixels, 10 garments
about-penguins = 344 penguins, with text columns and missing cells, 3 species
about-pbmc = 700 blood cells, 765 genes, 10 cell types
about-diabetes = 442 patients, 10 measurements, disease progression (regression)
about-bzr = 163 compounds, 58 descriptors, receptor activity (regression)
about-blobs = three round clusters
about-moons = two interlocking half circles
about-circles = one ring inside another
about-xor = four quadrants that no line separates
about-spiral = two arms wound around each other
about-grey_levels = the levels 0 to 255: black below 128, else white
about-synthetic_slides = drawn images of nuclei in three grades; not real tissue

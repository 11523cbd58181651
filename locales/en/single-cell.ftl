# Sparse tables, single-cell formats, Parquet and .npz.

limit-stored-values = values in a sparse table
dense-inputs = { $rows } rows of { $inputs } inputs
choose-fewer-features = keep fewer features, as with `data.most_variable: 2000`
    .cli = keep fewer features, as with `data.most_variable: 2000` (or --set data.most_variable=2000)
sparse-arrays-disagree = its sparse matrix is damaged: the arrays do not fit its shape or each other; save it again
sparse-index-outside = its sparse matrix is damaged: a value lies outside its shape; save it again
matrix-infinite = a value is infinite or too large; replace it, or make it NaN if it means no value
libsvm-several-labels = line { NUMBER($line, useGrouping: "false") }: `{ $label }` gives this LIBSVM row several labels, but a model predicts one; keep one label in each row

normalize-not-positive = `normalize` is the sum of each row, so it must be above 0, such as 10000
logged-already = these values are logarithms of counts already, which `normalize` and `log1p` would distort; remove both keys, or use the raw counts, which an .h5ad file may hold as a `layer`
test-file-logged = the test file holds logarithms of counts, but `normalize` and `log1p` need its raw counts, as in the training file; an .h5ad file may hold them as a `layer`
new-file-logged = it holds logarithms of counts, but the model needs raw counts, as in training; an .h5ad file may hold them as a `layer`
normalize-negative = `normalize` is for counts, but `{ $name }` is negative in row { NUMBER($row, useGrouping: "false") }; use the raw counts, which an .h5ad file may hold as a `layer`

is-an-annotation = is an annotation
annotation-renamed = `{ $name }` is both a gene and an annotation, so the annotation is called `{ $other }`
annotation-as-target = no `target` is set, so `{ $name }` is predicted; the other annotations are { $names }
    .cli = no `target` (or --target) is set, so `{ $name }` is predicted; the other annotations are { $names }
annotation-misfit = its matrix has { $cells } cells, but `{ $name }` has { $found } values; they must come from the same run
genes-misfit = its matrix has { $genes } genes, but { $found } are named; they must come from the same run
cells-without-labels = { $source } holds cells and their genes, but nothing to predict; under `labels`, name a file with each cell's barcode and its label
    .cli = { $source } holds cells and their genes, but nothing to predict; name a file with each cell's barcode and its label, as in --set data.labels=types.csv

nothing-to-go-by = with none of its features there, filling them in would give every row the same answer
needed-for-sum = `normalize` counted them in each row's sum
fill-missing-remedy = add those columns, with empty cells if need be
    .cli = to take them for missing cells, add --fill-missing
most-inputs-absent = the model reads { $all }, so its answers here mean little; train it again on the columns that both files have
columns-filled = the data lacks { $columns }, taken for missing cells: { $names }

read-as-h5ad = AnnData, layer `{ $name }`
other-layers = `layer` could also be { $names }
h5ad-no-layer = it has no layer `{ $name }`; set `data.layer` to one of { $names }
h5ad-no-matrix = it has no matrix in X, layers or raw; save it again with its counts
hdf5-foreign = it is an HDF5 file, but not an .h5ad file or Cell Ranger's counts; save it as .h5ad, Parquet or .npy
hdf5-filter = its compression is not read ({ $filter }); save it again with `compression="gzip"`
hdf5-array-damaged = `{ $path }` is damaged, or not laid out as anndata and Cell Ranger write it; save the file again

read-as-10x = 10x Genomics counts, a row for each cell
filtered-matrix-read = the cells are read from `{ $path }` in that folder
not-genes-skipped = skipped { $columns } of other kinds than gene expression: { $names }
tenx-several = it holds several matrices; give one of { $names } as the source
tenx-lacks-names = `{ $matrix }` needs `barcodes.tsv` and `features.tsv` or `genes.tsv` beside it; to read it without names, give it as the source
tenx-genomes = it holds several genomes; set `layer` to one of { $names }

read-as-matrix-market = Matrix Market
matrix-market-banner = line 1: expected a banner of real numbers, such as `%%MatrixMarket matrix coordinate real general`
matrix-market-sizes = line { NUMBER($line, useGrouping: "false") }: expected the numbers of rows, of columns and, for `coordinate`, of values
matrix-market-entry = line { NUMBER($line, useGrouping: "false") }: `{ $text }` is not an entry as the banner describes it, such as `row column value`
matrix-market-outside = line { NUMBER($line, useGrouping: "false") }: this entry lies outside the matrix of { $rows } × { $columns }, whose rows and columns count from 1
matrix-market-count = its header promises { $promised } values, but it has { $found }; it may be cut short

read-as-scipy = SciPy sparse matrix
npz-layout = only sparse matrices of two dimensions in CSR, CSC or COO layout are read; save `matrix.tocsr()`
npz-several = several arrays could hold the rows; set `layer` to one of { $names }
npz-skipped = the rows are those of `{ $name }`; skipped { $names }
no-such-layer = it has no array `{ $name }`; { $hint }

read-as-parquet = Parquet
parquet-parts = { $files } read as one table
parquet-parts-differ = `{ $name }` has other columns than `{ $first }`, so they are not parts of one table; give one file instead of the folder
parquet-codec = its { $codec } compression is not read; save it with snappy, zstd or gzip
parquet-column-short = it has fewer values than the table has rows, so the file is damaged
parquet-lists-skipped = skipped what holds lists: { $names }; give each item a column of its own
parquet-only-lists = all its columns hold lists; give each item a column of its own

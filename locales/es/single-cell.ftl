# Sparse tables, single-cell formats, Parquet and .npz.

limit-stored-values = valores en una tabla dispersa
dense-inputs = { $rows } filas de { $inputs } entradas
choose-fewer-features = conserva menos variables, por ejemplo con `data.most_variable: 2000`
    .cli = conserva menos variables, por ejemplo con `data.most_variable: 2000` (o --set data.most_variable=2000)
sparse-arrays-disagree = su matriz dispersa está dañada: los arreglos no encajan con su forma o entre sí; vuelve a guardarla
sparse-index-outside = su matriz dispersa está dañada: un valor queda fuera de su forma; vuelve a guardarla
matrix-infinite = un valor es infinito o demasiado grande; sustitúyelo, o pon NaN si significa que no hay valor
libsvm-several-labels = línea { NUMBER($line, useGrouping: "false") }: `{ $label }` da varias etiquetas a esta fila de LIBSVM, pero un modelo predice una; deja una sola etiqueta en cada fila

normalize-not-positive = `normalize` es la suma de cada fila, así que debe ser mayor que 0, como 10000
logged-already = estos valores ya son logaritmos de recuentos, y `normalize` y `log1p` los deformarían; quita ambas claves, o usa los recuentos brutos, que un archivo .h5ad puede guardar como `layer`
test-file-logged = el archivo de prueba tiene logaritmos de recuentos, pero `normalize` y `log1p` necesitan sus recuentos brutos, como en el de entrenamiento; un archivo .h5ad puede guardarlos como `layer`
new-file-logged = tiene logaritmos de recuentos, pero el modelo necesita recuentos brutos, como en el entrenamiento; un archivo .h5ad puede guardarlos como `layer`
normalize-negative = `normalize` es para recuentos, pero `{ $name }` es negativa en la fila { NUMBER($row, useGrouping: "false") }; usa los recuentos originales, que un archivo .h5ad puede guardar como `layer`

is-an-annotation = es una anotación
annotation-renamed = `{ $name }` es a la vez un gen y una anotación, así que la anotación se llama `{ $other }`
annotation-as-target = no se definió `target`, así que se predice `{ $name }`; las demás anotaciones son { $names }
    .cli = no se definió `target` (o --target), así que se predice `{ $name }`; las demás anotaciones son { $names }
annotation-misfit = su matriz tiene { $cells } células, pero `{ $name }` tiene { $found } valores; deben venir del mismo análisis
genes-misfit = su matriz tiene { $genes } genes, pero se nombran { $found }; deben venir del mismo análisis
cells-without-labels = { $source } contiene células y sus genes, pero nada que predecir; indica en `labels` un archivo con el código de barras de cada célula y su etiqueta
    .cli = { $source } contiene células y sus genes, pero nada que predecir; indica un archivo con el código de barras de cada célula y su etiqueta, como en --set data.labels=tipos.csv

nothing-to-go-by = sin ninguna de sus variables, rellenarlas daría la misma respuesta a todas las filas
needed-for-sum = `normalize` las contó en la suma de cada fila
fill-missing-remedy = añade esas columnas, con celdas vacías si hace falta
    .cli = para tratarlas como celdas vacías, añade --fill-missing
most-inputs-absent = el modelo lee { $all }, así que aquí sus respuestas dicen poco; entrénalo de nuevo con las columnas que tienen ambos archivos
columns-filled = se trata como celdas vacías lo que los datos no tienen ({ $columns }): { $names }

read-as-h5ad = AnnData, capa `{ $name }`
other-layers = `layer` también puede ser { $names }
h5ad-no-layer = no tiene la capa `{ $name }`; define `data.layer` como una de { $names }
h5ad-no-matrix = no tiene ninguna matriz en X, layers ni raw; vuelve a guardarlo con sus recuentos
hdf5-foreign = es un archivo HDF5, pero no un .h5ad ni recuentos de Cell Ranger; guárdalo como .h5ad, Parquet o .npy
hdf5-filter = su compresión no se lee ({ $filter }); vuelve a guardarlo con `compression="gzip"`
hdf5-array-damaged = `{ $path }` está dañado, o no está dispuesto como lo escriben anndata y Cell Ranger; vuelve a guardar el archivo

read-as-10x = recuentos de 10x Genomics, una fila por célula
filtered-matrix-read = las células se leen de `{ $path }`, en esa carpeta
not-genes-skipped = se omite lo que no es expresión génica ({ $columns }): { $names }
tenx-several = contiene varias matrices; da como fuente una de { $names }
tenx-lacks-names = `{ $matrix }` necesita a su lado `barcodes.tsv` y `features.tsv` o `genes.tsv`; para leerla sin nombres, dala como fuente
tenx-genomes = contiene varios genomas; define `layer` como uno de { $names }

read-as-matrix-market = formato Matrix Market
matrix-market-banner = línea 1: se esperaba una cabecera de números reales, como `%%MatrixMarket matrix coordinate real general`
matrix-market-sizes = línea { NUMBER($line, useGrouping: "false") }: se esperaba el número de filas, el de columnas y, con `coordinate`, el de valores
matrix-market-entry = línea { NUMBER($line, useGrouping: "false") }: `{ $text }` no es una entrada como las que describe la cabecera, por ejemplo `fila columna valor`
matrix-market-outside = línea { NUMBER($line, useGrouping: "false") }: esta entrada queda fuera de la matriz de { $rows } × { $columns }, cuyas filas y columnas se cuentan desde 1
matrix-market-count = su cabecera anuncia { $promised } valores, pero tiene { $found }; puede estar incompleto

read-as-scipy = matriz dispersa de SciPy
npz-layout = solo se leen matrices dispersas de dos dimensiones en formato CSR, CSC o COO; guarda `matrix.tocsr()`
npz-several = varios arreglos podrían contener las filas; define `layer` como uno de { $names }
npz-skipped = las filas son las de `{ $name }`; se omite { $names }
no-such-layer = no tiene el arreglo `{ $name }`; { $hint }

read-as-parquet = formato Parquet
parquet-parts = una sola tabla en { $files }
parquet-parts-differ = `{ $name }` tiene otras columnas que `{ $first }`, así que no son partes de una misma tabla; indica un archivo en vez de la carpeta
parquet-codec = su compresión { $codec } no se lee; guárdalo con snappy, zstd o gzip
parquet-column-short = tiene menos valores que filas la tabla, así que el archivo está dañado
parquet-lists-skipped = se omite lo que contiene listas: { $names }; da a cada elemento su propia columna
parquet-only-lists = todas sus columnas contienen listas; da a cada elemento su propia columna

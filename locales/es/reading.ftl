damaged = está incompleto o dañado ({ $cause })

arff-data-first = línea { NUMBER($number, useGrouping: "false") }: `@data` aparece antes de cualquier `@attribute`
arff-expected-attribute = línea { NUMBER($number, useGrouping: "false") }: se esperaba `@data`, o `@attribute NOMBRE` con numeric, string, date o {"{"}valores{"}"}
arff-attribute-twice = línea { NUMBER($number, useGrouping: "false") }: el atributo `{ $name }` se declara dos veces
arff-no-data = no tiene línea `@data`
arff-sparse-end = línea { NUMBER($line, useGrouping: "false") }: una fila dispersa debe terminar en `{"}"}`
arff-sparse-pairs = línea { NUMBER($line, useGrouping: "false") }: se esperaban pares con el número de un atributo, desde 0, y su valor

infinite-value = el valor { NUMBER($position, useGrouping: "false") } es infinito o demasiado grande
array-shape = su forma { $shape } no es filas × variables, ni imágenes × alto × ancho, con 1 o 3 canales antes o después de los lados
no-data-rows = no tiene filas de datos

footnote-skipped = el texto desde la línea { NUMBER($line, useGrouping: "false") } se toma por una nota al pie, y se omite
totals-skipped = se omite lo que contiene totales o promedios: { $rows } ({ $names }); define `data.literal: true` para conservar todas las filas
last-row-skipped = la última fila es la suma de las demás, y se omite; define `data.literal: true` para conservar todas las filas
mixed-column = `{ $name }` mezcla números con palabras (`{ $word }`, línea { NUMBER($line, useGrouping: "false") }) y se lee como texto; si las palabras indican que falta el valor, ponlas en `missing`
mostly-mixed-columns = la mayoría de las columnas mezclan números con palabras y se leen como texto; activa `transpose` si las muestras son columnas, o pon las palabras en `missing` si indican que falta el valor
ragged-line = la línea { NUMBER($line, useGrouping: "false") } tiene { $cells }, pero la tabla tiene { $columns }

mend-lines = corrige o quita las líneas que difieren, o define `delimiter`
mend-or-skip-lines = corrígela, omite lo que no encaja con `skip_rows: [{ $lines }]`, o define `delimiter`
skip-prose = si la tabla empieza en la línea { NUMBER($start, useGrouping: "false") }, define `skip_rows: [{ $lines }]`
second-table = la línea { NUMBER($line, useGrouping: "false") } repite la cabecera, así que en la línea { NUMBER($start, useGrouping: "false") } empieza una segunda tabla
keep-one-table = deja en el archivo una sola tabla, con una sola cabecera
join-tables = deja una sola tabla en el archivo, o únelas con `skip_rows: [{ $lines }]`
description-skipped = la línea { NUMBER($line, useGrouping: "false") } ({ $cells }) se toma por unidades o descripciones, y se omite; define `header: { NUMBER($line, useGrouping: "false") }` si contiene los nombres, o `skip_rows: []` si son datos
descriptions-skipped = las líneas { $lines } ({ $cells }) se toman por unidades o descripciones, y se omiten; define `header: { NUMBER($line, useGrouping: "false") }` si la primera contiene los nombres, o pon en `skip_rows` las líneas que omitir
descriptions-skipped-transposed = se omiten las columnas del archivo que describen sus filas: { $lines } ({ $cells })
header-on-line = nombres en la línea { NUMBER($line, useGrouping: "false") }
numbers-as-names = los números de la línea { NUMBER($line, useGrouping: "false") } son nombres
lines-skipped = `skip_rows` omite { $lines }
words-as-missing = se lee como celda vacía: { $words }
single-quotes = sin las comillas simples
doubled-tabs = varios tabuladores seguidos cuentan como uno
channels-first = con los canales primero
padded-codes = `{ $name }` lleva ceros delante, así que contiene clases
header-line-empty = la línea { NUMBER($line, useGrouping: "false") } no contiene nombres: está vacía, se omite o queda tras el final; las líneas se cuentan desde 1, también las vacías
skip-rows-wrong = `skip_rows` admite líneas desde 1, como `[2, 5-9, 40-]`, no `{ $found }`
wanted-truth-or-line = true, false o un número de línea desde 1
test-has-own-skip-rows = da a `evaluation.test` su propio `skip_rows` si sus líneas son otras
missing-and-not = `{ $word }` está a la vez en `missing` y en `not_missing`; quítalo de una
may-be-a-class = si { $words } nombra una clase, ponlo en `not_missing`
may-be-a-class-among-numbers = para conservar { $words } como clase entre números, pon la columna en `categorical`
stray-infinite = línea { NUMBER($line, useGrouping: "false") }: `{ $word }` en `{ $column }` es infinito, y ningún modelo puede aprender de eso; define `missing: [{ $word }]` para leerlo como celda vacía
stray-too-large = línea { NUMBER($line, useGrouping: "false") }: `{ $word }` en `{ $column }` es demasiado grande, pues los números se guardan hasta 3.4e38; divide la columna por una potencia de diez, o toma su logaritmo
numbers-too-small = los números de `{ $name }` son demasiado pequeños para aprender de ellos, todos bajo 1e-37; multiplica la columna por una potencia de diez, o toma su logaritmo
spelling-form = `{ $name }` tiene valores que solo difieren en la forma de sus caracteres, como las letras de ancho completo: `{ $twin }` y `{ $level }`. Se mantienen separados; corrige el archivo si son el mismo
arff-undeclared = línea { NUMBER($line, useGrouping: "false") }: `{ $word }` no está entre los valores que declara `@attribute { $name }`, ni en `missing`; { $hint }
arff-weights = hay filas con peso, la primera en la línea { NUMBER($line, useGrouping: "false") }, y los pesos no se usan: cada fila cuenta una vez
archive-unread = está empaquetado con { $kind }, y solo se lee gzip; desempaquétalo antes, con `{ $command }`
encoding-does-not-fit = algunos bytes no son { $encoding }, y se leen como `�`; indica la codificación correcta en `data.encoding`
labels-header = su primera línea, `{ $header }`, se toma por una cabecera; si es una etiqueta, pon una cabecera encima
labels-no-header = su primera línea parece una etiqueta; si es una cabecera, quítala o dale otro nombre
only-other-files = contiene archivos como `{ $name }`, pero ninguna imagen PNG, JPEG, TIFF, BMP, PGM ni PPM; convierte las demás imágenes a PNG, o indica un archivo de datos en vez de la carpeta
only-data-files = no contiene imágenes, sino archivos de datos como `{ $path }`; indica uno de ellos en vez de la carpeta
tiff-palette = no se lee TIFF con paleta de colores; guárdala en gris o RGB, o como PNG
tiff-pages = tiene varias páginas, y se perderían todas salvo la primera; guarda una página por archivo, o combina hasta tres como canales de una imagen RGB

quote-never-closes = línea { NUMBER($line, useGrouping: "false") }: unas comillas se abren y nunca se cierran

idx-cut-short = su cabecera IDX está incompleta
idx-unknown-type = 0x{ $kind } no es un tipo de valor de IDX
idx-wrong-size = su cabecera anuncia { $promised } bytes de valores, pero tiene { $found }

no-images = no contiene imágenes; pon las imágenes de cada clase en su propia subcarpeta
files-skipped = se omite lo que no tiene nombre de PNG, JPEG, TIFF, BMP, PGM o PPM, o está a más de { $deepest_folder } niveles de profundidad: { $files }
images-not-in-classes = sus imágenes no están separadas en clases; indica la carpeta que contiene una subcarpeta por clase
images-in-splits = sus subcarpetas { $names } son partes de una partición, no clases; da la de entrenamiento como `source`, y la de prueba en `evaluation.test`

header-only = tiene cabecera, pero ninguna fila de datos
title-skipped = se omite lo que precede a la tabla ({ $lines })
no-header = sin cabecera, así que las columnas se nombran por su número
decimal-commas = comas decimales
header-or-data = la línea { NUMBER($line, useGrouping: "false") } podría ser una cabecera o una fila de datos; define `header` como true o false

libsvm-pair = línea { NUMBER($line, useGrouping: "false") }: `{ $word }` no es `índice:valor`
at-line = línea { NUMBER($line, useGrouping: "false") }
libsvm-label = línea { NUMBER($line, useGrouping: "false") }: la etiqueta `{ $label }` no es un número

shape-zero = `shape` necesita un alto y un ancho de al menos 1
generator-key = `{ $key }` es para generadores, y `{ $source }` no lo es
old-excel = es un archivo de Excel antiguo o cifrado; guárdalo como .xlsx o CSV
nul-bytes = contiene bytes NUL, así que es binario, o UTF-16 sin marca de orden de bytes; guárdalo como CSV en UTF-8
model-is-not-data = es un modelo guardado, no datos; `hebblab predict MODELO DATOS` lo aplica a un archivo
json-unread = no se lee JSON; exporta la tabla como CSV
foreign-format = no se leen archivos de { $program }; exporta la tabla como CSV, por ejemplo con `{ $command }`
key-has-no-effect = `{ $key }` no tiene efecto en un archivo de este formato

npy-cut-short = su cabecera anuncia { $count } valores, pero está incompleto
npy-type = no se leen arreglos de tipo `{ $kind }`; guarda los números con `astype("float32")`, o las etiquetas con `astype(str)`
read-as-npy = arreglo de NumPy
npy-header = su cabecera está dañada, o describe registros en vez de un arreglo simple
npy-text-cut-short = su texto está incompleto

decimal-mark = `decimal` debe ser "." o ","
comma-ambiguous = línea { NUMBER($line, useGrouping: "false") }: la coma de `{ $cell }` podría separar decimales o miles; define `decimal` como "," o "."

delimiter-unknown = `delimiter` debe ser un solo carácter, `tab` o `space`
separated-by = separado por `{ $separator }`

transposed-place = transpuesto, así que una línea es una columna del archivo

zip-not-xlsx = es un archivo zip, pero no un libro xlsx ({ $cause }); descomprímelo, o guárdalo como .xlsx o CSV
no-sheet = ninguna hoja contiene una tabla
several-sheets = varias hojas contienen tablas; define `sheet` como una de { $names }
sheet = hoja `{ $name }`

stray-word = línea { NUMBER($line, useGrouping: "false") }: `{ $word }` no es un número, pero el resto de `{ $column }` sí. Si indica que falta el valor, ponlo en `missing`, así: `missing: [{ $quoted }]`
stray-line = línea { NUMBER($line, useGrouping: "false") }: `{ $word }` no es un número, pero el resto de `{ $column }` sí. Toda la línea son palabras: omítela con `skip_rows: [{ NUMBER($line, useGrouping: "false") }]`, o con `skip_rows: [{ NUMBER($line, useGrouping: "false") }-]` si ahí empieza una segunda tabla. Activa `transpose` si las muestras son columnas, o pon la palabra en `missing` si indica que falta el valor
stray-decimal-mark = línea { NUMBER($line, useGrouping: "false") }: `{ $word }` en `{ $column }` usa otro separador decimal que el resto del archivo. Usa uno solo, e indícalo en `decimal`
may-hold-codes = si la columna contiene códigos, ponla en `categorical`

read-as-libsvm = LIBSVM, donde un valor omitido es 0
read-as-transposed = transpuesto
read-as-grey-images = imágenes en gris redimensionadas a { $height } × { $width }
read-as-colour-images = imágenes en color redimensionadas a { $height } × { $width }
tab-separated = separado por tabuladores
semicolon-separated = separado por punto y coma
bar-separated = separado por barras
comma-separated = separado por comas
space-separated = separado por espacios

cannot-read-image = no se puede leer la imagen { $path }
image-kind-unread = guárdala en gris o RGB de 8 o 16 bits
labels-do-not-fit = { $name } debe tener una etiqueta por fila ({ $wanted }), sola o tras el nombre de la fila, pero es de { $rows } × { $columns }
labels-lack-a-row = { $misfit } y no nombra todas las filas; falta, por ejemplo, `{ $name }`
label-given-twice = `{ $name }` tiene dos etiquetas, `{ $first }` y `{ $second }`; deja una sola línea por nombre
several-labels = la fila { NUMBER($row, useGrouping: "false") } tiene varias etiquetas, pero un modelo predice una; guarda una de las columnas, o una clase por fila, e indica ese archivo en `labels`
encoding-unknown = ninguna codificación se llama `{ $label }`; usa un nombre como `utf-8`, `windows-1252` o `shift_jis`

## Un archivo de prueba, o uno para predecir

mark-ambiguous = línea { NUMBER($line, useGrouping: "false") }: el signo de `{ $cell }` puede separar decimales o millares, y el archivo de entrenamiento no tiene números así; pon el `decimal` de este archivo a "," o "."
    .cli = línea { NUMBER($line, useGrouping: "false") }: el signo de `{ $cell }` puede separar decimales o millares, y el archivo de entrenamiento no tiene números así; pon el `decimal` de este archivo a "," o ".", en `evaluation.test` o, para `predict`, con --set data.decimal=.
unnamed-columns-differ = tiene { $columns } sin cabecera, cuando el archivo de entrenamiento tenía { $count }, y sus valores no aclaran cuál es cuál; dale las mismas { $count } columnas en el mismo orden, con celdas vacías donde falte un valor o una etiqueta
unnamed-columns-moved = no tiene cabecera, y sus etiquetas no parecen estar en la columna donde las tenía el archivo de entrenamiento; pon sus columnas en el mismo orden
columns-from-zero = su cabecera numera las columnas desde 0, pero el archivo de entrenamiento no tenía cabecera y sus columnas se cuentan desde 1; quita esa línea, o ponla en `skip_rows`
images-resized = sus imágenes de { $old } se redimensionan a { $new }, como en el entrenamiento (alto × ancho × canales)
pixels-rescaled = sus píxeles se reescalan de un intervalo de { $old } a uno de { $new }, como en el entrenamiento
pixel-ranges-differ = sus píxeles van de { $new }, pero los del entrenamiento iban de { $old }
pixel-range-doubtful = { $problem }; se toman tal cual, así que reescálalos salvo que las imágenes difieran de verdad tanto en brillo
pixel-range-unknown = { $problem }; escálalos como se escalaron las imágenes de entrenamiento
class-only-in-test = solo el archivo de prueba tiene { $names }, en { $rows }; ningún modelo puede aprender una clase de ahí, así que esas filas cuentan como errores
category-only-in-test = en `{ $name }`, solo el archivo de prueba tiene { $names }, en { $rows }; esas celdas cuentan como ausentes

holds-row-names = contiene nombres de fila
is-an-id = es un identificador
differs-in-every-row = cambia en cada fila
counts-rows = numera las filas
copies-the-target = es el objetivo en otra forma

regression-of-text = la regresión necesita números, pero `{ $name }` es texto
by-class-needs-classes = `by_class` necesita clases, pero `{ $name }` es un número que predecir
target-too-many-digits = `{ $name }` tiene demasiadas cifras para guardarse como número; ponla en `categorical` si contiene clases, o define `task: regression`
log1p-negative = `log1p` es para recuentos, pero `{ $name }` es negativa en la fila { NUMBER($row, useGrouping: "false") }
shape-mismatch = { $height } × { $width } píxeles necesitan { $needed } variables numéricas (el triple en color), pero hay { $found }

they-are-rows = allí son filas, así que activa `data.transpose`
other-kind-of-value = `{ $name }` contiene otro tipo de valor que en el entrenamiento (texto o números)

noise-out-of-range = `noise` debe ir de 0 a 1e6
too-few-generated-rows = `rows` debe ser al menos { $count }, una por clase
synthetic = datos sintéticos: { $description }

range = { $low } a { $high }
is-empty = está vacía
is-constant = es constante

all-ignored = se ignoran todas las columnas
target-has-other-role = `{ $target_name }` es el objetivo, así que no puede además ignorarse, ser variable ni ser el grupo
column-left-out = `{ $name }` { $reason }, así que se omite; ponla en `features` para conservarla
target-by-name = se predice `{ $name }`, por su nombre; define `target` para predecir otra columna, como la última, `{ $last }`

name-ambiguous = `{ $name }` podría ser cualquiera de { $names }; respeta sus mayúsculas y minúsculas
lacks-column = no tiene la columna `{ $name }`
column-is-text = su columna `{ $name }` es de texto, no de números

names-the-groups = nombra los grupos
is-ignored = se ignora
column-and-reason = `{ $name }` { $reason }
no-feature-left = no queda ninguna variable aparte del objetivo `{ $target }`
check-what-is-left-out = revisa `delimiter`, `ignore` y `features`
too-few-targets = menos de 2 filas tienen valor para el objetivo `{ $name }`; { $remedy }, o añade filas
choose-another-target = elige otra columna con `target`
    .cli = elige otra columna con `target` (o --target)
target-constant = `{ $name }` tiene un solo valor, así que no hay nada que aprender; { $remedy }
target-all-different = `{ $name }` cambia en cada fila, así que no puede contener clases; { $remedy }, o activa `transpose` si las muestras son columnas
too-many-classes = `{ $name }` tiene { $count } valores: { $excess }; { $remedy }
model-lacks-columns = el modelo necesita { $columns } que los datos no tienen: { $names }
several-names = `{ $name }` contiene varios nombres; da cada uno por separado, en una lista
    .cli = `{ $name }` contiene varios nombres; da cada uno por separado, en una lista o con su propia opción
no-such-column = ninguna columna se llama `{ $name }`; { $hint }
no-such-sheet = ninguna hoja se llama `{ $name }`; { $hint }
regression = regresión
group-cell-empty = `{ $name }` está vacía en { $rows }, a partir de la fila { NUMBER($row, useGrouping: "false") }, y una fila sin grupo podría quedar en ambos lados. Rellena todas las filas, o da a cada una de esas un grupo propio

## Tables of columns

heading-column = columna
heading-role = papel
heading-type = tipo
heading-missing = faltan
heading-histogram = histograma
heading-values = valores
heading-note = nota
column-role-target = objetivo
column-role-feature = variable
column-role-ignored = ignorada
column-type-text = texto
column-type-number = número

## Built-in data sets and generators

about-iris = 150 flores, 4 medidas, 3 especies
about-wine = 178 vinos, 13 medidas químicas, 3 variedades
about-breast_cancer = 569 tumores, 30 medidas de núcleos, benigno o maligno
about-digits = 1,797 dígitos manuscritos de 8 × 8 píxeles
about-clothes = 2,500 imágenes de Fashion-MNIST de 28 × 28, 10 prendas
about-penguins = 344 pingüinos, con texto y celdas vacías, 3 especies
about-pbmc = 700 células sanguíneas, 765 genes, 10 tipos celulares
about-diabetes = 442 pacientes, 10 medidas, avance de la enfermedad (regresión)
about-bzr = 163 compuestos, 58 descriptores, actividad en receptor (regresión)
about-blobs = tres cúmulos redondos
about-moons = dos semicírculos entrelazados
about-circles = un anillo dentro de otro
about-xor = cuatro cuadrantes que ninguna recta separa
about-spiral = dos brazos enrollados entre sí
about-grey_levels = los niveles 0 a 255: negro bajo 128, si no, blanco
about-synthetic_slides = dibujos de núcleos en tres grados; no es tejido real

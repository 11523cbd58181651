holds-dates = `{ $name }` contiene fechas, que se leen como categorías sin orden; conviértelas en números, o pon la columna en `ignore`
many-levels = `{ $name }` tiene { $count } valores distintos; solo los { $most_levels } más comunes reciben una entrada propia
column-empty = `{ $name }` está vacía, así que no dice nada a los modelos
last-digits-only = los valores de `{ $name }` solo difieren en sus últimas cifras, y se conservan unas 7; resta una constante, o pon la columna en `categorical`
serial-number = `{ $name }` crece en cada fila; si es un número de serie, ponla en `ignore`
numbers-with-units = `{ $name }` se lee como texto, porque celdas como `{ $example }` no son números simples en una sola unidad; escríbelas así para usarla como número
read-in-unit = `{ $name }` se lee como números, sin su unidad `{ $unit }`; ponla en `categorical` para conservarla como texto
read-as-duration = `{ $name }` contiene tiempos como `{ $example }`, que se leen como números en la unidad de su última parte; ponla en `categorical` para conservarla como texto
spelling-case = `{ $name }` tiene valores que solo difieren en las mayúsculas, como `{ $twin }` y `{ $level }`. Se tratan como distintos; `ignore_case: true` los une
spelling-space = `{ $name }` tiene valores que solo difieren en un espacio o un punto, como `{ $twin }` y `{ $level }`. Se tratan como distintos; corrige el archivo si son el mismo
spellings-merged = `{ $name }` escribe algunos valores de varias formas, así que `{ $level }` se lee como `{ $twin }`; define `data.literal: true` para mantenerlos separados
looks-sideways = el objetivo es la última columna, `{ $name }`, que se parece a las demás; activa `transpose` si las muestras son columnas, o indica el `target`

builtin-wins = `{ $source }` se refiere a los datos incluidos; escribe `./{ $source }` para usar los tuyos
own-data-wins = se lee `{ $source }`, y no los datos incluidos con ese nombre; cámbiale el nombre, o define `data.literal: true`, para usar los incluidos
own-data-opened = se lee `{ $source }`, y no los datos incluidos con ese nombre; trabaja en otra carpeta para usar los incluidos
more-notices = y { $count } más sobre estos datos

rows-dropped = se omite lo que no tiene `{ $target }`: { $rows }
most-rows-dropped = se omite lo que no tiene `{ $target }`: { $rows }; si no es esa la columna que predecir, define `target`
    .cli = se omite lo que no tiene `{ $target }`: { $rows }; si no es esa la columna que predecir, define `target` (o --target)
copy-of-target = `{ $name }` coincide uno a uno con `{ $target }`. Si se deriva del objetivo, ponla en `ignore`, o las puntuaciones serán demasiado buenas
predicts-target = `{ $name }` por sí sola predice `{ $target }` casi a la perfección. Si no se conocería de antemano, ponla en `ignore`, o las puntuaciones serán demasiado buenas
test-rows-repeated = { $copies } de { $test_rows } { $copies ->
    [one] está
   *[other] están
} también en el entrenamiento. Prueba con otras filas o define `evaluation.duplicates: together`, o las puntuaciones serán demasiado buenas
copies-kept-together = las filas se repiten más de lo que explica el azar, así que las copias quedan en un solo lado de cada partición (`evaluation.duplicates: together`)
copies-left-out = fuera del entrenamiento: { $rows }, por ir con copias que están entre las filas de prueba
missing-code = { $value } en { $names } parece un código de celda vacía. Si lo es, define `data.missing: [{ $value }]`, o se aprenderá como una medida
code-read-as-missing = { $value } en { $names } se lee como una celda vacía; define `data.not_missing: [{ $value }]` si es una medida
imbalance = el { $share } de las filas son `{ $name }`, así que responder siempre eso da una exactitud del { $share }. Define `evaluation.metric` como `roc_auc` o `balanced_accuracy`
whole-numbers-differ = `{ $name }` contiene enteros distintos en cada fila; si es un identificador, ponla en `ignore`
order-ignored-all-rows = `order: by_class` no afecta a un método que aprende de todas las filas a la vez, así que solo parece no olvidar: { $names }
order-ignored-features = las variables se ajustan a las etiquetas de todas las clases antes de la primera etapa, así que las clases posteriores se conocen de antemano en { $names }
use-raw-axes = `axes: raw` no lee etiquetas
encoding-guessed = el archivo no es Unicode, y se lee como { $encoding }; si las letras se ven mal, indica su codificación en `data.encoding`
formulas-without-values = hay { $cells }, desde la línea { NUMBER($line, useGrouping: "false") }, con una fórmula sin valor guardado, que se lee como dato ausente; abre el libro en una hoja de cálculo y guárdalo de nuevo
scaling-leaks = `scale_on: all` deja que las filas de prueba influyan en el escalado; úsalo solo para reproducir un artículo

## About the results

no-better-than-majority = no mejor que responder siempre la clase mayoritaria: { $names }
no-better-than-mean = no mejor que responder siempre la media: { $names }
low-coverage = cobertura baja: más de un décimo de las filas de prueba no cayó en una celda ocupada en { $names }
try-larger-cells = prueba una `s` menor, menos variables o `tiles`
try-cells = prueba menos variables, `mcells` o `tiles`
best-of-sweep = `{ $name }` es el mejor de un barrido en estas filas de prueba, así que su puntuación es optimista
use-tune = usa `tune` para estimarla
no-better-than-chance = no mejor que responder al azar, que da una exactitud de { $chance }: { $names }
baseline-below-chance = `{ $name }` puntúa por debajo del { $chance } de responder al azar, porque la clase que llena las filas de prueba es más rara en el entrenamiento; superarlo no demuestra nada
pooled-metrics = algunas particiones tienen muy pocas filas de prueba para { $metrics }, así que las respuestas de todas se evalúan juntas, sin dispersión
groups-not-recorded = esta ejecución se guardó sin sus grupos, así que su veredicto trata como independientes las filas de un mismo grupo; vuelve a ejecutarla
shard-alone = este es solo el fragmento { $shard }; únelos todos con `hebblab report`
fits-did-not-run = { $missing } de { $fits } sin ejecutar

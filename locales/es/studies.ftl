## The file

data-and-datasets = `datasets` ocupa el lugar de `data.source`; pasa esa fuente a la lista
data-set-needs-source = un conjunto de datos necesita `source`: un nombre incluido, una ruta o un patrón como `tablas/*.csv`
not-for-a-study = un estudio no puede tener `{ $key }`; quítalo, o usa `data` para un solo conjunto de datos
train-rows-are-shared = `train_rows` decide los modelos, que son los mismos en todos los conjuntos de datos; ponlo en la `evaluation` del estudio
pattern-wrong = `{ $source }` no es un archivo ni un patrón válido ({ $cause }); usa `*`, `?` o `[a-z]`
pattern-matches-nothing = ningún archivo coincide con `{ $source }`; las rutas parten de la carpeta del archivo de experimento
two-data-sets-one-name = dos conjuntos de datos se llaman `{ $name }`; quita uno, o dale un `name`
no-such-data-set = no hay un conjunto de datos `{ $wanted }`; { $hint }
set-needs-data-set-key = indica una clave del conjunto de datos, como en `datasets.{ $wanted }.target=COLUMNA`
study-has-many = esto es un estudio de varios conjuntos de datos; cárgalo como `Study`, cuyo `experiment` da uno de ellos
    .cli = esto es un estudio de varios conjuntos de datos; elige uno con --dataset NOMBRE, entre los que lista `hebblab check`
not-a-study = { $label } no tiene `datasets`, así que no es un estudio; cárgalo como `Experiment`
    .cli = { $label } no tiene `datasets`, así que no es un estudio; omite --dataset

## Counts

data-sets = { $count } { $count ->
    [one] conjunto de datos
   *[other] conjuntos de datos
}
wins = { $count } { $count ->
    [one] victoria
   *[other] victorias
}
ties = { $count } { $count ->
    [one] empate
   *[other] empates
}
losses = { $count } { $count ->
    [one] derrota
   *[other] derrotas
}
data-sets-ended = { $ended }/{ $data_sets }

## Running and saving

no-data-set-readable = ningún conjunto de datos se puede ejecutar; los avisos de arriba dicen por qué
data-sets-wrong = corrige o quita { $names }; una ejecución los dejaría fuera
study-will-be-too-small = no habrá veredicto: comparar { $models } modelos requiere al menos { $least } conjuntos de datos
resumed-study = se reanudó: { $folder } ya contenía ajustes de este estudio
data-set-kept = `{ $name }` conserva sus resultados guardados, pero no se pudo volver a leer: { $cause }
study-fits = los conjuntos de datos suman { $fits } ajustes
data-sets-differ = sus conjuntos de datos son distintos
it-is-a-study = es un estudio
folder-not-a-study = { $folder } ya contiene `{ $name }`, que no es de un estudio; elige otra carpeta
no-shard-reached = ningún fragmento ha llegado a `{ $name }`
study-export-cancelled = cancelado: { $folder } contiene el informe del estudio, pero no el de cada conjunto de datos
partial-study-written = El informe está en { $path }, con { $ended } de { $data_sets }

## Verdicts and notices

study-leader = Mejor rango medio en { $data_sets }: { $leaders } ({ $rank }).
friedman-clear = Los modelos difieren, según la prueba de Friedman ({ $p }).
friedman-unclear = La prueba de Friedman no halla diferencias claras entre los modelos ({ $p }).
study-beats = { $a } supera a { $b } ({ $record }; { $p }, ajustado).
study-unclear = { $a } y { $b }: sin diferencia clara ({ $record }; { $p }, ajustado).
study-level = Tras corregir por el número de comparaciones, { $leader } no difiere claramente de { $names }.
study-too-few = Sin veredicto: comparar { $models } modelos requiere al menos { $least } conjuntos de datos, y los puestos vienen de { $counted }.
study-too-few-remedy = Añade conjuntos de datos, o lee el veredicto de cada uno.
data-set-left-out = `{ $name }` queda fuera: { $cause }
data-set-unscored = `{ $name }` queda fuera: sus filas de prueba no dan { $metric }
same-data-twice = `{ $first }` y `{ $name }` tienen los mismos datos y objetivo, y las pruebas los cuentan como independientes
failure-ranks-last = `{ $name }` no tiene puntuación en { $data_sets }, y ahí ocupa el último puesto: { $cause }
scores-unlike = las puntuaciones ({ $metrics }) no comparten escala, así que no hay media global, y las diferencias mayores pesan más en las pruebas por pares
data-sets-unfinished = el estudio está sin terminar: van { $ended } de { $data_sets }, y solo esos tienen puestos

## Tables and the figure

heading-data-set = datos
heading-data = contenido
heading-target = objetivo
heading-metric = métrica
heading-mean = media
heading-mean-rank = rango medio
heading-against = contra
heading-wins = gana
heading-ties = empata
heading-losses = pierde
heading-p = p
heading-p-adjusted = p ajustado
heading-rows = filas
heading-splits = particiones
heading-hash = huella
mean-of = media: { $metric }
lower-is-better = { $metric } (menos es mejor)
data-set-unreadable = ilegible
data-set-not-run = sin ejecutar
study-scores = Puntuaciones de prueba, con la mejor de cada fila marcada
study-scores-in = Puntuación de prueba en { $metric }, con la mejor de cada fila marcada
study-pairs = Rangos con signo de Wilcoxon, con el ajuste de Holm; se marcan las diferencias claras
study-data = Los conjuntos de datos
ranks-axis = rango medio (1 es el mejor)
ranks-caption = Rangos medios en { $data_sets }.
ranks-bars = Una barra une los modelos sin diferencia clara al nivel del 5%, según la prueba de Friedman y luego los rangos con signo de Wilcoxon con el ajuste de Holm.
ranks-best-shown = Se muestran los { $shown } mejores modelos.
ranks-cautions = El informe tiene avisos que pueden invalidarlo.
ranks-bar-of-two = Una barra une los modelos si los rangos con signo de Wilcoxon no hallan diferencia clara al nivel del 5%.

## The explorer

tab-study = Estudio
study-title = Datos
study-legend = ● mejor
study-verdict = Veredicto
study-waiting = El veredicto llega cuando terminen { $least } conjuntos de datos.
study-cautions = { $count } avisos más abajo pueden invalidarlo
study-more = { $lines } más ({ $keys })
study-no-ranks = Esto se llena cuando termina un conjunto de datos.
study-ranks = Rango medio
study-ranks-about = 1 es el mejor
study-ranks-legend = ┃ une modelos sin diferencia clara
study-records = Pares
study-records-about = victorias–empates–derrotas de la fila
study-records-legend = ▲▼ diferencia clara
study-detail = { $metric } ± su dispersión en { $scheme }
data-set-waiting = A { $name } no le ha llegado el turno.
study-has-one-pace = Un estudio va a toda velocidad. Para ver un conjunto de datos paso a paso, abre el estudio con --dataset NOMBRE.
edit-the-entry = En un estudio, cambia un conjunto de datos en su entrada de `datasets`: pulsa 6.
study-has-no-curves = un estudio no tiene curvas propias que superponer; Intro lo reabre
runs-study-facts = { $study } · semilla { $seed } · hebblab { $version }
key-data-set = datos
key-study = estudio
key-select-data-set = elige un conjunto de datos
key-open-data-set = ábrelo en las vistas habituales
key-back-to-study = vuelve a esta tabla

## What was found

found-groups = las filas con el mismo valor de `{ $name }` están relacionadas ({ $groups })
found-stems = las filas cuyo `{ $name }` comparte una parte como `{ $stem }` están relacionadas ({ $groups })
found-copies = { $count } de { $rows } repiten otra fila
found-near-copies = { $count } de { $rows } son copias, exactas o casi, de otra fila
found-order = las filas vecinas del archivo están relacionadas
found-time = las filas cercanas en `{ $name }` están relacionadas

## What is done about it

related-in-splits = { $found }, así que quedan en un solo lado de cada partición; `evaluation.related: none` parte al azar
related-in-validation = { $found }, así que van juntas en las filas de validación y en el veredicto; `evaluation.related: none` lo desactiva
names-related-rows = nombra filas relacionadas, salvo que `evaluation.related` sea `none`
scheme-in-blocks = { $scheme } en bloques

## Where a split parts them

groups-cross-split = las filas con el mismo valor de `{ $name }` están relacionadas, pero esta partición las deja en ambos lados, así que las puntuaciones pueden ser demasiado buenas. Parte con `evaluation.group: { $name }`, o define `evaluation.related: none` si la partición es la que quieres
stems-cross-split = las filas cuyo `{ $name }` comparte una parte como `{ $stem }` están relacionadas, pero esta partición las deja en ambos lados, así que las puntuaciones pueden ser demasiado buenas. Usa solo `evaluation.folds`, o define `evaluation.related: none` si la partición es la que quieres
copies-cross-split = { $found }, y esta partición deja copias en ambos lados, así que las puntuaciones serán demasiado buenas. Define `evaluation.duplicates: together`, o `evaluation.related: none` si la partición es la que quieres
order-crosses-split = { $found }, pero esta partición deja vecinas en ambos lados, así que las puntuaciones pueden ser demasiado buenas. Usa pliegues con `evaluation.blocks: true`, o define `evaluation.related: none` si la partición es la que quieres
test-rows-nearly-repeated = muchas filas de prueba son casi copias de filas de entrenamiento. Prueba con otras filas, o las puntuaciones serán demasiado buenas

## Where the data has two readings

related-or-predictor = los datos son ambiguos: las filas con el mismo valor de `{ $name }` se parecen. Si nombra a un sujeto y las filas nuevas vendrán de otros sujetos, define `evaluation.group: { $name }`, o las puntuaciones serán demasiado buenas. Si es un predictor, como una ciudad, define `evaluation.related: none`
related-or-sorted = los datos son ambiguos: el archivo está ordenado por `{ $name }` y las filas vecinas se parecen. Si se midieron una tras otra, define `evaluation.blocks: true`, o las puntuaciones serán demasiado buenas. Si solo se ordenaron, define `evaluation.related: none`
related-in-few-groups = los datos son ambiguos: las filas con el mismo valor de `{ $name }` se parecen, pero sus grupos son muy pocos o muy desiguales para los pliegues habituales. Si las filas nuevas vendrán de otros grupos, define `evaluation.group: { $name }` y menos `folds`, o las puntuaciones serán demasiado buenas. Si vendrán de estos, define `evaluation.related: none`

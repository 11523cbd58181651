## Pocas etiquetas

two-kinds-of-size = indica `train_rows` o `labelled_rows`, pero no ambas
too-many-labelled-rows = una partición tiene { $train_rows } filas de entrenamiento, así que `labelled_rows` debe estar entre 1 y ese número, y no ser { $size }
unlabelled-rows-used = `{ $target }` está vacía en { $rows }. Nunca se usan como prueba, y las capas que no necesitan etiquetas aprenden de ellas en { $names }
with-labels = Con { $labels } etiquetas: { $sentence }

## Filas en el orden del archivo

scheme-test-then-train = cada fila se prueba y luego se aprende
test-then-train-needs-order = `test_then_train` necesita `order: file` en `data`
not-for-a-stream = `{ $key }` necesita todas las filas de entrenamiento a la vez, así que no se puede usar con este `order`; quita una de las dos claves
cannot-learn-row-by-row = `{ $method }` necesita todas las filas a la vez, y no puede aprender fila a fila con `order: file`. Un modelo lineal que sí puede es {"`mlp: {hidden: []}`"}
read-out-not-for-streams = esta lectura no puede aprender este objetivo fila a fila; usa `readout: decorrelated` o `three_factor`
memory-needs-order = `memory` no hace nada sin `order: file`
unused-in-stream = con `order: file` cada fila se aprende una vez, sola y con tasa constante
unused-optimizer-forgets = una capa de salida que sigue sus errores ya olvida por sí sola las filas antiguas
last-label-scores = Repetir la última etiqueta obtendría { $score } en { $metric }.
no-better-than-last-label = no superan a repetir la última etiqueta: { $names }
curves-recent-score = { $metric } reciente
curves-recent-loss = Pérdida reciente
curves-so-far = punteada: { $letter } en todas las filas vistas
about-drift = Dos clases cuya frontera gira a medida que pasan las filas

## Respuestas hechas en otro programa

not-a-row-or-range = `{ $item }` no es un número de fila ni un intervalo como `120-150`
shape-outside = respuestas hechas en otro programa
outside-takes-no-key = las respuestas de `predictions` se hicieron en otro programa, así que `{ $key }` no puede cambiarlas
outside-has-no-model = las respuestas de { $name } se hicieron en otro programa, así que no hay un modelo que entrenar ni que mirar
outside-answers-differ = el archivo de `predictions` contiene otras respuestas
outside-columns = el archivo necesita las columnas `split`, `row` y `prediction`, pero le falta { $names }
outside-probabilities = el archivo tiene probabilidades, pero no de todas las clases; le falta { $names }
outside-metric = la métrica `{ $metric }` necesita probabilidades; añade las columnas { $names }
outside-place = partición { $split }, fila { $row }
outside-not-a-number = la predicción `{ $value }` no es un número
outside-not-probabilities = las probabilidades deben ser números entre 0 y 1 que sumen 1
outside-foreign = la fila { $row } no es de prueba en la partición { $split }. Responde solo las filas que `hebblab splits` marca como `test`; las particiones y las filas se cuentan desde 1
outside-repeated = la fila { $row } de la partición { $split } se responde dos veces
outside-missing = en la partición { $split } falta la respuesta de { $rows }, como la fila { $row }

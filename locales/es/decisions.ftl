## Metrics, thresholds and calibration

sensitivity = sensibilidad
specificity = especificidad
average-precision = precisión media
precision = precisión
recall = sensibilidad
needs-two-classes = `{ $key }` necesita un objetivo con dos clases, y `{ $target }` no lo es
needs-classes = `{ $key }` necesita clases, y esto es una regresión
no-such-class = ninguna clase se llama `{ $name }`; { $hint }
cannot-weigh-classes = `{ $method }` no puede ponderar sus clases con estos ajustes; quita `class_weight`, o mueve su umbral con `evaluation.specificity`
held-back-one-class = las filas reservadas para calibrarlo son todas de una clase; sube `validation_fraction`, o reúne más filas de la clase rara
held-back-no-negatives = no hay ninguna fila negativa entre las reservadas para su umbral; sube `validation_fraction`
ranked-by-auc = se ordena por AUC ROC: responder siempre `{ $name }` ya acierta el { $share }
no-better-than-coin = no mejor que responder al azar, que da un AUC ROC de 0.5: { $names }
specificity-missed = la especificidad de prueba no es el { $wanted } pedido en { $names }: muchas filas comparten probabilidad, o se reservaron muy pocas
note-positive = La clase positiva es `{ $class }`.
note-threshold = La clase positiva es `{ $class }`. Cada ajuste fijó su umbral para una especificidad de { $wanted }, con filas de entrenamiento que reservó.
no-verdict-rare-class = Sin veredicto: las clases más raras se prueban en muy pocas filas o grupos ({ $tested }), y comparar por esta métrica necesita { $least }. Usa pliegues, o reúne más.
no-verdict-probabilities = Sin veredicto: una partición tiene demasiadas filas y clases para guardar sus probabilidades, que esta métrica necesita. Usa más pliegues, u ordena por exactitud.
provenance = hebblab { $version } · huella de los datos { $hash }
predict-threshold = La respuesta es `{ $class }` por encima de una probabilidad de { $threshold }.
thresholds-title = Umbrales: la probabilidad por encima de la cual un ajuste responde `{ $class }`
heading-sd = desv.
predict-scores = Evaluado en { $rows } con `{ $target }`: { $scores }.
labels-unknown = fuera de las puntuaciones: { $rows } con una etiqueta que el modelo no conoce, como `{ $label }`
no-labels-to-score = no hay nada que evaluar: ninguna fila tiene un `{ $target }` que el modelo conozca

## Curves of one class

false-alarms = falsas alarmas
precision-recall = Precisión-sens.
reliability = Fiabilidad
promised = probabilidad
observed = parte observada
no-class-curves = No hay curvas: falta esta clase en las filas de prueba, o la ejecución no guardó sus probabilidades.
curves-need-classes = Las curvas ROC necesitan clases, y esto es una regresión.
threshold-title = Umbral
threshold-own = el más cercano a las respuestas del modelo
threshold-moved = movido a mano sobre la prueba, lo que lo favorece
threshold-never = no se responde nunca
threshold-rule = se responde desde una probabilidad de { $least }
threshold-finds = halla { $found } de { $positives }
threshold-clears = descarta { $cleared } de las otras { $negatives }
threshold-flags = acierta { $found } de { $flagged } alarmas
threshold-keys = ←→ moverlo · ↑↓ clase · c matriz
threshold-keep = Intro lo devuelve · evaluation.specificity fija uno sin trampa
figure-areas = { $name } (AUC { $auc }, PM { $precision })
figure-class-curves-caption = `{ $class }` frente al resto, en las filas de prueba de todas las particiones juntas ({ $scheme }). El punto grande es el umbral más cercano a las respuestas del modelo. Las líneas grises son el azar, y en la fiabilidad, el ideal; sus diez tramos son de igual ancho.

## Streams and noise

one-stage = hay { $classes } clases, así que todas llegarían en una sola etapa
needs-by-class = `{ $key }` no tiene efecto sin `order: by_class`
order-ignored-second-pass = con `keep_learning`, las capas ocultas ven todas las etapas antes de que la lectura vea la primera, así que las clases posteriores se conocen de antemano en { $names }
order-ignored-validation = las opciones o el fin del entrenamiento se eligen con filas de validación de todas las clases, así que las posteriores se conocen de antemano en { $names }
forgetting = olvido
forgets = olvido { $mean }
forgetting-title = Exactitud en las clases de la primera etapa, y olvido en todas las etapas
heading-first-stage-then = tras la etapa 1
heading-first-stage-last = al final
heading-after-stage = tras la etapa
stage-table-title = { $name }: exactitud en las clases de cada etapa
stages-title = Etapas
stages-key = % de aciertos tras cada etapa
stages-some = Tab z: todas
stages-so-far = Exactitud hasta ahora
next-chart = c: otra
figure-on-stage = en las clases de la etapa
figure-stages-caption = { $spread } Las tablas dan la exactitud de prueba en porcentaje. El modelo elige siempre entre todas las clases.
noise-levels = `test_noise` admite hasta { $most } niveles de 0 a { $loudest }, en desviaciones típicas
noise-title = Con ruido, { $metric } de prueba; cada columna es un nivel de ruido, en desviaciones típicas
noise-chart = Con ruido: { $metric } de prueba
noise-unit = en desv.
noise-axis = ruido gaussiano, en desviaciones típicas del entrenamiento

## Importance

importance-title = Variables que importan: pérdida de { $metric } al barajar cada una entre las filas de prueba
importance-by-class-title = { $name }, por clase: la caída de la probabilidad que las filas reciben para su propia clase
importance-axis = pérdida de { $metric }
importance-class-axis = probabilidad perdida
importance-pane = Variables
importance-class-pane = Primeras de cada clase
importance-none-yet = Ningún ajuste de este modelo ha barajado sus variables.
importance-needs-rows = `importance` no halló nada, porque ninguna partición prueba filas suficientes para barajar y evaluar; usa menos pliegues
heading-feature = variable
heading-features = variables
heading-class = clase
figure-importance-caption = Importancia por permutación en las filas de prueba ({ $scheme }): la media, ± 1 desv. sobre todos los barajados. Las variables que se sustituyen entre sí parecen menos importantes de lo que son.
figure-importance-by-class-caption = { $name }: la caída de la probabilidad que las filas de prueba reciben para su propia clase al barajar una variable ({ $scheme }). Media ± 1 desv. sobre los ajustes.
feature-high = { $name } alta
feature-low = { $name } baja

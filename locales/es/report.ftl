component = componente { $index }

no-finite-answer = el modelo no tiene respuesta finita para la fila { NUMBER($row, useGrouping: "false") }; sus valores pueden estar muy fuera de rango
cells-filled-in = se rellenó lo que faltaba: { $missing_cells }
rows-met-no-cell = { $rows } fuera de toda celda ocupada
unseen-category = `{ $name }` tiene una categoría nunca vista en { $rows }, como `{ $example }`, que el modelo trata como dato ausente; conoce { $names }
far-from-training = la mayoría de los valores de { $names } están lejos de los del entrenamiento; revisa las unidades
outliers-as-missing = algunos valores de { $names } están tan lejos de los del entrenamiento que cuentan como ausentes
uncertain-needs-classes = las filas se ordenan por sus probabilidades de clase, y un modelo de regresión no las tiene
    .cli = --uncertain ordena las filas por sus probabilidades de clase, y un modelo de regresión no las tiene

failure-count = { $cause } ({ $count } de { $splits } ajustes)
uses-error-signal = aprende de una señal de error (la regla delta), así que no es aprendizaje hebbiano puro

## Verdicts

beats = { $a } supera a { $b } por { $lead } en { $metric } (intervalo del 95%: { $low } a { $high }).
unclear = { $a } y { $b }: sin diferencia clara (+{ $lead }, intervalo del 95%: { $low } a { $high }).
unclear-among-all = { $a } y { $b }: sin diferencia clara tras corregir por el número de modelos (+{ $lead }, p ajustada = { $p }).
tie = { $a } y { $b }: sin diferencia clara (empatan en todas las pruebas).
highest-but-unclear = { $leader } puntúa más alto; tras corregir por el número de modelos, no hay diferencia clara con { $names }.
beats-these = { $leader } supera a { $names }.
and-others = { $shown } y { $rest } más
provisional = Provisional: { $sentence }
caution = Cuidado: { $notice }.
markdown-warning = Aviso: { $notice }.
no-verdict-constant = Sin veredicto: el objetivo tiene un solo valor en todas las filas de prueba, así que no hay nada que predecir.
no-verdict-few-rows = Sin veredicto: la prueba tiene solo { $rows }, y una comparación necesita { $least }. Usa pliegues, o prueba con más filas.
no-verdict-few-groups = Sin veredicto: la prueba tiene solo { $groups }, y una comparación necesita { $least }, pues las filas de un grupo no son independientes. Usa pliegues, o reúne más grupos.
no-verdict-dominant-group = Sin veredicto: un grupo tiene la mayoría de las filas de prueba, así que las puntuaciones solo hablan de él. Usa pliegues, o grupos de tamaño más parejo.

## How a model learns

needs-title = Lo que necesita cada modelo para aprender
needs-yes = sí
needs-these = necesita { $needs } · { $passes }
needs-nothing = no necesita señal de error · { $passes }
heading-transport = transporte
heading-backward = retorno
heading-error = error
heading-labels = etiquetas
heading-settling = reposo
heading-competition = competencia
heading-whitening = blanqueo
heading-solve = sistema
heading-sharing = compartir
heading-stored = guarda filas
heading-passes = pasadas

## Figures of hidden units

sheet-title = { $name }, capa { $number } ({ $layer }): { $shown } a la vista
filters-caption = Los pesos de la primera capa en la primera partición, una imagen por unidad. Cada una se escala por su peso mayor, y el gris medio es 0.
patches-caption = Cada columna es una unidad, con las partes de las imágenes de entrenamiento que más la excitan, la más fuerte arriba. Se omiten las unidades que no responden.

## The results table and its notes

report-headline = { $data } · objetivo { $target } · { $scheme } · semilla { $seed }
heading-model = modelo
heading-test = { $metric } prueba
heading-train = entren.
heading-parameters = parámetros
heading-fit = ajuste
note-choice = { $label } en { $fits }
note-chose = eligió { $shown }
note-chose-and-others = eligió { $shown } y otros
note-with-caveat = { $chose }; { $caveat }
note-of-each = Cada uno de { $names } { $note }

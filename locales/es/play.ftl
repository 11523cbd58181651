## Around the views

tab-overview = Resumen
tab-maps = Mapas
tab-weights = Pesos
tab-errors = Errores
tab-data = Datos
tab-experiment = Experimento
tab-runs = Historial
tab-play = Jugar
last-good-run-stays = { $problem }. Queda la última ejecución válida; pulsa e para editar.
screen-too-small = hebblab necesita { $size }; q sale
reading-first = Leyendo { $label }… (q sale)
reading = leyendo…
fits-of-planned = { $ended }/{ $planned } ajustes
saved-run = guardada
run-cancelled = cancelada
run-paused = en pausa
seed-number = semilla { $seed }
keys-title = Teclas
keys-everywhere = En todas partes
more-below = ↓ para ver más
glossary-title = Glosario
glossary-about = primero lo que ves; escribe para buscar
glossary-no-match = Ningún término contiene estas letras.

## Controls

controls-title = Valores
controls-about = pulsa una letra, luego ↑ o ↓
control-depth = capas
control-default = auto
control-at-its-end = este valor no da más de sí
no-controls = Aquí no hay nada que ajustar. La vista Experimento tiene el texto completo.

## The network

cell-number = celda { $number }
unit-is-input = { $name } es una entrada, ya escalada
unit-bias = sesgo { $bias }
unit-curve = { $name } de la suma
play-legend = Cada mapita es una unidad. Verde es positivo; rojo, negativo; blanco, cambio.
play-legend-plain = Cada mapita es una unidad: # + es positivo; = -, negativo. Tab elige una.
play-in-network = Solo se ven los enlaces de esta unidad. Intro la silencia para ver qué aporta.
play-marks = • entren. ● prueba × error
play-marks-plain = a entren. A prueba × error
play-paused = En pausa. Pulsa . para aprender una fila o un lote, o p para seguir.
play-silenced = Con { $count } en silencio, la prueba de esta partición pasa de { $with } a { $without }.
cannot-silence = Esta unidad no se puede silenciar.

## One step

told-row = aprende la fila { $row } ◆, que es { $truth }
told-batch = aprende { $count } filas ◆
told-nothing = Ningún peso cambió.

## Drawing

drawing-title = Dibuja
drawing-about = clic o Espacio; 5 puntos o más por clase
drawing-save-as = Guardar los puntos como
drawing-too-small = dibuja dos clases o más, con al menos { $least } puntos en cada una

## Lessons

lesson-of-course = lección { $number } de { $count }
lesson-key-hint = pista
lesson-key-solve = resolver
lesson-key-next = seguir
lesson-key-next-lesson = otra lección
not-a-lesson = Este experimento no tiene lección. L empieza el curso.
last-lesson = Ese fue el último paso. Pulsa D para abrir tus propios datos.
no-more-hints = Este paso no tiene más pistas.
goal = Meta: { $metric } { $bound } para { $model }
goal-with-units = { $goal }, con { $count } { $count ->
    [one] unidad oculta
   *[other] unidades ocultas
} o menos
goal-now = ahora { $score }
goal-now-with-units = ahora { $score } con { $units }
lesson-step = Paso { $number }: { $text }
lesson-current-step = Paso { $number }, el actual: { $text }
lesson-needs-steps = una lección necesita `steps`, cada uno con su `text`
step-needs-text = un paso necesita un `text`
step-too-long = `{ $key }` admite { $most } caracteres, para que quepa en la pantalla; divide el paso
goal-incomplete = una meta necesita un `model`, y `at_least` o `at_most`, pero no ambos
goal-metric = estos datos no tienen `{ $metric }`; elige entre { $fitting }
doors-sentence = Estas redes aprenden a distinguir tres tipos de iris: A corrige sus errores, y B y C usan la regla de Hebb, que solo une lo que se activa a la vez.
door-learn = Aprender
door-play = Jugar
door-data = Mis datos
doors-hint = Pulsa una letra.
course-title = Curso
course-about = ✓ terminada, ○ empezada
course-goals = metas { $met }/{ $goals }
track-first-steps = Primeros pasos
track-gradient = Descenso de gradiente
track-hebb = Hebb y sus herederos
track-brains = Cerebros y retropropagación
track-paper = El artículo
control-on = sí
control-off = no

## Memory

memory-short = no hay memoria suficiente: hacen falta { $needed } más, y quedan { $left } { $bound }
memory-exhausted = no hay memoria suficiente: no queda nada { $bound }. Usa menos datos o un modelo más pequeño, o permite más memoria
after-taking = tras ocupar { $taken }
bound-process = bajo el límite de { $size } de este proceso (ulimit)
bound-container = bajo el límite de { $size } de este contenedor o trabajo
bound-machine = de los { $size } de esta máquina
shrink-the-model = usa un modelo más pequeño, menos filas o menos variables, o permite más memoria
shrink-the-data = usa una parte de los datos, o permite más memoria

## Waiting

stage-starting = empezando
stage-reading = leyendo { $name }
stage-checking = revisando { $name }
stage-predicting = prediciendo { $name }
stage-comparing = comparando los modelos
stage-writing = escribiendo { $path }
stage-writing-answers = escribiendo las respuestas
stage-drawing = dibujando las figuras
progress-so-far = { $what }, van { $time }
work-cancelled = cancelado
reading-progress = leyendo { $share } · x cancela
reading-cancellable = leyendo · x cancela
reading-cancelled = Se detuvo la lectura; r vuelve a empezar.

## Saves and signals

seal-differs = su { $header_file } está dañado, y sus ajustes no son de este
cannot-suspend = Aquí ningún shell podría reanudar hebblab, así que sigue en marcha; q sale.

## Data that was refused

nothing-runs-yet = aún no se ha ejecutado nada
mend-first = Primero hay que leer los datos: Intro edita el experimento, r lo prueba y o abre otra cosa.
mended = Esc y luego r lo ejecuta
first-lines = con sus líneas como las cuentan `header` y `skip_rows`
first-lines-not-text = Este archivo no es texto, así que no tiene líneas que mostrar.
first-lines-empty = Este archivo está vacío.

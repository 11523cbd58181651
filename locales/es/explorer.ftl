next-run-pace = Próxima ejecución: { $pace }. Pulsa r para iniciarla.
run-has-ended = Esta ejecución terminó. Pulsa r para repetirla.

curves-overlaid = Sus curvas aparecen ahora punteadas bajo las del Resumen.
settings-changed = Cambios: { $changes }
file-gone = { $error }. La vista Experimento conserva su texto, y Ctrl-S lo vuelve a escribir
file-saved = Se guardó { $label }

cannot-train-again = los modelos de esta ejecución no se pueden reentrenar

training-again = reentrenando esta partición…
run-ended-first = la ejecución terminó antes que este ajuste
step-to-see = avanza o reanuda para ver esta partición
waiting-for-fit = esperando este ajuste…

nothing-to-report = aún no terminó ningún ajuste, así que no hay nada que informar
writing-report = Escribiendo el informe…
training-on-all-rows = Entrenando { $name } con todas las filas…
name-taken = { $path } ya existe; elige otro nombre
model-exported = Se guardó { $name } como { $path }; úsalo con `hebblab predict`

type-a-name = escribe antes un nombre, o pulsa Esc

run-deleted = Se borró { $name }
ask-quit-unsaved = Tus cambios en { $label } no están guardados. ¿Salir y perderlos?
ask-quit-exporting = Aún se está escribiendo una exportación. ¿Salir sin ella?
ask-overwrite = { $label } cambió en el disco mientras editabas. ¿Reemplazarlo con tu texto?
ask-save-lesson = Los pasos o las soluciones de la lección cambiaron algunas opciones. Si guardas, { $label } empezará con esos cambios hechos. ¿Guardarlos?
ask-open-unsaved = Tus cambios en { $label } no están guardados. ¿Abrir { $name } y perderlos?
ask-delete = ¿Borrar { $name }?

editor-unreadable = no se entiende el editor `{ $command }`; revisa $VISUAL y $EDITOR
editor-cannot-start = no se puede iniciar el editor `{ $command }`: { $cause }; revisa $VISUAL y $EDITOR
text-rescued = tu texto sin guardar se conserva en { $path }

terminal-unusable = no se puede usar la terminal: { $cause }; prueba `hebblab run`

run-not-saved = esta ejecución no se está guardando (define { $variable } para guardar en otro lugar)

saved-run-fixed = una ejecución guardada no se puede cambiar; pulsa r para volver al experimento abierto
target-stays = `{ $name }` es el objetivo; elige antes otra columna como objetivo

text-not-rescued = tu texto sin guardar no se pudo conservar ({ $error }), así que aquí lo tienes:
points-rescued = los puntos que dibujaste se conservan en { $path }
points-not-rescued = los puntos que dibujaste no se pudieron conservar ({ $error }), así que aquí los tienes:
report-written = El informe está en { $path }
partial-report-written = El informe está en { $path }, con { $ended } de { $fits }
report-lacks-figures = { $written }, sin figuras de los modelos entrenados: { $cause }
export-progress = exportando { $share } · x cancela
fit-failure = { $status }: { $cause }
map-needs-numbers = Un mapa necesita una variable numérica, y estos datos no tienen ninguna. La vista Errores muestra en qué fallan los modelos.
no-longer-wanted = ya no hace falta
no-earlier-run = No hay una ejecución anterior. Cambia una opción, o marca una en el Historial.
only-one-chart = Sin barrido, etapas, importancia ni ruido, las curvas son el único gráfico.
run-still-going = Esta ejecución sigue en marcha. Pulsa x para cancelarla antes.
edits-discarded = De vuelta al texto guardado. Al escribir, Ctrl-Z recupera tus cambios.
idle-dead = { $share } muertas
idle-saturated = { $share } saturadas
no-errors-to-show = No hay respuestas, porque { $status }: { $cause }
no-fit-yet = aún no terminó ningún ajuste

## Phases

model-phase = { $model } { $phase }
mark-layer = capa { $layer }
mark-read-out = lectura

## Layers that look at images

gallery-filters = Filtros
gallery-filters-about = los pesos de cada unidad
gallery-units = Unidades
gallery-units-about = el parche que más excita a cada una
gallery-all = { $units } en total
gallery-page = { $first } a { $last } de { $units }
gallery-enter = Intro elige una unidad
gallery-keys = flechas mueven, z amplía
first-filters = primeros filtros; 3 muestra todos
unit-number = Unidad { $number }
unit-top-patches = mejores parches
among-images = entre { $images }
unit-is-silent = ninguna imagen la excita
layer-is-silent = aún no responde ninguna unidad de esta capa
searching-images = buscando en las imágenes…

## Pace

pace-row-by-row = fila a fila
pace-full = vel. máxima
pace-timed = ritmo { $seconds } s

## Dialogs

export-title = Exportar
export-report = Informe
export-report-about = una carpeta con tablas, predicciones y figuras
export-model = Modelo
export-model-about = { $name }, reentrenado con todas las filas
ask-title = ¿Confirmas?
ask-yes = sí
ask-no = no
save-as-title = Guardar como
save-as-for-editor = Tu editor necesita un archivo, y aún no hay ninguno.
save-as-no-file = Este experimento aún no tiene archivo.

## The Data view

data-columns = Columnas
data-column = Columna
data-class-balance = Filas por clase
data-target = Objetivo
data-notes = Notas
data-notes-about = cómo se leyeron los datos
data-no-notes = No hubo que suponer ni omitir nada.
data-more-notes = { $lines } en total; ven con Tab para verlas
data-first-rows = Primeras filas
data-cell-missing = falta
data-all-missing = todas las celdas están vacías
data-spread = { $low } a { $high } · media { $mean } ± { $sd }
data-some-values = { $shown } de { $values }; z muestra más
data-all-values = filas por valor ({ $values })

## The Runs view

runs-title = Historial
runs-started = inicio
runs-fits = ajustes
runs-best = mejor
runs-differs-in = difiere en
# A pattern for strftime, whose months are English.
runs-time-format = %d/%m %H:%M:%S
runs-damaged = dañada
runs-on-screen = en pantalla
runs-no-difference = nada
runs-other-experiment = otro experimento
runs-facts = { $data } · { $scheme } · semilla { $seed } · hebblab { $version }
runs-trial = ~ Una prueba, iniciada por un control o una lección. Se guardan las últimas { $most }.
runs-this-damaged = esta ejecución dañada
runs-name-and-time = { $name }, del { $time }
runs-details = Detalles
runs-details-about = en qué difiere de la ejecución en pantalla
runs-none-yet = Cada ejecución se guarda aquí en cuanto termina su primer ajuste.
runs-kept = { $runs } en { $size }; se guardan las últimas { $most }, hasta { $room }
palette-title = Buscar
palette-about = acciones, vistas, ajustes, lecciones y datos
palette-view = vista
palette-action = acción
palette-setting = ajuste
palette-no-match = nada contiene estas palabras
open-lesson = lección
open-no-files = Esta carpeta no tiene archivos de datos. Escribe la ruta de una tabla, como un CSV, o de una carpeta de imágenes.
editor-default = por defecto { $default }
editor-keys-here = Claves aquí:
export-picture = Imagen
export-picture-about = el panel elegido, o la vista, como .svg o .png
picture-ending = el nombre de una imagen debe terminar en .svg o .png
picture-written = La imagen está en { $path }
data-images = Imágenes
data-images-about = una muestra

## A network's layers

layer-of-filters =
    { $filters ->
        [one] 1 filtro
       *[other] { $filters } filtros
    } { $size }×{ $size }

too-many-layers = `layers` admite hasta { $most } capas
layer-count-is-zero = en la capa { $layer }, `{ $key }` debe ser al menos 1
layer-has-both-kinds = la capa { $layer } tiene `filters` y `units`; da solo uno de los dos
layer-has-no-kind = la capa { $layer } necesita `filters`, para ser convolucional, o `units`, para ser densa
layer-key-needs-filters = la capa { $layer } es densa, y `{ $key }` es solo para capas con `filters`
layer-filters-after-units = la capa { $layer } tiene `filters`, pero sigue a una capa densa; pon las densas al final
layer-filters-need-images = la capa { $layer } tiene `filters`, pero las filas no son imágenes completas; define `data.shape` y usa todos los píxeles, o da `units`
layer-filter-too-large = los filtros de la capa { $layer } son de { $size } × { $size }, pero su entrada es solo de { $height } × { $width }; usa un `size` menor, `padding: same` o menos `pool` antes de ella
layer-has-too-many-values = la capa { $layer } supera el límite de { $most } valores por fila
layer-has-too-many-parameters = con la capa { $layer }, el modelo supera el límite de { $most } parámetros

net-key-needs-images = `{ $key }` es para imágenes, pero las filas no son imágenes completas; define `data.shape` y usa todos los píxeles, o quita esa clave
net-shift-too-large = `shift` debe ir de 0 a { $most }, que es menos que el lado corto de las imágenes
net-batch-too-large = los mapas de un lote superan el límite de { $most } valores; usa un `batch_size` menor, o menos filtros

net-shape = { $layers }, cuya lectura ve { $features } variables

net-threshold-out-of-range = `threshold` se mide en desviaciones estándar, y debe ir de -100 a 100
net-too-many-hebbian-units = la capa { $layer } supera el límite de { $most } filtros o unidades
net-too-many-features = la capa { $layer } deja a la lectura { $features } variables, más que su límite de { $most }; dale a esa capa un `pool` mayor, menos `regions` o menos filtros o unidades
net-too-many-inputs = sin capa oculta, la lectura ve las { $features } entradas, más que su límite de { $most }

net-weights-grew = los pesos de la capa { $layer } crecieron sin límite
read-out-solve-failed = las ecuaciones de la lectura no tuvieron solución estable; la tendrían con un `ridge` mayor

layer-filter-larger-than-input = los filtros de la capa { $layer } son de { $size } × { $size }, pero su entrada es solo de { $height } × { $width }, así que ven sobre todo relleno; usa un `size` menor

net-preset-needs-hebbnet = `preset` es para `hebbnet`; escribe las capas en `layers`
net-two-lists-of-layers = `{ $first }` y `{ $second }` dicen ambos cuáles son las capas; da solo uno de los dos
part-goodness = actividad cuadrática media

## Rules that cannot work together

net-hebbian-above-labels = la capa { $layer } aprende con `{ $own }`, pero la capa { $below }, que está debajo, aprende con `{ $rule }`. Una capa hebbiana termina de aprender antes de que se lea ninguna etiqueta, así que sus entradas no deben cambiar después; pon primero las capas hebbianas
net-two-supervised-rules = la capa { $layer } aprende con `{ $own }`, pero la capa { $below } aprende con `{ $rule }`. Las capas que usan etiquetas aprenden juntas, y cada una de estas reglas las necesita todas; dales una sola regla
net-rule-needs-classes = `{ $rule }` compara una etiqueta verdadera con una falsa, así que necesita clases y no sirve para regresión
net-rule-answers-itself = con `{ $rule }`, la actividad de las capas ocultas depende de la respuesta de la propia red, así que no se le puede ajustar otra lectura; quita `readout`
net-nudge-too-large = con `equilibrium`, `nudge` debe ser menor que 1

## Keys that do nothing

about-model = en { $model }, { $warning }
unused-key = en { $model }, `{ $key }` no hace nada: { $reason }
unused-only-for = es solo para `{ $setting }`
unused-no-hidden-layers = no hay capas ocultas
unused-layers-have-rules = cada capa tiene su propia regla
unused-no-optimizer = ninguna capa aprende de los errores
unused-nothing-learns = con `rule: none`, los pesos se quedan como se sortearon
unused-rule-sets-activation = esta regla limita toda actividad al intervalo de 0 a 1
unused-nothing-settles = solo `predictive` y `equilibrium` tienen actividades que se asientan
unused-no-hebbian-layer = ninguna capa tiene una regla hebbiana
unused-layer-not-hebbian = esa capa no tiene una regla hebbiana
unused-no-images = las filas no son imágenes
unused-output-layer-reads-last = con `readout: gradient`, la capa de salida ve entera la última capa oculta, y ninguna otra
unused-validation-fraction = `validation_fraction` no hace nada: solo se apartan filas para `patience`, `tune`, `evolve`, `calibrate` y `specificity`

## A key inside a layer

set-no-such-item = `{ $key }` no tiene un elemento { $number }; tiene { $count }, contados desde 1
set-needs-layers = para fijar una clave dentro de una capa, escribe antes `layers` o `hidden` en la red

## One step, in each rule's own terms

step-with-summary = { $rows }. { $summary }
step-gradient = gradiente { $gradient }
step-product = entrada × señal { $product }
step-backprop = El error vuelve: { $sizes }
step-random = El error vuelve por pesos aleatorios: { $sizes }
step-direct = El error va directo a cada capa: { $sizes }
step-learned = El error vuelve por pesos a { $degrees }° de los verdaderos: { $sizes }
step-local = Cada capa corrige su propia lectura, cuya pérdida es { $losses }
step-predictive = Las actividades se asientan en { $steps } pasos, y la energía de los errores de predicción va de { $energy }
step-equilibrium = En reposo, el error es { $free }; atraído al objetivo, { $pulled }; alejado, { $pushed }
step-forward-forward = La bondad sube para { $truth } ({ $high }) y baja para { $wrong } ({ $low })
step-hebbian = La capa { $layer } aprende sin etiquetas: { $rule }
step-read-out = Ahora solo aprende la lectura
step-firing = { $count ->
    [one] Se activa { $count } neurona
   *[other] Se activan { $count } neuronas
}: { $rule }

## In a saved experiment

settings-in-force = Estos ajustes estaban en vigor, con todos los valores por defecto:

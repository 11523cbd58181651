## Errores en una fórmula. La marca ▸ va delante del carácter erróneo.

formula-mistake = en `{ $marked }`, { $problem }
formula-missing-times = falta un operador; escribe `*` para multiplicar
formula-value-missing = aquí debería ir un nombre, un número o un paréntesis
formula-unopened = este paréntesis no tiene un `(` antes
formula-unclosed = este paréntesis no se cierra; añade `)`
formula-equals = escribe `==` para comparar; una fórmula no tiene lado izquierdo, así que omite `dw =`
formula-comma = la coma solo separa los argumentos de una función; escribe los decimales con punto
formula-superscript = escribe las potencias como `^2`
formula-character = `{ $character }` no significa nada en una fórmula
formula-number = `{ $digits }` no es un número válido
formula-chained-comparison = las comparaciones no se pueden encadenar; multiplícalas, como en `(a < b) * (b < c)`
formula-unknown-name = `{ $name }` no es una variable, una constante ni una traza; { $hint }
formula-write-product = para multiplicar, escribe `{ $product }`
formula-unknown-function = no existe la función `{ $name }`; { $hint }
formula-out-of-place = `{ $name }` no se puede usar en `{ $key }`, que admite { $names }
formula-no-layer-here = `{ $name }` compara las unidades de una capa, que esta fórmula no puede ver
formula-needs-brackets = `{ $name }` es una función, así que su argumento va entre paréntesis
formula-arguments = el número de argumentos de `{ $name }` debe ser { $count }
formula-not-a-name = `{ $name }` no puede ser un nombre; usa letras, cifras y `_`, y empieza por una letra
formula-name-taken = `{ $name }` ya tiene un significado; elige otro nombre
formula-needs-quotes = entre llaves, una coma empieza otra clave, así que pon la fórmula entre comillas

limit-formula-length = caracteres en una fórmula
limit-formula-depth = niveles de paréntesis y operadores en una fórmula
limit-rule-names = constantes y trazas en una regla

## Reglas

rule-needs-formula = una regla necesita al menos una de `dw`, `lateral`, `threshold`, `on_pre` y `on_post`
rule-name-taken = `{ $name }` es una regla incluida; da otro nombre a tu copia, como `my_{ $name }`
rule-key-not-for-spikes = una regla con `on_pre` u `on_post` es para `spiking`, y no puede tener `{ $key }`
rule-key-not-with-errors = una regla que usa `e` la aplica el optimizador del modelo, y no puede tener `{ $key }`
rule-bounds-crossed = `min` no puede superar a `max`
rule-clamped-is-lateral = una regla `clamped` solo aprende entre sus propias unidades, así que necesita `lateral` y no puede tener `dw`
rule-clamped-needs-units = con `{ $rule }` cada unidad copia una entrada, así que la capa debe ser densa y tener { $inputs } unidades
rule-is-for-spikes = `{ $rule }` aprende de impulsos, así que solo puede usarla el método `spiking`
rule-is-not-for-spikes = `{ $rule }` no tiene `on_pre` ni `on_post`, así que `spiking` no puede usarla
rule-cannot-pretrain = `pretrain` necesita una regla sin etiquetas ni pesos laterales, como `competitive`
rule-is-slow = `{ $rule }` no se separa en productos de una parte de la unidad, otra de la entrada y una función de `w`. Se calcula peso a peso, lo que es muchas veces más lento
rule-may-be-undefined = puede que la fórmula haya dividido entre 0, o tomado la raíz o el logaritmo de un número negativo
rule-has-no-decay = nada en la regla reduce un peso; añade un término como `- u^2 * w`, o `normalize: true`
rule-check-signs = comprueba que el término con `w` reduce el peso y no lo agranda
constant-is-a-key = `{ $name }` ya es una clave de un modelo; elige otro nombre para la constante
trace-tau = `tau` debe ser al menos 1
trace-of-both = una traza pertenece a una unidad o a una entrada, así que su fórmula no puede usar `x` junto con valores de una unidad
trace-of-spikes = en una regla de impulsos, una traza es de `pre_spike` o de `post_spike`
unused-constant = ninguna regla de este modelo tiene esa constante
activation-has-no-slope = `{ $activation }` no tiene pendiente, así que ningún error puede atravesarla; úsala solo en capas que aprenden sin etiquetas

rules-title = Las reglas como fórmulas
heading-rule = regla
heading-formula = fórmula
rule-found = hallada en la partición { $split }

## La orden `rules`

rules-how-to-copy = `hebblab rules NOMBRE` imprime una fórmula como un bloque para copiar en un experimento y cambiarlo.
rules-use-it = Úsala con:
rule-is-no-formula = `{ $name }` no es una fórmula de un solo peso, así que no hay nada que copiar. En una regla propia, `e` es el error que trae `feedback`, y `e * x` es el descenso de gradiente
no-such-rule = ninguna regla incluida se llama `{ $name }`; { $hint }

about-rule-gradient = Cada capa desciende por el error que le trae `feedback`.
about-rule-predictive = Codificación predictiva: las actividades se asientan, y cada capa aprende de su propio error de predicción.
about-rule-equilibrium = Propagación de equilibrio: los pesos siguen la diferencia entre dos estados empujados.
about-rule-forward_forward = Cada capa aprende a activarse más con la etiqueta verdadera que con una falsa.
about-rule-competitive = Solo aprende la unidad más excitada, y las unidades se vuelven prototipos.
about-rule-soft = SoftHebb: la unidad más excitada aprende, y sus rivales cercanas desaprenden.
about-rule-bcm = Un umbral deslizante vuelve selectiva a cada unidad.
about-rule-sanger = Las unidades hallan las componentes principales, en orden.
about-rule-oja = Todas las unidades hallan la primera componente principal.
about-rule-hebb = Los pesos crecen sin límite, y todos se orientan igual.
about-rule-stdp = Un impulso refuerza los pesos de las entradas que dispararon justo antes.
about-rule-triplet = Lo mismo si la neurona también disparó poco antes, y se debilita la entrada que llega tarde.
about-rule-none = El control: los pesos quedan como se sortearon.

## Intervalos

range-needs-ends = un intervalo necesita los números `from` y `to`, con `from` menor que `to`
range-log-needs-positive = un intervalo con `log: true` debe empezar por encima de 0
trials-need-range = `trials` es el presupuesto de un `tune` que tiene un intervalo, como {"`{from: 0, to: 1}`"}
search-of-ranges = la mejor de { $trials } pruebas, { $shape }

## Datos sin etiquetas

no-labels = sin etiquetas
explained-variance = varianza explicada
model-needs-labels = `{ $method }` necesita etiquetas, pero `target` es `none`; usa una red con regla hebbiana, como `hebbnet`, o `spiking`
rule-needs-labels = `{ $rule }` aprende de etiquetas, pero `target` es `none`; usa una regla hebbiana, como `oja` o `competitive`
key-needs-labels = `{ $key }` necesita etiquetas, pero `target` es `none`
is-a-label = parece una etiqueta
about-cloud = Una nube alargada de puntos, sin etiquetas
about-two_patterns = Dos patrones que se solapan, sin etiquetas
about-bars = Imágenes de 8 × 8 píxeles hechas de barras al azar, sin etiquetas
about-patterns = Patrones aleatorios de 16 × 16 bits para recordar, sin etiquetas
about-noisy_patterns = Las filas de `patterns`, con una décima parte de sus bits invertidos

## En Jugar

formula-title = Editar { $key } de { $rule }
formula-none-to-edit = Este modelo no tiene una fórmula que editar. Elige antes una regla hebbiana.
formula-variables = x entrada · w peso · u suma de entradas · y actividad · winner · rank
key-formula = fórmula
key-edit-formula = edita la fórmula de la regla
play-arrows = Cada flecha son los pesos de una unidad.
play-arrow-length = longitud { $length }
play-responses = respuestas { $responses }
play-trace-line = En la línea de puntos, u es igual a { $name }.
play-row-and-activity = Cada fila de prueba va junto a la actividad en la que se asienta.
play-bits-recalled = El { $share } de los bits coincide con la fila de entrenamiento más cercana.
play-fields = Cada dibujo son los pesos de una unidad.

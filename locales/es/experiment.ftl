never-overwrites = { $path } ya existe, y hebblab nunca lo sobrescribe; muévelo o cámbiale el nombre antes

cannot-edit-layout = `data` está escrito de un modo que no se puede editar desde aquí; pon `{ $key }: { $value }` a mano

two-ways-to-split = `{ $first }` y `{ $second }` son dos formas de partir los datos; deja una
not-a-fraction = `{ $key }` debe ser mayor que 0 y menor que 1
one-group = todas las filas son de un mismo grupo, así que no se puede apartar ninguna
all-copies = todas las filas son copias entre sí o comparten grupo con una, así que no se puede apartar ninguna
nothing-left-to-train = cada fila de entrenamiento es copia de una de prueba, así que no queda con qué entrenar
scheme-copies-together = { $scheme }, copias juntas
test-file-empty = el archivo de prueba no tiene ninguna fila con objetivo
too-few-folds = `folds` debe ser al menos 2; para una sola partición, usa `test_fraction`
group-on-both-sides = el grupo `{ $shared }` tiene filas de entrenamiento y de prueba
metric-not-for-task = `{ $key }` no se aplica a esta tarea; elige entre { $names }
no-such-row = no hay una fila de datos { NUMBER($number, useGrouping: "false") } con objetivo; las filas van de 1 a { $last }
row-listed-twice = la fila { NUMBER($number, useGrouping: "false") } aparece dos veces
test-rows-all-or-none = `test_rows` debe incluir algunas filas, y dejar otras para entrenar
small-classes = muy pocas filas (menos de { $needed }) para estar en cada partición: clase { $names }. Estas filas se usan, pero sus puntuaciones son inestables

experiment-empty = el experimento está vacío; `hebblab init` escribe uno para empezar
data-holds-keys = `data` contiene claves: escribe `data: {"{"}source: { $source }{"}"}`
models-not-a-list = `models` debe ser una lista: empieza cada modelo con `- `, como en `- mlp: {"{"}{"}"}`
source-needed = el experimento necesita `data.source`: un archivo, o un nombre de `hebblab list`
models-needed = el experimento necesita `models`, con al menos uno de { $names }

set-needs-value = escribe CLAVE=VALOR, como en seed=3 o models.MLP.mlp.epochs=50
set-no-models = el experimento no tiene lista `models`
set-needs-model-key = nombra también una clave del modelo, como en models.{ $wanted }.mlp.epochs=50
no-such-model = ningún modelo se llama `{ $wanted }`; { $hint }
set-no-keys = no se puede definir `{ $step }`, porque lo que debería contenerlo no tiene claves

at-least-one = `{ $key }` debe ser al menos 1
more-folds-than-rows = { $folds } pliegues necesitan otras tantas filas, pero hay { $units }; reduce `evaluation.folds`
more-folds-than-groups = { $folds } pliegues necesitan otros tantos grupos, pero hay { $units }; reduce `evaluation.folds`
too-many-train-rows = una partición tiene { $train_rows } filas de entrenamiento, así que no puede entrenar con { $size }
scheme-folds = { $folds } pliegues
scheme-held-out = { $share } para prueba
scheme-by-group = { $scheme } por { $group }
name-a-model = indica un modelo: uno de { $names }
    .cli = indica un modelo con --model: uno de { $names }
two-models-one-name = dos modelos se llaman `{ $name }`; da a cada uno su propio `name`, y pon cada valor una sola vez
values-to-try = `{ $key }` necesita una lista de valores que probar, como [1, 2, 5]
settings-go-inside = las opciones de un método van dentro de él
method-needed = este modelo necesita un método: uno de { $names }
one-method = un modelo tiene un solo método, y el de este es `{ $first }`; empieza otro con `- `
already-searched = `{ $key }` no se puede afinar, porque `sweep` o `evolve` ya busca aquí
feature-left-out = `{ $name }` { $reason }, así que no está entre las variables de los datos
feature-is-target = `{ $name }` es el objetivo
feature-listed-twice = `{ $name }` aparece dos veces

## Keys and values of the wrong kind

the-experiment = el experimento
unknown-key = clave desconocida `{ $key }`; { $hint }
key-belongs-under = la clave `{ $key }` no va aquí, sino dentro de `{ $section }`
key-belongs-beside = la clave `{ $key }` no va aquí; va junto a `{ $method }`, no dentro
comma-starts-key = la coma de `{ $owner }: { $first },{ $second }` empieza otra clave, `{ $second }`; escribe las listas entre corchetes, como [{ $first }, { $second }], y los decimales con punto, como { $first }.{ $second }
space-after-colon = pon un espacio tras los dos puntos, como en `{ $key }: { $value }`
unknown-word = { $key } no puede ser `{ $word }`; { $hint }
missing-key = { $key } necesita la clave `{ $missing }`
wanted = { $key } debe ser { $kind }
wanted-not-list = { $key } debe ser { $kind }, no una lista
wanted-not-this = { $key } debe ser { $kind }, no `{ $found }`
wanted-not-text = { $key } debe ser { $kind }, no el texto `{ $found }`; escríbelo sin comillas ni ceros iniciales
wanted-name = un solo nombre
wanted-truth = true o false
wanted-whole = un número entero, 0 o mayor
wanted-number = un número
wanted-character = un solo carácter
wanted-word = una palabra
wanted-one-of = uno de { $names }
wanted-list = una lista, como [1, 2]
wanted-pair = una lista de dos números
wanted-keys = un conjunto de claves con valores
sweep-several = para probar varios valores, ponlos en `sweep` o `tune`
quote-the-name = ponlo entre comillas si lleva puntuación
use-decimal-point = escríbelo con punto decimal
drop-the-commas = escríbelo sin comas
use-brackets = escribe la lista entre corchetes, como en [{ $items }]

## YAML itself

yaml-aliases = sus alias superan el límite de 100 expansiones por cada elemento del archivo
yaml-tabs = sangra con espacios, no con tabuladores
yaml-no-break-spaces = cambia los espacios de no separación por espacios normales
yaml-fences = quita las líneas con ```
yaml-indentation-or-colon = revisa la sangría, y pon entre comillas el texto que contenga `: `
yaml-backslashes = pon entre comillas simples las rutas con barras invertidas
yaml-indentation-or-brackets = revisa la sangría, los corchetes y las llaves
yaml-second-document = un archivo contiene un solo experimento; quita el `---` que empieza otro
yaml-not-finite = un número debe ser finito
yaml-key-twice = la clave `{ $key }` aparece dos veces; deja una
yaml-merge = `<<` necesita claves con valores, como en `<<: *ancla`
wrong-indentation = sangría incorrecta: para quedar bajo `{ $section }`, la línea de `{ $key }` necesita { $spaces } espacios al principio, y tiene { $now }
wrong-indentation-at-top = sangría incorrecta: `{ $key }` va al principio de su línea

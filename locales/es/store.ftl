no-data-directory = no hay carpeta de datos; define { $home_variable }
differs-in-value = { $key }: { $value }, no { $own }
differs-has = tiene { $value }
differs-lacks = le falta { $value }
differs-no-key = sin { $key }
differs-data-file = el archivo de datos cambió

not-a-model-left-alone = { $path } existe y no es un modelo, así que no se toca; elige otro nombre
model-unreadable = está incompleto, o no es un modelo guardado por `hebblab train` ({ $cause })
foreign-safetensors = es un archivo safetensors, pero no un modelo guardado por `hebblab train`
model-format-too-new = tiene el formato { $format }, y este hebblab lee hasta el { $newest }; actualiza hebblab
model-damaged = el modelo está dañado
model-checksum = su contenido no coincide con su suma de comprobación; cópialo o entrénalo de nuevo
model-impossible = sus entradas y clases son imposibles

folder-not-a-run = { $folder } ya contiene `{ $name }`, que no es de una ejecución; elige otra carpeta
edits-set-aside = { $count ->
        [one] Un archivo que puede tener cambios tuyos pasó a llamarse { $names }.
       *[other] Los archivos que pueden tener cambios tuyos pasaron a llamarse { $names }.
    }
folder-other-experiment = { $folder } contiene los resultados de otro experimento ({ $difference }); elige otra carpeta
seed-differs = su semilla es distinta
data-differs = sus datos son distintos
settings-differ = sus opciones son distintas
settings-differ-in = sus opciones son distintas, como en { $example }
splits-differ = sus filas se reparten de otra manera
entry-differs = la entrada `{ $name }` no da sus resultados guardados: { $cause }
data-or-reading-differs = sus datos son distintos, o hebblab { $version } los leía de otra manera
file-damaged = { $path } está dañado ({ $cause })
not-a-saved-run = { $folder } no es una ejecución guardada: no tiene { $header_file }
run-format-too-new = { $path } tiene el formato { $format }, y este hebblab lee hasta el { $newest }; actualiza hebblab
counts-impossible = sus recuentos son imposibles
fit-not-of-run = no pertenece a esta ejecución
shard-other-experiment = { $folder } no es un fragmento del mismo experimento que { $first }: { $difference }
shard-twice = el fragmento { $shard } aparece dos veces, en { $other } y en { $folder }
split-twice = la partición { $split } de `{ $name }` aparece dos veces, en { $other } y en { $folder }; usa fragmentos de un mismo total, una vez cada uno
shard-unfinished = el fragmento { $shard } de { $folder } está sin terminar
shard-missing = falta el fragmento { $shard }
shards-short = { $shards }; ejecuta cada uno hasta el final
    .cli = { $shards }; ejecuta cada uno hasta el final con --shard y --out
data-changed = los datos cambiaron desde esta ejecución
data-or-reading-changed = los datos cambiaron desde esta ejecución, o hebblab { $version } los leía de otra manera
old-defaults-kept = { $folder } se empezó con hebblab { $version }, así que conserva los valores por defecto de esa versión ({ $keys }). Elige una carpeta nueva para usar los actuales.
mixed-versions = los ajustes de esta ejecución vienen de más de una versión de hebblab: { $versions }

# `--help`, whose English is in the doc comments of src/cli/. An entry is a command, and each of its
# attributes an argument.

help-hebblab = Mira cómo aprende una misma red con muchas reglas, de la retropropagación a Hebb, y compáralas con justicia
    .ascii = Dibuja solo con caracteres ASCII
help-run = Ejecuta un experimento sin pantalla, e imprime su informe
    .out = Guarda aquí cada ajuste al terminar, y luego las tablas y figuras; repetir el comando reanuda
    .shard = Ejecuta solo la parte I de N de los ajustes
help-check = Valida un experimento y muestra sus ajustes, formas y memoria; solo entrena las soluciones de una lección
help-inspect = Muestra cómo se lee un archivo de datos
    .data = Un archivo de datos, una carpeta de imágenes, un archivo de experimento o un nombre de `hebblab list`
    .format = Cómo imprimir las columnas
help-init = Escribe un archivo de experimento comentado para empezar
    .student = Copia una lección sin sus soluciones
    .from = Un archivo de datos para el que escribir un experimento, un experimento incluido que copiar o el nombre de un archivo nuevo
help-list = Lista los experimentos y conjuntos de datos incluidos
help-train = Ajusta un modelo con todas las filas y lo guarda
    .model = El nombre del modelo en la tabla de resultados; hace falta si hay varios
    .out = Dónde guardarlo, como safetensors
help-predict = Aplica un modelo guardado a datos nuevos
    .model = Un archivo guardado por `hebblab train`
    .data = Un archivo de datos, una imagen o una carpeta de imágenes; las columnas se emparejan por nombre
    .format = Cómo imprimir las predicciones
    .uncertain = Imprime solo las N filas que más necesitan revisión humana, primero las más inciertas
    .scores = Imprime todas las puntuaciones frente a las etiquetas del archivo, en vez de las predicciones
    .fill_missing = Trata las columnas ausentes como celdas vacías, y las cuenta
    .set = Fija cómo se lee el archivo, como en data.sheet=2 o data.transpose=true; se puede repetir
    .layer = Escribe las actividades de esta capa oculta, contada desde 1, como un array de NumPy
    .out = El archivo .npy para --layer
help-rules = Lista las reglas de aprendizaje incluidas, o imprime una para copiarla y cambiarla
    .name = La regla que se imprime
help-splits = Imprime como CSV las filas de entrenamiento y de prueba de cada partición, para otro programa
help-grade = Ejecuta los archivos de los estudiantes contra las metas de una lección, e imprime una fila CSV por archivo
    .lesson = La lección original: un archivo, o un nombre de `hebblab list`
    .files = Los archivos de experimento de los estudiantes
    .seconds = Abandona un archivo tras estos segundos
    .alone = Califica un archivo en este proceso, e imprime el resultado como JSON
help-report = Vuelve a imprimir ejecuciones guardadas, y une los fragmentos de un experimento
    .folders = Carpetas escritas por `run --out`, o por el explorador
    .out = Guarda además aquí la ejecución unida, con sus tablas y figuras
help-schema = Imprime el JSON Schema del archivo de experimento
help-completions = Imprime el script de autocompletado de un shell
    .shell = El shell
help-help = Imprime esta ayuda, o la de un comando

# Arguments that several commands have.
help-shared =
    .experiment = Un archivo de experimento, un archivo de datos o un nombre de `hebblab list`
    .format = Cómo imprimir el informe
    .target = La columna que predecir: un nombre, o un número desde 1 [por defecto: la última]
    .ignore = Una columna que omitir; se puede repetir
    .task = Qué predecir [por defecto: se deduce del objetivo]
    .group = Una columna, como un id de paciente, cuyos valores iguales quedan en un solo lado de cada partición
    .dataset = Toma solo este conjunto de datos de un estudio, como un experimento aparte
    .set = Cambia una clave del experimento, como en seed=3 o models.MLP.mlp.epochs=50; se puede repetir
    .threads = Hilos de trabajo [por defecto: uno por núcleo]
    .lang = El idioma de los mensajes y de los informes guardados
    .help = Imprime la ayuda
    .version = Imprime la versión

# Headings and the names of values, with a hyphen for each space or `=`.
help-words =
    .Usage = Uso
    .Commands = Comandos
    .Arguments = Argumentos
    .Options = Opciones
    .default = por defecto
    .possible-values = valores posibles
    .COMMAND = COMANDO
    .OPTIONS = OPCIONES
    .COLUMN = COLUMNA
    .DATA = DATOS
    .DATA-or-NAME = DATOS o NOMBRE
    .DIR = CARPETA
    .EXPERIMENT = EXPERIMENTO
    .EXPERIMENT-or-DATA = EXPERIMENTO o DATOS
    .FILE = ARCHIVO
    .FILES = ARCHIVOS
    .LESSON = LECCIÓN
    .SECONDS = SEGUNDOS
    .FORMAT = FORMATO
    .KEY-VALUE = CLAVE=VALOR
    .LANG = IDIOMA
    .MODEL = MODELO
    .NAME = NOMBRE
    .TASK = TAREA

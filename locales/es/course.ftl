## The built-in experiments and lessons, whose English is in `configs/`

course-lesson-neuron = Una neurona
    .description = Una neurona pondera sus entradas, suma un sesgo y traza una recta.
    .step-1 = Los puntos son filas de datos, de dos clases. Una neurona multiplica cada entrada por un peso y los suma. Esta es h1.1, en el centro; su fórmula, abajo, cambia mientras aprende.
    .step-2 = El último número de la fórmula es el sesgo: desplaza la recta que los pesos giran. Pulsa Tab para ampliar la neurona y ver su curva de activación, y Esc para volver.
    .step-3 = Ninguna recta separa un anillo de su centro, pero varias pueden cercarlo. Dale más neuronas a la red: «ocultas» las cuenta.
    .hint-3 = Pulsa → hasta el número que sigue a «ocultas», y luego ↑.

course-lesson-hebb = La regla de Hebb en cinco filas
    .description = Las neuronas que se activan juntas se conectan, fila a fila.
    .step-1 = Aquí cada celda de una rejilla es una neurona. Aún no sabe nada: pulsa . cinco veces. Una fila activa a la vez su celda y su clase, y el peso entre ambas crece en 1. Nada revisa los errores.
    .step-2 = Ahora aprendió 100 filas, una vez cada una. Las celdas son demasiado grandes para seguir la curva. Achícalas, sin que queden vacías.
    .hint-2 = El lado de una celda es 1/s. Pulsa ↑ sobre `s`.

course-lesson-xor = XOR necesita una capa oculta
    .description = Ninguna recta separa XOR, pero una capa oculta sí. Pulsa 2 para ver los mapas.
    .step-1 = En XOR, las esquinas opuestas comparten clase. Sin capa oculta, una red traza una sola recta y acierta como al azar. Con una, encuentra las cuatro esquinas.
    .step-2 = Cada unidad oculta responde a un lado de una recta. Pulsa Tab, elige una y silénciala con Intro para ver qué pierde la respuesta.
    .step-3 = Ocho unidades son más de las que XOR necesita. ¿Cuántas bastan?
    .hint-3 = Pulsa /, luego la letra de «ocultas» en B, y luego ↓.

course-lesson-activations = Las activaciones curvan la frontera
    .description = Con identity, cualquier número de capas se reduce a una recta. Pulsa 2 para ver cómo la curva cada activación.
    .step-1 = Una suma de sumas sigue siendo una suma: con `identity`, hasta dos capas ocultas trazan una recta. Cualquier otra activación deja que la frontera se curve.
    .step-2 = Pulsa Tab para ver la curva de una unidad, y m para pasar a otra activación. `relu` calla a un lado de su recta, y `tanh` se aplana a ambos.

course-lesson-learning-rate = Muy lento, adecuado, muy rápido
    .description = Una tasa de aprendizaje diminuta apenas avanza, y una grande se pasa en cada paso. Pulsa y para una escala logarítmica.
    .step-1 = La pérdida mide cuánto fallan las respuestas, y cada paso mueve los pesos para bajarla. A apenas avanza, B aprende y C se pasa en cada paso.
    .step-2 = Pulsa . para avanzar lote a lote. El error vuelve desde las salidas, y cada peso se mueve la tasa de aprendizaje por su gradiente, en sentido contrario.
    .step-3 = Esta tasa es demasiado pequeña para terminar a tiempo. Busca una mejor.
    .hint-3 = Pulsa /, luego la letra de «tasa», y luego ↑ varias veces.

course-lesson-overfitting = Sobreajuste
    .description = Una red grande, con pocas filas ruidosas, aprende el ruido y empeora con filas nuevas.
    .step-1 = La línea punteada es la pérdida en las filas de entrenamiento, y sigue bajando. La continua, en filas que la red nunca vio, vuelve a subir. Pulsa s para exportar la figura.
    .step-2 = La frontera se retuerce en torno a filas sueltas, y está segura donde se equivoca. Detenla antes de que aprenda el ruido.
    .hint-2 = Baja «épocas», o haz la red más pequeña.

course-lesson-init = Dónde empiezan los pesos
    .description = Con ceros nunca aprende, y en una red ReLU profunda He arranca antes que Xavier. Con Xavier, la señal pierde casi un tercio en cada capa.
    .step-1 = Los pesos deben empezar en algún valor. Si todos son cero, el error no encuentra por dónde volver, y A nunca avanza. C empieza con pesos mayores que B, y su pérdida baja antes.
    .step-2 = El panel inferior sigue una fila por las capas; Tab y z lo amplían. Pulsa → para ver B y luego C, y compara el tamaño de los valores en las últimas capas.

course-lesson-vanishing = Gradientes que se desvanecen
    .description = Cada capa sigmoide reduce el gradiente al menos a un cuarto. Pulsa 3 y compara los gradientes de la primera y la última capa.
    .step-1 = Lee la columna del gradiente hacia arriba: cada capa sigmoide encoge el error que vuelve. Pulsa → para comparar con `relu`.
    .step-2 = Haz que estas capas sigmoides aprendan.
    .hint-2 = El optimizador `adam` amplía los gradientes pequeños. Dale una tasa de 0.01.

course-lesson-grid-size = Tamaño de rejilla y cobertura
    .description = Una rejilla más fina se ajusta mejor a sus filas y sabe menos entre ellas. Pulsa 2 para ver las celdas vacías.
    .step-1 = Una rejilla más fina sigue mejor las filas de entrenamiento, y deja más celdas vacías. Una fila de prueba en una celda vacía no recibe respuesta. La cobertura es la parte que sí.
    .step-2 = Conserva esta rejilla fina y, aun así, responde a todas las filas.
    .hint-2 = «vacía» dice qué responde una celda vacía.

course-lesson-dimensions = La maldición de la dimensión
    .description = Cada variable inútil multiplica las celdas, hasta que ninguna fila de prueba encuentra una ocupada. A muchas rejillas pequeñas no les importa.
    .step-1 = Solo dos de estas variables importan. Cada una de más multiplica las celdas: lee la columna de cobertura hacia abajo. D usa muchas rejillas, cada una sobre pocas variables.
    .step-2 = Recupera la cobertura de B, y mira cuánto detalle cuesta.
    .hint-2 = Las celdas grandes se llenan antes: baja la `s` de B.

course-lesson-lookup = Teorema 1: una memoria perfecta
    .description = Ninguna función tiene menor error de entrenamiento que lookup. Compara la columna de entrenamiento con la de prueba.
    .step-1 = `lookup` tiene una neurona por cada entrada distinta, y da su clase más común. Por eso ningún modelo la supera en la columna de entrenamiento.
    .step-2 = Aun así se equivoca, pues pingüinos de distintas especies comparten isla, sexo y año. Ninguna memoria puede distinguir esas filas.

course-lesson-grey-levels = Los niveles de gris
    .description = Entrenada con los niveles pares, lookup no sabe nada de los impares. Una celda deja que los vecinos compartan lo que aprenden.
    .step-1 = Ambos modelos aprendieron a la perfección los grises pares, y se prueban con los impares. A nunca los ha visto, así que no da ninguna respuesta.
    .step-2 = Cada celda de B abarca muchos niveles, y lo que enseña uno sirve a sus vecinos. Eso es generalizar.

course-lesson-shrinking-cells = Teorema 2: celdas que se achican
    .description = Con un millón de filas y sin solapamiento, el error tiende a 0 al achicar las celdas. Solo pueden fallar las que cruzan la frontera.
    .step-1 = Con un millón de filas, hasta las celdas pequeñas se llenan. Solo puede fallar una celda que toque ambos brazos de la espiral, y el error tiende a 0 al achicarlas.

course-lesson-one-pass = Una pasada
    .description = La regla de Hebb aprende todo lo que puede tras ver cada fila una vez. Pulsa t para poner filas o segundos en el eje x, y mira también el tiempo de ajuste.
    .step-1 = A ve cada dígito una vez, y termina. El descenso de gradiente da pasos pequeños: B tuvo una pasada, y C cincuenta. Pulsa t para compararlos por filas vistas o por segundos.

course-lesson-forgetting = El olvido
    .description = Los dígitos llegan de dos en dos y no vuelven. El MLP olvida los primeros si no los repasa; la red hebbiana conserva las sumas de todo lo que ha visto.
    .step-1 = Los dígitos llegan en cinco etapas. Cada línea de la tabla prueba a A tras una etapa, con los dígitos vistos. Corrige sus errores con los dos últimos, y así borra el resto.
    .step-2 = Cada fila de la matriz es un dígito real, y cada columna, una respuesta. A lo toma casi todo por los últimos dígitos que vio.
    .step-3 = B es el mismo MLP con una defensa justa: guarda 10 filas viejas y las repasa entre las nuevas. ¿Cuántas necesita?
    .hint-3 = Pulsa /, elige «repaso» y súbelo con ↑.
    .step-4 = C no repasa nada. Sus filtros aprenden solo de la primera etapa, y su última capa acumula sumas de todo lo que ve, con las que resuelve un sistema de ecuaciones. Las sumas no dependen del orden de los dígitos, pero ninguna neurona real podría dar ese último paso.

course-lesson-rules = Qué aprende cada regla
    .description = Pulsa 3, y luego ← y →. Hebb y Oja orientan igual todos los filtros, Sanger halla componentes en orden y la competencia da a cada filtro su propio borde.
    .step-1 = Estos filtros aprenden de parches de imágenes, sin etiquetas. Los de A quedan como se sortearon. Pulsa → para ver la regla de Hebb y la de Oja: todos se orientan igual.
    .step-2 = Sigue con →. Con la regla de Sanger, cada filtro toma lo que dejaron los anteriores. Cuando compiten por cada parche, encuentran sus propios bordes y esquinas.
    .step-3 = Unos filtros todos iguales le dicen poco a la lectura. Los aleatorios lo hacen sorprendentemente bien, y por eso una comparación justa los incluye.

course-lesson-features = Rasgos hechos de rasgos
    .description = Pulsa 3, y luego ↓. La primera capa responde a bordes, la segunda a formas hechas de bordes y la tercera a partes de prendas. A ninguna llegó una etiqueta.
    .step-1 = La primera capa ve píxeles, y encuentra bordes. Pulsa ↓: la segunda solo ve los mapas de la primera, y cada dibujo es el parche que más excita a una unidad.
    .step-2 = Pulsa ↓ otra vez, luego Intro y las flechas. Una unidad de la tercera capa ve casi toda una prenda, y sus mejores parches se parecen, aunque nunca recibió una etiqueta.
    .step-3 = Ambos modelos responden con la media de clase más cercana, así que la diferencia se debe a los rasgos. `hebblab clothes` los compara con una red entrenada por retropropagación.

course-iris = Iris
    .description = El descenso de gradiente frente a la regla de Hebb, con dos medidas del pétalo.

course-playground = Para jugar
    .description = Gira un control y ambos modelos vuelven a empezar. Ctrl-S guarda lo que hiciste.

course-ladder = La escalera
    .description = Una sola red, de la retropropagación a Hebb. Solo cambia la regla; pulsa n para ver qué necesita cada modelo y a qué renuncia cada peldaño.

course-clothes = Ropa
    .description = Los filtros hebbianos surgen del ruido sin etiquetas ni señal de error; pulsa 3 para verlos. A su lado: los mismos filtros al azar, una CNN y un MLP.

course-paper = La tabla 1 del artículo
    .description = El protocolo del artículo, puntuado con indulgencia y con rigor. La exactitud indulgente da por buenos los empates y las celdas vacías.

course-paper-evolution = La búsqueda de arquitecturas del artículo
    .description = Las arquitecturas evolucionan desde una capa de 10 unidades. La aptitud se mide en filas de validación, nunca de prueba.

course-hebbian-family = La familia hebbiana
    .description = Cuatro representaciones y cinco reglas, con los vinos. La representación importa mucho más que la regla.

course-tuning = Afinar sin hacer trampa
    .description = Cada ajuste elige sus valores con filas de validación. A diferencia del mejor de un barrido, estas puntuaciones son estimaciones justas.

course-learning-curve = ¿Cuántas filas hacen falta?
    .description = La exactitud de prueba frente al número de filas de entrenamiento, con los dígitos.

course-cell-types = Tipos celulares por ARN de célula única
    .description = Diez tipos de célula sanguínea, según la expresión de 765 genes.

course-tumour-triage = Triaje de tumores
    .description = Benigno o maligno, según 30 medidas de núcleos celulares.

course-tumour-images = Imágenes de tumores (sintéticas)
    .description = Dos redes convolucionales y un MLP de 33.6 millones de parámetros, con imágenes dibujadas de 256 × 256. No son tejido real, y las puntuaciones no dicen nada sobre él.

course-drug-response = Respuesta a fármacos como regresión
    .description = La actividad de 163 compuestos según sus descriptores moleculares. Los datos miden actividad sobre un receptor, en lugar del IC50 de líneas celulares.

course-study = Entre conjuntos de datos
    .description = Un solo conjunto de datos puede favorecer a cualquier método, así que cada uno ordena los modelos, y se comparan los puestos.

course-spikes = Impulsos
    .description = Neuronas de impulsos aprenden prendas solo del momento de cada impulso. Mira cómo toman forma los pesos de cada neurona.

course-lesson-few-labels = Aprender con pocas etiquetas
    .description = Las capas hebbianas aprenden de todas las imágenes, incluso de las que nadie ha etiquetado.
    .step-1 = Etiquetar cuesta tiempo, así que aquí casi todas las etiquetas están ocultas. La retropropagación solo aprende de los 20, 50 o 200 dígitos que conservan la suya. Los filtros hebbianos aprenden de las 1198 imágenes de entrenamiento, y solo la última capa necesita etiquetas.
    .step-2 = Pregunta siempre a qué se debe una ventaja. La red sin entrenar conserva sus filtros al azar, y con dígitos tan pequeños lo hace igual de bien. La ventaja sobre la retropropagación se debe a ajustar solo la última capa, y no a la regla de Hebb. Con fotografías, los filtros aprendidos sí ayudan.

course-lesson-oja = Hebb crece, Oja gira
    .description = Una neurona mira una nube de puntos sin etiquetas. Sus dos pesos se dibujan como una flecha.
    .step-1 = La flecha son los dos pesos de una neurona, w. Para cada punto x, su salida u dice cuánto avanza el punto a lo largo de la flecha. La regla de Hebb suma u * x a los pesos. Pulsa . varias veces para aprender punto a punto, y luego p para seguir.
    .step-2 = Las dos flechas giran hacia la dirección en la que la nube es más larga, su primera componente principal. La de Hebb no deja de crecer. La regla de Oja, u * (x - u * w), quita un poco en cada paso, y su flecha se queda en una longitud de 1.
    .step-3 = Una regla es solo una fórmula, y puedes cambiarla. Pulsa f para editar la de Oja, y prueba u * (x - 4 * u * w). ¿Sabes de antemano cuánto medirá la flecha?

course-lesson-found-rule = Una regla que se encuentra
    .description = Una búsqueda elige los cuatro números de una regla de aprendizaje, y llega a una que encuentra la primera componente principal.
    .step-1 = La regla de A es a * x * u + b * u^2 * w + c * x + d * u, y nadie ha elegido sus cuatro números. Una búsqueda prueba reglas, conserva aquellas cuya neurona explica más varianza de unas filas de entrenamiento apartadas, y prueba luego otras parecidas.
    .step-2 = La ganadora puntúa como la regla de Oja, que es la misma fórmula con a = 1 y b = -1. Su a es positiva, así que la búsqueda ha encontrado el término de Hebb. La puntuación ignora la longitud de la flecha, y por eso los otros tres números quedan poco fijados.

course-lesson-bcm = Un umbral que se desliza
    .description = Con la regla BCM, una neurona que ve dos patrones parecidos acaba respondiendo solo a uno.
    .step-1 = La neurona solo ve dos patrones. Con la regla BCM, una respuesta por encima del umbral theta refuerza los pesos, y una por debajo los debilita. El umbral se desliza: es la media reciente del cuadrado de la respuesta.
    .step-2 = Las respuestas de A acaban en 0 y 2, con theta cerca de 2, así que ha elegido un patrón. B, con la regla de Oja, responde igual a los dos. Sube `memory_rows` a 500, y el umbral llega tan tarde que las respuestas oscilan.

course-lesson-bars = Las barras de Földiák
    .description = Cada imagen son unas barras superpuestas. Unidades que se inhiben entre sí encuentran las 16 barras, sin etiquetas.
    .step-1 = Cada una de las 16 barras, 8 horizontales y 8 verticales, aparece en una imagen de cada ocho. Casi todas las imágenes tienen varias barras a la vez, y ninguna tiene etiqueta.
    .step-2 = Cada dibujo son los pesos de una unidad. La unidad que se activa acerca sus pesos a la imagen. En A, dos unidades que se activan juntas aprenden además a inhibirse, y cada una debe buscar su propia barra. En B, todas aprenden la misma mancha.

course-lesson-hopfield = La memoria de Hopfield
    .description = La regla de Hebb guarda patrones enteros en los pesos entre 256 unidades, y un patrón dañado vuelve al que se guardó.
    .step-1 = Cada unidad es un píxel, y está unida a todas las demás. La red ve 26 patrones una vez, y refuerza el peso entre dos píxeles que coinciden. En cada par de dibujos, el izquierdo es un patrón con la décima parte de sus píxeles invertidos, y el derecho es lo que la red recuerda.
    .step-2 = Una memoria de 256 unidades guarda unos 35 patrones. Esta ha recibido ahora 51, que interfieren entre sí, y el recuerdo falla incluso para los primeros.

course-lesson-drift = Un mundo que cambia
    .description = Cada fila se responde antes de aprenderla, mientras la frontera entre las clases gira despacio.
    .step-1 = Las filas llegan una a una, y cada una es una prueba antes de ser una lección. La frontera entre las clases no deja de girar. B corrige sus últimos errores, y la sigue. A pesa las filas viejas casi como las nuevas, y se queda atrás.
    .step-2 = Olvidar es útil cuando el mundo cambia. Dale a A una memoria que se borre antes.
    .hint-2 = Pulsa /, elige «memoria» y bájala con ↓.

course-lesson-feedback = ¿Podría un cerebro retropropagar?
    .description = Una misma red aprende la espiral con cuatro reglas, que piden cada vez menos a una neurona.
    .step-1 = La retropropagación devuelve cada error por los mismos pesos que llevaron la señal, algo que ninguna neurona conocida puede hacer. B devuelve los errores por pesos fijos al azar, y aun así aprende. D muestra lo que queda cuando las capas ocultas no aprenden.
    .step-2 = C no tiene un paso hacia atrás aparte. Sus actividades se asientan hacia la respuesta correcta, y cada peso aprende luego de sus dos extremos. Pulsa n para ver qué necesita cada modelo, y ejecuta después `hebblab ladder` para comparar todas las reglas con imágenes.

course-lesson-timing = Antes o después
    .description = Una sinapsis crece si su entrada dispara justo antes que su neurona, y mengua si dispara justo después.
    .step-1 = Las neuronas reales hablan con impulsos, y la regla de Hebb pasa a ser cuestión de tiempo. La ventana muestra qué le hace un par de impulsos a una sinapsis. Una entrada que dispara justo antes que la neurona pudo causar su impulso, y su peso crece. Si dispara justo después, mengua.
    .step-2 = La ventana se mide aplicando la regla a pares de impulsos. Pulsa /, elige `window` y bájala, para que solo cuenten los impulsos muy cercanos.
    .step-3 = Pulsa . para mostrar una fila a la red. Las líneas de abajo dicen qué entradas dispararon justo antes que la neurona, y cómo cambiaron sus pesos.

course-lesson-spiking-digits = Los impulsos encuentran dígitos
    .description = Neuronas que se inhiben entre sí y aprenden del momento de los impulsos acaban prefiriendo cada una un tipo de dígito.
    .step-1 = Cada píxel dispara más a menudo cuanto más claro es. La primera neurona que dispara silencia a las demás, y refuerza las entradas que dispararon justo antes. Mira cómo los pesos de cada neurona se vuelven un dígito, aunque ninguna etiqueta les llega.
    .step-2 = Las etiquetas solo se usan al final, para ver qué dígito prefiere cada neurona. Más neuronas guardan más maneras de escribir cada dígito. ¿Cuántas necesita A?
    .hint-2 = Pulsa /, elige «neuronas» y súbelas con ↑.

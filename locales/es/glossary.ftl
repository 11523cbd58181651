# Each `term-x` has a `meaning-x` of one sentence. The glossary lists the terms that English has.

term-accuracy = exactitud
meaning-accuracy = La proporción de filas cuya clase acierta el modelo.

term-activation = activación
meaning-activation = La función, como ReLU o tanh, que convierte la suma ponderada de una unidad en su salida y permite a la red curvar sus fronteras.

term-backpropagation = retropropagación
meaning-backpropagation = Pasar el error hacia atrás por las capas, para hallar cómo debe cambiar cada peso para reducirlo.

term-balanced = exactitud equilibrada
meaning-balanced = La media de las sensibilidades de las clases, de modo que una clase rara cuenta tanto como una común.

term-baseline = modelo de referencia
meaning-baseline = Un modelo muy simple, como responder siempre la clase más común, al que un modelo útil debe superar.

term-batch = lote
meaning-batch = Las filas que una red mira juntas antes de cambiar sus pesos una vez.

term-bias = sesgo
meaning-bias = Un número aprendido que una unidad añade a su suma ponderada, y que desplaza el punto en que responde.

term-calibration = calibración
meaning-calibration = Corregir las probabilidades de un modelo con filas apartadas de su entrenamiento, para que cerca del 80% de las filas a las que da un 80% de una clase sean de ella.

term-cell = celda
meaning-cell = Una casilla de una rejilla sobre las entradas, con una neurona que se activa con cada fila que cae dentro.

term-class = clase
meaning-class = Una de las categorías entre las que elige un modelo, como una especie.

term-class-weight = peso de clase
meaning-class-weight = Cuánto cuenta cada fila de una clase al entrenar; con pesos equilibrados, una clase rara cuenta en total tanto como una común.

term-cnn = CNN
meaning-cnn = Una red convolucional, que desliza filtros pequeños sobre una imagen y los aprende por retropropagación.

term-confidence = confianza
meaning-confidence = La probabilidad que un modelo da a la clase que responde.

term-confusion = matriz de confusión
meaning-confusion = Una tabla que cuenta, para cada clase real, cuántas veces se respondió cada clase.

term-coverage = cobertura
meaning-coverage = La proporción de filas que caen en una celda a la que llegó alguna fila de entrenamiento.

term-critical-difference = diferencia crítica
meaning-critical-difference = La distancia entre los rangos medios de dos modelos en un estudio a partir de la cual el azar es una causa improbable.

term-dead = unidad muerta
meaning-dead = Una unidad cuya salida nunca pasa de cero en las filas examinadas, así que transmite poco o nada y apenas aprende.

term-decision-tree = árbol de decisión
meaning-decision-tree = Un modelo que pregunta por una variable cada vez, según la respuesta anterior, hasta llegar a una hoja.

term-delta-rule = regla delta
meaning-delta-rule = Cambiar cada peso en proporción a su entrada por el error de su salida.

term-diverged = divergió
meaning-diverged = El entrenamiento se desbocó, con la pérdida o los pesos creciendo sin límite, a menudo por una tasa de aprendizaje demasiado alta.

term-epoch = época
meaning-epoch = Una pasada por todas las filas de entrenamiento.

term-error-signal = señal de error
meaning-error-signal = La diferencia entre la respuesta correcta y la del modelo, cuando se usa para cambiar los pesos.

term-feature = variable
meaning-feature = Un valor a partir del cual responde un modelo: una columna de los datos, o un rasgo que una capa calcula con ellas.

term-filter = filtro
meaning-filter = Un pequeño conjunto de pesos que se desliza sobre una imagen y responde donde aparece su patrón.

term-fit = ajuste
meaning-fit = Un entrenamiento de un modelo en una partición.

term-fold = pliegue
meaning-fold = Una de varias partes de las filas, cada una de las cuales sirve de prueba por turno mientras las demás entrenan.

term-forgetting = olvido
meaning-forgetting = La exactitud que un modelo pierde en las clases anteriores mientras aprende las siguientes.

term-forest = bosque
meaning-forest = Un bosque aleatorio: la media de muchos árboles de decisión, cada uno crecido con filas sorteadas y con variables sorteadas en cada pregunta.

term-gradient = gradiente
meaning-gradient = Cuánto cambia la pérdida con cada peso, lo que indica al entrenamiento hacia dónde moverlo.

term-grid = rejilla
meaning-grid = Una división del espacio de las entradas en celdas, que son más pequeñas cuanto mayor es `s`.

term-group = grupo
meaning-group = Filas que van juntas, como las de un paciente, y por eso quedan en el mismo lado de cada partición.

term-hebb = regla de Hebb
meaning-hebb = El peso entre dos neuronas crece cuando se activan a la vez.

term-hidden = capa oculta
meaning-hidden = Una capa entre las entradas y las salidas, que construye rasgos para la siguiente.

term-impurity = impureza
meaning-impurity = Lo mezcladas que están las clases, o lo dispersos que están los valores, en unas filas; cada pregunta de un árbol se elige para reducirla.

term-interval = intervalo
meaning-interval = El rango de diferencias reales entre dos modelos compatible con los resultados, según un método pensado para contener la verdad 95 de cada 100 veces.

term-knn = k-NN
meaning-knn = Un modelo que guarda las filas de entrenamiento y responde como las k más cercanas.

term-label = etiqueta
meaning-label = La respuesta correcta de una fila.

term-layer = capa
meaning-layer = Un conjunto de unidades que reciben las mismas entradas y pasan juntas sus salidas.

term-leaf = hoja
meaning-leaf = Un extremo de un árbol de decisión, que responde con las proporciones de las clases o la media de las filas que llegaron a él al entrenar.

term-leak = fuga
meaning-leak = Información sobre las respuestas de prueba que llega al entrenamiento, y da puntuaciones mejores que con datos nuevos.

term-learning-rate = tasa de aprendizaje
meaning-learning-rate = El número que fija el tamaño de cada cambio de los pesos.

term-lenient = exactitud laxa
meaning-lenient = La exactitud que da por buena una fila si su clase empata en la salida mayor, de modo que hasta una celda vacía cuenta como acierto.

term-log-loss = pérdida log
meaning-log-loss = La media de menos el logaritmo de la probabilidad dada a la clase real: menor es mejor, y equivocarse con confianza es lo que más cuesta.

term-loss = pérdida
meaning-loss = Un número que mide cuánto yerran las salidas de un modelo, y que el entrenamiento por gradiente intenta reducir.

term-macro-f1 = F1 macro
meaning-macro-f1 = La media, entre las clases, de una puntuación que solo es alta si lo son la precisión y la sensibilidad.

term-mae = MAE
meaning-mae = El tamaño medio de los errores de una regresión, en las unidades del objetivo.

term-mcells = m-celdas
meaning-mcells = Una red hebbiana con una neurona por cada celda de una rejilla, que aprende qué clase va con cada celda.

term-mean-rank = rango medio
meaning-mean-rank = El puesto de un modelo en cada conjunto de datos de un estudio, con 1 para el mejor, promediado entre los conjuntos.

term-mlp = MLP
meaning-mlp = Un perceptrón multicapa: capas de unidades, cada una unida a toda la capa anterior, que suele entrenarse por retropropagación.

term-noise = ruido
meaning-noise = Variación aleatoria en los datos, que ningún modelo puede predecir.

term-norm = norma
meaning-norm = El tamaño global de un conjunto de números, como los pesos de una capa: la raíz cuadrada de la suma de sus cuadrados.

term-overfitting = sobreajuste
meaning-overfitting = Aprender las casualidades de las filas de entrenamiento, de modo que el modelo va bien con ellas y peor con filas nuevas.

term-p = p
meaning-p = Con qué frecuencia aparecería por azar una diferencia al menos así de grande si los dos modelos fueran igual de buenos.

term-parameters = parámetros
meaning-parameters = Los números que un modelo aprende o guarda, como sus pesos y sesgos.

term-pass = pasada
meaning-pass = Un recorrido por todas las filas de entrenamiento.

term-patch = parche
meaning-patch = La pequeña parte de una imagen que una unidad ve cada vez.

term-permutation-importance = importancia por permutación
meaning-permutation-importance = Cuánto empeora un modelo al barajar una variable entre las filas de prueba, lo que muestra cuánto depende de ella.

term-pooling = agrupación (pool)
meaning-pooling = Reducir el mapa de un filtro dejando un solo valor, como el máximo o la media, por cada región pequeña.

term-precision = precisión
meaning-precision = De las filas que un modelo asigna a una clase, la proporción que de verdad es de ella.

term-component = componente principal
meaning-component = Una dirección en la que más varían las filas, perpendicular a las componentes anteriores.

term-replay = repaso
meaning-replay = Guardar unas pocas filas de etapas anteriores y volver a aprenderlas entre las nuevas, para olvidar menos.

term-roc-curve = curva ROC
meaning-roc-curve = La sensibilidad frente a la proporción de falsas alarmas al mover el umbral; el área bajo ella es el AUC ROC.

term-r2 = R²
meaning-r2 = Cuánta variación del objetivo explica una regresión: 1 es perfecto, 0 no mejora a la media, y menos de 0 es peor.

term-read-out = lectura
meaning-read-out = La última capa, que aprende de las etiquetas a convertir los rasgos en una respuesta.

term-recall = sensibilidad
meaning-recall = De las filas que de verdad son de una clase, la proporción que el modelo encuentra.

term-regression = regresión
meaning-regression = Predecir un número en vez de una clase.

term-rmse = RMSE
meaning-rmse = La raíz del error cuadrático medio, que va en las unidades del objetivo y da más peso a los errores grandes.

term-roc-auc = AUC ROC
meaning-roc-auc = La probabilidad de que una fila de una clase puntúe más para ella que una fila de otra, donde 0.5 es azar y 1 es perfecto.

term-run = ejecución
meaning-run = Todos los ajustes de un experimento, con sus resultados.

term-saturated = unidad saturada
meaning-saturated = Una unidad que está en un extremo de su activación en nueve de cada diez filas, donde casi no hay pendiente y aprende despacio.

term-sd = desviación estándar (±)
meaning-sd = Cuánto suelen alejarse de su media unos valores, como las puntuaciones de las particiones.

term-seed = semilla
meaning-seed = El número que fija todas las elecciones al azar, para poder repetir una ejecución.

term-sensitivity = sensibilidad (positivos)
meaning-sensitivity = De las filas que de verdad son positivas, como los enfermos, la proporción que el modelo encuentra.

term-sparse = dispersa
meaning-sparse = Se dice de una tabla cuyos valores son casi todos cero, de modo que basta con guardar los demás.

term-specificity = especificidad
meaning-specificity = De las filas que de verdad son negativas, como los sanos, la proporción que el modelo da por negativas.

term-split = partición
meaning-split = Una división de las filas en unas para entrenar y otras para probar.

term-stage = etapa
meaning-stage = Una parte del entrenamiento en la que un modelo solo ve algunas de las clases, antes de pasar a las siguientes.

term-study = estudio
meaning-study = Un mismo experimento sobre muchos conjuntos de datos, para ver qué modelo es mejor en general.

term-sweep = barrido
meaning-sweep = Probar varios valores de una opción, cada uno como un modelo aparte, para ver qué efecto tiene.

term-target = objetivo
meaning-target = La columna que los modelos aprenden a predecir.

term-test = filas de prueba
meaning-test = Filas que se apartan del entrenamiento, para medir cómo le va a un modelo con datos que no ha visto.

term-threshold = umbral
meaning-threshold = La probabilidad a partir de la cual un modelo responde la clase positiva; uno más bajo encuentra más positivos y da más falsas alarmas.

term-tiles = tiles
meaning-tiles = Una red hebbiana que superpone muchas rejillas gruesas sobre las entradas y suma lo que aprendieron sus celdas.

term-train = filas de entrenamiento
meaning-train = Las filas de las que aprende un modelo, en las que su puntuación suele ser optimista.

term-tune = afinado (tune)
meaning-tune = Elegir el valor de una opción solo con las filas de entrenamiento, para que la puntuación de prueba siga siendo justa.

term-unit = unidad
meaning-unit = Una neurona artificial, que pondera sus entradas, las suma y pasa el resultado por su activación.

term-update = actualización
meaning-update = El cambio que el aprendizaje hace en los pesos.

term-verdict = veredicto
meaning-verdict = La frase que dice si la ventaja de un modelo es mayor de lo que explicaría el azar.

term-weight = peso
meaning-weight = Un número aprendido que dice con qué fuerza, y con qué signo, cuenta una entrada en la suma de una unidad.

term-whitening = blanqueo
meaning-whitening = Transformar las entradas para que no estén correlacionadas y varíen por igual, de modo que un patrón fuerte no tape a los demás.

term-backward-pass = paso de retorno
meaning-backward-pass = Un recorrido aparte en el que un error viaja de la salida a las capas ocultas.

term-competition = competencia
meaning-competition = Ordenar entre sí las unidades de una capa, de modo que aprenda sobre todo la ganadora.

term-equilibrium = propagación de equilibrio
meaning-equilibrium = Una regla en la que la red llega al reposo una vez libre y otra empujada hacia el objetivo, y los pesos siguen la diferencia.

term-feedback-alignment = alineamiento por retroalimentación
meaning-feedback-alignment = Devolver los errores por pesos aleatorios fijos, con los que los pesos de ida acaban coincidiendo.

term-forward-forward = forward-forward
meaning-forward-forward = Una regla en la que cada capa aprende a estar más activa con la etiqueta verdadera de una fila que con una falsa.

term-goodness = bondad
meaning-goodness = La actividad cuadrática media de una capa, que la regla forward-forward aumenta con las etiquetas verdaderas.

term-labels-in-features = etiquetas en sus rasgos
meaning-labels-in-features = Las etiquetas dan forma a lo que ve la última capa, y no solo a la última capa.

term-predictive = codificación predictiva
meaning-predictive = Una regla en la que cada capa predice la actividad de la siguiente y aprende de su propio error de predicción.

term-settling = llegar al reposo
meaning-settling = Pasar la actividad de ida y vuelta entre capas durante muchos pasos, hasta que apenas cambia.

term-solve = resolver un sistema
meaning-solve = Hallar a la vez todos los pesos de una lectura con un sistema de ecuaciones, algo que ninguna sinapsis podría hacer sola.

term-stored-rows = filas guardadas
meaning-stored-rows = Filas de entrenamiento, o sus rasgos, que un modelo conserva en la memoria.

term-weight-sharing = pesos compartidos
meaning-weight-sharing = Usar los pesos de un mismo filtro en todos los lugares de una imagen.

term-weight-transport = transporte de pesos
meaning-weight-transport = Aprender con copias de los pesos de otras unidades, que una neurona no tiene forma conocida de leer.

term-cka = CKA
meaning-cka = Cuánto se parecen las actividades de dos capas con las mismas filas, de 0 si no se relacionan a 1 si son iguales salvo giro y escala.

term-average-precision = precisión media
meaning-average-precision = La media de la precisión sobre todos los umbrales, que juzga lo bien que se encuentra una clase rara.

term-brier = Brier
meaning-brier = La media del cuadrado de la diferencia entre las probabilidades y lo ocurrido, así que menos es mejor.

term-control = control sin entrenar
meaning-control = La misma red con sus capas ocultas al azar, que muestra lo que ha aportado aprenderlas.

term-drift = deriva
meaning-drift = Un cambio, con el tiempo, en la relación entre las entradas y la respuesta correcta.

term-effective-rank = rango efectivo
meaning-effective-rank = Cuántas direcciones independientes usan, más o menos, las actividades de una capa.

term-explained-variance = varianza explicada
meaning-explained-variance = La parte de la variación de las filas de prueba que puede reconstruirse con las actividades de la última capa.

term-inhibition = inhibición
meaning-inhibition = Una señal con la que una neurona activa hace menos probable que otras disparen.

term-lateral = peso lateral
meaning-lateral = Un peso entre dos unidades de la misma capa.

term-probe = sonda lineal
meaning-probe = Un clasificador simple ajustado a las actividades de una capa, cuya puntuación muestra cuánto sabe de las etiquetas.

term-neuron = neurona
meaning-neuron = Una célula del cerebro, o el modelo simple de ella con el que se hace una red, llamado también unidad.

term-oja = regla de Oja
meaning-oja = La regla de Hebb con un decaimiento que mantiene los pesos en una longitud de 1.

term-bcm = BCM
meaning-bcm = Una regla con la que las respuestas sobre un umbral móvil refuerzan los pesos, y las que quedan debajo los debilitan.

term-raster = ráster
meaning-raster = Un gráfico con una fila por neurona y un punto por cada impulso suyo.

term-related = filas relacionadas
meaning-related = Filas que no son independientes, como las de un paciente, y que por eso quedan en un mismo lado de cada partición.

term-rule = regla
meaning-rule = La fórmula o el procedimiento con que una red cambia sus pesos.

term-silent = callada
meaning-silent = Se dice de una unidad cuya salida es cero; la proporción de unidades calladas es la dispersión de una capa.

term-spike = impulso
meaning-spike = El breve pulso con el que una neurona avisa a otras.

term-stdp = STDP
meaning-stdp = La plasticidad por tiempo de impulsos, en la que un peso cambia según cuánto antes o después de su neurona dispara una entrada.

term-stream = flujo
meaning-stream = Filas que llegan en un orden fijo, de modo que un modelo no puede volver a las anteriores.

term-trace = traza
meaning-trace = Una media móvil que una regla guarda para cada unidad o entrada.

term-histogram = histograma
meaning-histogram = Un gráfico de cuántos valores caen en cada tramo de su rango.

term-model = modelo
meaning-model = Uno de los aprendices de un experimento, con su método y sus ajustes.

term-hash = hash
meaning-hash = Un código breve calculado a partir de los datos, que cambia si cambia cualquiera de sus valores.

## Lo que mide `layers: true`

layers-title = Dentro de cada capa oculta (la sonda se puntúa con { $metric })
heading-layer = capa
heading-probe = sonda lineal
heading-sparsity = en silencio
heading-effective-rank = rango efectivo
heading-angle = grados al gradiente
similarity-title = Cuánto se parecen las capas, de 0 a 1 (CKA lineal)
layer-of-model = ({ $number }) { $name }, capa { $layer }
model-and-layer = { $name }, capa { $layer }
by-hidden-layer = por capa oculta
probe-chart = Sonda: { $metric }
sparsity-chart = Unidades en silencio
rank-chart = Rango efectivo
angle-chart = Ángulo con el gradiente
angle-unit = grados
similarity-chart = Parecido entre capas
similarity-about = CKA lineal, donde 1 es igual.
figure-first-split = Se mide en las filas de prueba de la primera partición.
figure-lines-caption = { $spread }
no-such-hidden-layer = el modelo no tiene una capa oculta { $layer }; tiene { $count }, contadas desde 1
search-trials = Ajustes probados

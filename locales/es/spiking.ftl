## Ajustes

spikes-key-negative = `{ $key }` debe estar entre 0 y 1 000 000
spikes-steps = `duration` debe ser de 1 a { $most } veces `dt`
spikes-voltages = los voltajes deben crecer de `v_inhibition` a `v_rest` y a `v_threshold`, y estar entre -1000 y 0 milivoltios
spikes-no-output-layer = `spiking` no tiene capa de salida; usa la lectura `votes`, `decorrelated`, `hebb`, `tiles` o `three_factor`
votes-need-spikes = la lectura `votes` cuenta impulsos, así que solo sirve para `spiking`
unused-only-tables = cada píxel de una imagen tiene una sola entrada
spikes-silent = la capa está en silencio: ninguna neurona disparó en 200 filas seguidas, ni con la frecuencia más alta. Baja `v_threshold` o `threshold_rise`, o sube `max_rate` o `mean_weight`
spikes-saturated = la capa está saturada: en 200 filas seguidas casi todas las neuronas dispararon cuanto podían, y así ninguna se especializa. Sube `inhibition` o `v_threshold`, o baja `max_rate` o `mean_weight`

## Lo que se muestra

shape-spiking = { $inputs } entradas → { $neurons } neuronas
part-neurons = { $neurons } neuronas
spikes = impulsos
step-spike = La neurona { $neuron } dispara primero, a los { $time } ms, y la regla actúa sobre las { $inputs } entradas que dispararon en los 10 ms anteriores. La capa dispara { $spikes } veces en total
step-no-spike = Ninguna neurona dispara
spikes-title = Impulsos por fila de prueba
heading-input-spikes = de las entradas
heading-layer-spikes = de las neuronas
raster-title = Impulsos
raster-about = fila { $row }: entradas arriba, neuronas abajo
voltage-title = Neurona { $neuron }
voltage-about = mV; el umbral va punteado
window-title = Ventana
window-about = cambio de peso según el retardo, ms
window-none = El control no tiene regla, así que ningún peso cambia.

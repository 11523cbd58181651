shape-forest = { $inputs } → { $trees } { $trees ->
    [one] árbol
   *[other] árboles
} → { $outputs }
forest-too-large = con estas filas podría tener más de { $most } parámetros; baja `trees`, sube `min_leaf` o fija `max_depth`
tree-damaged = su árbol { $number } está dañado

## En la pantalla

no-tree-yet = Aún no ha crecido ningún árbol.
tree-number = Árbol { $number } de { $trees }
tree-size = { $count } { $count ->
    [one] hoja
   *[other] hojas
}, profundidad { $depth }
key-tree = árbol
tree-root = todas las filas
tree-about = barras: filas de entren. · ↑↓ otro árbol
tree-path = La fila en este árbol
tree-path-more = y { $count } más
trees-that-agree = árboles a favor
trees-values = cada árbol, a escala
gains-title = Variables
gains-about = impureza eliminada
gains-instead = sin pesos · impureza eliminada
play-legend-tree = Uno de sus árboles; el mapa es la media de todos. Tab muestra el mapa de uno.
play-in-tree = ↑↓ elige un árbol. Cada uno falla a su manera, y la media lo compensa.
told-tree = crece el árbol { $number }: { $size }
trees-not-silenced = Un árbol no se puede silenciar.

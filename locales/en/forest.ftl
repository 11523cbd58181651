shape-forest = { $inputs } → { $trees } { $trees ->
    [one] tree
   *[other] trees
} → { $outputs }
forest-too-large = on these rows it could have over { $most } parameters; lower `trees`, raise `min_leaf` or set `max_depth`
tree-damaged = its tree { $number } is damaged

## On the screen

no-tree-yet = No tree has grown yet.
tree-number = Tree { $number } of { $trees }
tree-size = { $count } { $count ->
    [one] leaf
   *[other] leaves
}, depth { $depth }
key-tree = tree
tree-root = all rows
tree-about = bars: training rows · ↑↓ another tree
tree-path = The row in this tree
tree-path-more = and { $count } more
trees-that-agree = trees that agree
trees-values = each tree, scaled
gains-title = Features
gains-about = share of impurity removed
gains-instead = no weights · impurity removed
play-legend-tree = One of its trees; the map is the mean of them all. Tab shows a tree's own map.
play-in-tree = ↑↓ picks a tree. Each errs in its own way, which their mean evens out.
told-tree = grows tree { $number }: { $size }
trees-not-silenced = A tree cannot be silenced.

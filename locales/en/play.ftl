## Around the views

tab-overview = Overview
tab-maps = Maps
tab-weights = Weights
tab-errors = Errors
tab-data = Data
tab-experiment = Experiment
tab-runs = Runs
tab-play = Play
last-good-run-stays = { $problem }. The last good run stays; press e to edit.
screen-too-small = hebblab needs { $size }; q quits
reading-first = Reading { $label }… (q quits)
reading = reading…
fits-of-planned = { $ended }/{ $planned } fits
saved-run = saved run
run-cancelled = cancelled
run-paused = paused
seed-number = seed { $seed }
keys-title = Keys
keys-everywhere = Everywhere
more-below = ↓ for more
glossary-title = Words
glossary-about = those on screen first; type to search
glossary-no-match = No term holds these letters.

## Controls

controls-title = Settings
controls-about = press a letter, then ↑ or ↓
control-depth = depth
control-default = auto
control-at-its-end = this setting goes no further
no-controls = There is nothing to set here. The Experiment view has the whole text.

## The network

cell-number = cell { $number }
unit-is-input = { $name } is an input, after scaling
unit-bias = bias { $bias }
unit-curve = { $name } of the sum
play-legend = Each map is a unit. Green is positive and red negative. Changing links flash.
play-legend-plain = Each small map is a unit: # + are positive, = - negative. Tab picks one.
play-in-network = Only this unit's links are drawn. Enter silences it, to show what it adds.
play-marks = • train ● test × wrong
play-marks-plain = a train A test × wrong
play-paused = Paused. Press . to learn one row or batch, or p to go on.
play-silenced = With { $count } silenced, this split's test score goes from { $with } to { $without }.
cannot-silence = This unit cannot be silenced.

## One step

told-row = learns row { $row } ◆, which is { $truth }
told-batch = learns { $count } rows ◆
told-nothing = No weight changed.

## Drawing

drawing-title = Draw
drawing-about = click or press Space; 5 points or more to a class
drawing-save-as = Save the points as
drawing-too-small = draw two classes or more, with at least { $least } points in each

## Lessons

lesson-of-course = lesson { $number } of { $count }
lesson-key-hint = hint
lesson-key-solve = solve
lesson-key-next = next
lesson-key-next-lesson = next lesson
not-a-lesson = This experiment has no lesson. L starts the course.
last-lesson = That was the last step. Press D to open your own data.
no-more-hints = This step has no further hint.
goal = Goal: { $metric } { $bound } for { $model }
goal-with-units = { $goal }, with at most { $count } hidden { $count ->
    [one] unit
   *[other] units
}
goal-now = now { $score }
goal-now-with-units = now { $score } with { $units }
lesson-step = Step { $number }: { $text }
lesson-current-step = Step { $number }, the current one: { $text }
lesson-needs-steps = a lesson needs `steps`, each with a `text`
step-needs-text = a step needs a `text`
step-too-long = `{ $key }` may have { $most } characters, so that it fits on the screen; split the step
goal-incomplete = a goal needs a `model`, and either `at_least` or `at_most`
goal-metric = this data has no `{ $metric }`; choose from { $fitting }
doors-sentence = These networks learn to tell three kinds of iris apart: A by correcting its errors, and B and C by Hebb's rule, which only links what is active together.
door-learn = Learn
door-play = Play
door-data = My data
doors-hint = Press a letter to begin.
course-title = Course
course-about = ✓ finished, ○ begun
course-goals = goals { $met }/{ $goals }
track-first-steps = First steps
track-gradient = Gradient descent
track-hebb = Hebb and his heirs
track-brains = Brains and backpropagation
track-paper = The paper
control-on = true
control-off = false

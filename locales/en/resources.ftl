## Memory

memory-short = not enough memory: { $needed } more is needed, and { $left } is left { $bound }
memory-exhausted = not enough memory: none is left { $bound }. Use less data or a smaller model, or allow more memory
after-taking = after taking { $taken }
bound-process = under this process's limit of { $size } (ulimit)
bound-container = under this container's or job's limit of { $size }
bound-machine = of this machine's { $size }
shrink-the-model = use a smaller model, fewer rows or fewer features, or allow more memory
shrink-the-data = use a part of the data, or allow more memory

## Waiting

stage-starting = starting
stage-reading = reading { $name }
stage-checking = checking { $name }
stage-predicting = predicting { $name }
stage-comparing = comparing the models
stage-writing = writing { $path }
stage-writing-answers = writing the answers
stage-drawing = drawing the figures
progress-so-far = { $what }, { $time } so far
work-cancelled = cancelled
reading-progress = reading { $share } · x cancels
reading-cancellable = reading · x cancels
reading-cancelled = Stopped reading; r starts again.

## Saves and signals

seal-differs = its { $header_file } is damaged, and its fits are not of this one
cannot-suspend = No shell here could bring hebblab back, so it keeps running; q quits.

## Data that was refused

nothing-runs-yet = nothing has run yet
mend-first = The data must be read first: Enter edits the experiment, r tries it, and o opens something else.
mended = Esc, then r runs it
first-lines = as `header` and `skip_rows` count its lines
first-lines-not-text = This file is not text, so it has no lines to show.
first-lines-empty = This file is empty.

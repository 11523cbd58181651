next-run-pace = Next run: { $pace }. Press r to start it.
run-has-ended = This run has ended. Press r to run it again.

curves-overlaid = Its curves now lie dotted under those in the Overview.
settings-changed = Changed: { $changes }
file-gone = { $error }. The Experiment view still has its text, and Ctrl-S writes it again
file-saved = Saved { $label }

cannot-train-again = this run's models cannot be trained again

training-again = training this split again…
run-ended-first = the run ended before this fit did
step-to-see = step or resume to see this split
waiting-for-fit = waiting for this fit…

nothing-to-report = no fit has finished yet, so there is nothing to report
writing-report = Writing the report…
training-on-all-rows = Training { $name } on all rows…
name-taken = { $path } already exists; choose another name
model-exported = Saved { $name } as { $path }; use it with `hebblab predict`

type-a-name = type a name first, or press Esc

run-deleted = Deleted { $name }
ask-quit-unsaved = Your changes to { $label } are not saved. Quit and lose them?
ask-quit-exporting = An export is still being written. Quit without it?
ask-overwrite = { $label } changed on disk while you were editing. Replace it with your text?
ask-save-lesson = The lesson's steps or solutions have changed some settings. If you save, { $label } will start with those changes made. Save them?
ask-open-unsaved = Your changes to { $label } are not saved. Open { $name } and lose them?
ask-delete = Delete { $name }?

editor-unreadable = cannot make sense of the editor `{ $command }`; check $VISUAL and $EDITOR
editor-cannot-start = cannot start the editor `{ $command }`: { $cause }; check $VISUAL and $EDITOR
text-rescued = your unsaved text is kept in { $path }

terminal-unusable = cannot use the terminal: { $cause }; try `hebblab run`

run-not-saved = this run is not being saved (set { $variable } to save elsewhere)

saved-run-fixed = a saved run cannot be changed; press r to go back to the open experiment
target-stays = `{ $name }` is the target; make another column the target first

text-not-rescued = your unsaved text could not be kept ({ $error }), so here it is:
points-rescued = the points that you drew are kept in { $path }
points-not-rescued = the points that you drew could not be kept ({ $error }), so here they are:
report-written = The report is in { $path }
partial-report-written = The report is in { $path }, with { $ended } of { $fits }
report-lacks-figures = { $written }, without figures of the trained models: { $cause }
export-progress = exporting { $share } · x cancels
fit-failure = { $status }: { $cause }
map-needs-numbers = A map needs a numeric feature, and this data has none. The Errors view shows what the models get wrong.
no-longer-wanted = no longer wanted
no-earlier-run = There is no earlier run to show. Change a setting, or mark a run in the Runs view.
only-one-chart = The curves are its only chart: it has no sweep, stages, importance or noise.
run-still-going = This run is still going. Press x to cancel it first.
edits-discarded = Back at the saved text. While typing, Ctrl-Z brings your edits back.
idle-dead = { $share } dead
idle-saturated = { $share } saturated
no-errors-to-show = No answers, because it { $status }: { $cause }
no-fit-yet = no fit has finished yet

## Phases

model-phase = { $model } { $phase }
mark-layer = layer { $layer }
mark-read-out = read-out

## Layers that look at images

gallery-filters = Filters
gallery-filters-about = each unit's weights
gallery-units = Units
gallery-units-about = the patch that excites each most
gallery-all = all { $units }
gallery-page = { $first } to { $last } of { $units }
gallery-enter = Enter picks a unit
gallery-keys = arrows move, z zooms
first-filters = the first filters; 3 shows all
unit-number = Unit { $number }
unit-top-patches = top patches
among-images = among { $images }
unit-is-silent = no image excites it
layer-is-silent = no unit of this layer responds yet
searching-images = looking through the images…

## Pace

pace-row-by-row = row by row
pace-full = full speed
pace-timed = { $seconds } s pace

## Dialogs

export-title = Export
export-report = Report
export-report-about = a folder of tables, predictions and figures
export-model = Model
export-model-about = { $name }, trained again on all rows
ask-title = Are you sure?
ask-yes = yes
ask-no = no
save-as-title = Save as
save-as-for-editor = Your editor needs a file, and this experiment has none yet.
save-as-no-file = This experiment has no file yet.

## The Data view

data-columns = Columns
data-column = Column
data-class-balance = Class balance
data-target = Target
data-notes = Notes
data-notes-about = how the data was read
data-no-notes = Nothing had to be guessed or left out.
data-more-notes = { $lines } in all; Tab here to scroll
data-first-rows = First rows
data-cell-missing = missing
data-all-missing = every cell is missing
data-spread = { $low } to { $high } · mean { $mean } ± { $sd }
data-some-values = { $shown } of { $values }; z shows more
data-all-values = rows with each of { $values }

## The Runs view

runs-title = Runs
runs-started = started
runs-fits = fits
runs-best = best
runs-differs-in = differs in
# A pattern for strftime, whose months are English.
runs-time-format = %b %d %H:%M:%S
runs-damaged = damaged
runs-on-screen = on screen
runs-no-difference = nothing
runs-other-experiment = another experiment
runs-facts = { $data } · { $scheme } · seed { $seed } · hebblab { $version }
runs-trial = ~ A trial, which a control or a lesson started. The newest { $most } are kept.
runs-this-damaged = this damaged run
runs-name-and-time = { $name }, of { $time }
runs-details = Details
runs-details-about = where it differs from the run on screen
runs-none-yet = A run is saved here from the moment its first fit ends.
runs-kept = { $runs } in { $size }; the newest { $most } are kept, within { $room }
palette-title = Search
palette-about = actions, views, settings, lessons and data
palette-view = view
palette-action = action
palette-setting = setting
palette-no-match = nothing holds these words
open-lesson = lesson
open-no-files = This folder has no data files. Type the path of a table, such as a CSV file, or of a folder of images.
editor-default = default { $default }
editor-keys-here = Keys here:
export-picture = Picture
export-picture-about = the selected pane, or else the view, as .svg or .png
picture-ending = the name of a picture must end in .svg or .png
picture-written = The picture is in { $path }
data-images = Images
data-images-about = a sample

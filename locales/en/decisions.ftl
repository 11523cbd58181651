## Metrics, thresholds and calibration

sensitivity = sensitivity
specificity = specificity
average-precision = avg. precision
precision = precision
recall = recall
needs-two-classes = `{ $key }` needs a target with two classes, which `{ $target }` is not
needs-classes = `{ $key }` needs classes, and this is a regression
no-such-class = no class is called `{ $name }`; { $hint }
cannot-weigh-classes = `{ $method }` cannot weigh its classes with these settings; remove `class_weight`, or move its threshold with `evaluation.specificity`
held-back-one-class = the rows held back to calibrate it all have one class; raise `validation_fraction`, or bring more rows of the rare class
held-back-no-negatives = no negative row was among those held back for its threshold; raise `validation_fraction`
ranked-by-auc = ranked by ROC AUC, since always answering `{ $name }` has an accuracy of { $share }
no-better-than-coin = no better than guessing at random, which has a ROC AUC of 0.5: { $names }
specificity-missed = the tested specificity is not the { $wanted } that was asked for in { $names }: many rows share one probability, or too few were held back
note-positive = The positive class is `{ $class }`.
note-threshold = The positive class is `{ $class }`. Each fit set its threshold for a specificity of { $wanted }, on training rows that it held back.
no-verdict-rare-class = No verdict: the rarer classes are tested on too few rows or groups ({ $tested }), and a comparison by this metric needs { $least }. Use folds, or bring more of them.
no-verdict-probabilities = No verdict: a split has too many rows and classes to keep their probabilities, which this metric needs. Use more folds, or rank by accuracy.
provenance = hebblab { $version } · data hash { $hash }
predict-threshold = The answer is `{ $class }` above a probability of { $threshold }.
thresholds-title = Thresholds: the probability above which a fit answers `{ $class }`
heading-sd = sd
predict-scores = Scored on { $rows } with a `{ $target }`: { $scores }.
labels-unknown = left out of the scores: { $rows } with a label that the model does not know, such as `{ $label }`
no-labels-to-score = there is nothing to score: no row has a `{ $target }` that the model knows

## Curves of one class

false-alarms = false alarms
precision-recall = Precision-recall
reliability = Reliability
promised = probability
observed = share observed
no-class-curves = There are no curves: the test rows lack this class, or the run did not keep its probabilities.
curves-need-classes = ROC curves need classes, and this is a regression.
threshold-title = Threshold
threshold-own = nearest to the model's own answers
threshold-moved = moved by hand on test rows, which flatters it
threshold-never = is never answered
threshold-rule = is answered from a probability of { $least } up
threshold-finds = finds { $found } of { $positives }
threshold-clears = clears { $cleared } of the other { $negatives }
threshold-flags = right in { $found } of { $flagged } alarms
threshold-keys = ←→ move it · ↑↓ class · c matrix
threshold-keep = Enter puts it back · evaluation.specificity sets one fairly
figure-areas = { $name } (AUC { $auc }, AP { $precision })
figure-class-curves-caption = `{ $class }` against the rest, on the test rows of all splits together ({ $scheme }). A large dot is the threshold nearest to the model's own answers. Grey lines are guessing, and for reliability the ideal; its ten bins have equal width.

## Streams and noise

one-stage = there are { $classes } classes, so they would all arrive in one stage
needs-by-class = `{ $key }` has no effect without `order: by_class`
order-ignored-second-pass = with `keep_learning`, hidden layers see every stage before the read-out sees the first, so later classes are known early in { $names }
order-ignored-validation = settings or the end of training are chosen on validation rows of every class, so later classes are known early in { $names }
forgetting = forgetting
forgets = forgetting { $mean }
forgetting-title = Accuracy on the first stage's classes, and forgetting over all stages
heading-first-stage-then = after stage 1
heading-first-stage-last = at the end
heading-after-stage = after stage
stage-table-title = { $name }: accuracy on each stage's classes
stages-title = Stages
stages-key = % right after each stage
stages-some = Tab z: all stages
stages-so-far = Accuracy so far
next-chart = c: next chart
figure-on-stage = on the classes of stage
figure-stages-caption = { $spread } Tables give the test accuracy in percent. The model always chooses among all classes.
noise-levels = `test_noise` takes up to { $most } levels from 0 to { $loudest }, in standard deviations
noise-title = Test { $metric } under noise; each column is a level of noise, in standard deviations
noise-chart = Test { $metric } under noise
noise-unit = in sd
noise-axis = Gaussian noise, in standard deviations of the training rows

## Importance

importance-title = Features that matter: { $metric } lost when each is shuffled among the test rows
importance-by-class-title = { $name }, by class: the fall in the probability that rows get for their own class
importance-axis = { $metric } lost
importance-class-axis = probability lost
importance-pane = Features
importance-class-pane = Top of each class
importance-none-yet = No fit of this model has shuffled its features.
importance-needs-rows = `importance` found nothing, because no split tests enough rows to shuffle and score; use fewer folds
heading-feature = feature
heading-features = features
heading-class = class
figure-importance-caption = Permutation importance on test rows ({ $scheme }): the mean, ± 1 sd over all shuffles. Features that stand in for each other look less important than they are.
figure-importance-by-class-caption = { $name }: the fall in the probability that test rows get for their own class when one feature is shuffled ({ $scheme }). Mean ± 1 sd over fits.
feature-high = { $name } high
feature-low = { $name } low

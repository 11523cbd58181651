# Each `term-x` has a `meaning-x` of one sentence. The glossary lists the terms that English has.

term-accuracy = accuracy
meaning-accuracy = The share of rows whose class the model gets right.

term-activation = activation
meaning-activation = The function, such as ReLU or tanh, that turns a unit's weighted sum into its output and lets a network bend its boundaries.

term-backpropagation = backpropagation
meaning-backpropagation = Passing the error back through the layers, to find how each weight should change to reduce it.

term-balanced = balanced accuracy
meaning-balanced = The mean of the classes' recalls, so that a rare class counts as much as a common one.

term-baseline = baseline
meaning-baseline = A very simple model, such as always answering the commonest class, that a useful model must beat.

term-batch = batch
meaning-batch = The rows that a network looks at together before it changes its weights once.

term-bias = bias
meaning-bias = A learned number that a unit adds to its weighted sum, which shifts the point at which it responds.

term-calibration = calibration
meaning-calibration = Adjusting a model's probabilities on rows held back from its training, so that of the rows given 80% for a class, about 80% belong to it.

term-cell = cell
meaning-cell = One box of a grid over the inputs, with a neuron that fires for every row that falls inside it.

term-class = class
meaning-class = One of the categories that a model chooses between, such as a species.

term-class-weight = class weight
meaning-class-weight = How much each row of a class counts in training; balanced weights make a rare class count as much in total as a common one.

term-cnn = CNN
meaning-cnn = A convolutional network, which slides small filters over an image and learns them by backpropagation.

term-confidence = confidence
meaning-confidence = The probability that a model gives to the class that it answers.

term-confusion = confusion matrix
meaning-confusion = A table that counts, for each true class, how often each class was answered.

term-coverage = coverage
meaning-coverage = The share of rows that fall in a cell that some training row has reached.

term-critical-difference = critical difference
meaning-critical-difference = The gap between two models' mean ranks in a study beyond which chance is an unlikely cause.

term-dead = dead unit
meaning-dead = A unit whose output is never above zero on the rows checked, so that it passes on little or nothing and hardly learns.

term-decision-tree = decision tree
meaning-decision-tree = A model that asks about one feature at a time, each question depending on the last answer, until it reaches a leaf.

term-delta-rule = delta rule
meaning-delta-rule = Changing each weight in proportion to its input times the error of its output.

term-diverged = diverged
meaning-diverged = Training ran away, with a loss or weights that grew without bound, often because the learning rate was too large.

term-epoch = epoch
meaning-epoch = One pass through all the training rows.

term-error-signal = error signal
meaning-error-signal = The difference between the right answer and the model's own, when it is used to change weights.

term-feature = feature
meaning-feature = A value that a model answers from: a column of the data, or something that a layer computes from the columns.

term-filter = filter
meaning-filter = A small set of weights that slides over an image and responds wherever its pattern appears.

term-fit = fit
meaning-fit = One training of one model on one split.

term-fold = fold
meaning-fold = One of several parts of the rows, each of which takes a turn as the test rows while the others train.

term-forgetting = forgetting
meaning-forgetting = How much accuracy a model loses on earlier classes while it learns later ones.

term-forest = forest
meaning-forest = A random forest: the mean of many decision trees, each grown on a random draw of the rows with a random choice of features at each question.

term-gradient = gradient
meaning-gradient = How fast the loss changes with each weight, which tells training in which direction to move it.

term-grid = grid
meaning-grid = A division of the inputs' space into cells, which are smaller when `s` is larger.

term-group = group
meaning-group = Rows that belong together, such as one patient's, and so stay on the same side of every split.

term-hebb = Hebb's rule
meaning-hebb = The weight between two neurons grows when they are active together.

term-hidden = hidden layer
meaning-hidden = A layer between the inputs and the outputs, which builds features for the next one.

term-impurity = impurity
meaning-impurity = How mixed the classes, or how spread the values, are among some rows, which each question of a tree is chosen to lower.

term-interval = interval
meaning-interval = The range of true differences between two models that agrees with the results, made by a method meant to hold the truth 95 times in 100.

term-knn = k-NN
meaning-knn = A model that stores the training rows and answers as the k nearest of them do.

term-label = label
meaning-label = The right answer for a row.

term-layer = layer
meaning-layer = A set of units that take the same inputs and pass their outputs on together.

term-leaf = leaf
meaning-leaf = An end of a decision tree, which answers with the class shares or the mean of the rows that reached it in training.

term-leak = leak
meaning-leak = Knowledge of the test answers that reaches training, and makes scores better than they would be on new data.

term-learning-rate = learning rate
meaning-learning-rate = The number that sets how large each change to the weights is.

term-lenient = lenient accuracy
meaning-lenient = Accuracy that counts a row as right when its class ties for the largest output, so that even an empty cell counts as right.

term-log-loss = log loss
meaning-log-loss = The mean of minus the logarithm of the probability given to the true class, so lower is better and confident mistakes cost most.

term-loss = loss
meaning-loss = A number for how wrong a model's outputs are, which gradient training tries to make small.

term-macro-f1 = macro F1
meaning-macro-f1 = The mean over the classes of a score that is high only when both precision and recall are.

term-mae = MAE
meaning-mae = The mean size of a regression's errors, in the target's units.

term-mcells = m-cells
meaning-mcells = A Hebbian network with one neuron for each cell of a grid, which learns which class goes with each cell.

term-mean-rank = mean rank
meaning-mean-rank = A model's place on each data set of a study, with 1 for the best, averaged over the data sets.

term-mlp = MLP
meaning-mlp = A multilayer perceptron: layers of units, each joined to all of the layer before, usually trained by backpropagation.

term-noise = noise
meaning-noise = Random variation in the data, which no model can predict.

term-norm = norm
meaning-norm = The overall size of a set of numbers, such as a layer's weights: the square root of the sum of their squares.

term-overfitting = overfitting
meaning-overfitting = Learning the accidents of the training rows, so that the model does well on them and worse on new rows.

term-p = p
meaning-p = How often a difference at least this large would appear by chance if the two models were equally good.

term-parameters = parameters
meaning-parameters = The numbers that a model learns or stores, such as its weights and biases.

term-pass = pass
meaning-pass = One reading of all the training rows.

term-patch = patch
meaning-patch = The small part of an image that a unit sees at one time.

term-permutation-importance = permutation importance
meaning-permutation-importance = How much worse a model scores when one feature is shuffled among the test rows, which shows how much it relies on that feature.

term-pooling = pooling
meaning-pooling = Shrinking a filter's map by keeping one value, such as the largest or the mean, for each small region.

term-precision = precision
meaning-precision = Of the rows that a model assigns to a class, the share that really belong to it.

term-component = principal component
meaning-component = A direction along which the rows vary most, at right angles to the components before it.

term-replay = replay
meaning-replay = Keeping a few rows of earlier stages and learning them again among the new ones, so as to forget less.

term-roc-curve = ROC curve
meaning-roc-curve = Sensitivity against the share of false alarms as the threshold moves, with the ROC AUC as the area under it.

term-r2 = R²
meaning-r2 = How much of the target's variation a regression explains: 1 is perfect, 0 is no better than the mean, and below 0 is worse.

term-read-out = read-out
meaning-read-out = The last layer, which learns from the labels to turn features into an answer.

term-recall = recall
meaning-recall = Of the rows that really belong to a class, the share that the model finds.

term-regression = regression
meaning-regression = Predicting a number rather than a class.

term-rmse = RMSE
meaning-rmse = The square root of the mean squared error, which is in the target's units and weighs large errors most.

term-roc-auc = ROC AUC
meaning-roc-auc = The chance that a row of a class scores higher for it than a row of another class does, where 0.5 is guessing and 1 is perfect.

term-run = run
meaning-run = All the fits of an experiment, with their results.

term-saturated = saturated unit
meaning-saturated = A unit that sits at a limit of its activation for nine rows in ten, where the slope is almost flat and it learns slowly.

term-sd = sd (±)
meaning-sd = The standard deviation, which says how far values, such as the scores of the splits, typically lie from their mean.

term-seed = seed
meaning-seed = The number that fixes every random choice, so that a run can be repeated.

term-sensitivity = sensitivity
meaning-sensitivity = Of the rows that really are positive, such as the sick, the share that the model finds, which is that class's recall.

term-sparse = sparse
meaning-sparse = Of a table whose values are mostly zeros, so that only the others need to be stored.

term-specificity = specificity
meaning-specificity = Of the rows that really are negative, such as the healthy, the share that the model calls negative.

term-split = split
meaning-split = One division of the rows into those to train on and those to test on.

term-stage = stage
meaning-stage = A part of training in which a model is shown only some of the classes, before it moves on to the next ones.

term-study = study
meaning-study = One experiment run on many data sets, to see which model does better in general.

term-sweep = sweep
meaning-sweep = Trying several values of a setting, each as a model of its own, to see what the setting does.

term-target = target
meaning-target = The column that the models learn to predict.

term-test = test rows
meaning-test = Rows that are kept out of training, to measure how a model does on data that it has not seen.

term-threshold = threshold
meaning-threshold = The probability from which a model answers the positive class; a lower one finds more positives and raises more false alarms.

term-tiles = tiles
meaning-tiles = A Hebbian network that lays many coarse grids over the inputs and adds up what their cells have learned.

term-train = training rows
meaning-train = The rows that a model learns from, on which its score is usually flattering.

term-tune = tuning
meaning-tune = Choosing a setting's value from the training rows alone, so that the test score stays fair.

term-unit = unit
meaning-unit = One artificial neuron, which weighs its inputs, adds them up and passes the sum through its activation.

term-update = update
meaning-update = The change that learning makes to the weights.

term-verdict = verdict
meaning-verdict = The sentence that says whether one model's lead is larger than chance would explain.

term-weight = weight
meaning-weight = A learned number that says how strongly, and with which sign, one input counts toward a unit's sum.

term-whitening = whitening
meaning-whitening = Transforming the inputs so that they are uncorrelated and vary about equally, which stops one strong pattern from hiding the rest.

term-backward-pass = backward pass
meaning-backward-pass = A separate journey on which an error travels from the output back to the hidden layers.

term-competition = competition
meaning-competition = Ranking a layer's units against each other, so that mostly the winner learns.

term-equilibrium = equilibrium propagation
meaning-equilibrium = A rule in which the network settles once freely and once nudged towards the target, and the weights follow the difference.

term-feedback-alignment = feedback alignment
meaning-feedback-alignment = Returning errors through fixed random weights, with which the forward weights come to agree.

term-forward-forward = forward-forward
meaning-forward-forward = A rule in which each layer learns to be more active for a row's true label than for a wrong one.

term-goodness = goodness
meaning-goodness = A layer's mean squared activity, which the forward-forward rule raises for true labels.

term-labels-in-features = labels in its features
meaning-labels-in-features = Labels shape what the last layer sees, and not only the last layer itself.

term-predictive = predictive coding
meaning-predictive = A rule in which each layer predicts the next one's activity, and learns from its own prediction error.

term-settling = settling
meaning-settling = Passing activity back and forth between layers for many steps, until it hardly changes.

term-solve = solving a system
meaning-solve = Finding all of a read-out's weights at once from one set of equations, which no single synapse could do.

term-stored-rows = stored rows
meaning-stored-rows = Training rows, or their features, that a model keeps in memory.

term-weight-sharing = weight sharing
meaning-weight-sharing = Using one filter's weights at every place of an image.

term-weight-transport = weight transport
meaning-weight-transport = Learning that uses copies of other units' weights, which a neuron has no known way to read.

term-cka = CKA
meaning-cka = How alike two layers' activities are on the same rows, from 0 for unrelated to 1 for the same up to rotation and scale.

term-average-precision = avg. precision
meaning-average-precision = The mean precision over all thresholds, which judges how well a rare class is found.

term-brier = Brier
meaning-brier = The mean squared difference between the predicted probabilities and what happened, so lower is better.

term-control = untrained control
meaning-control = The same network with its hidden layers left random, which shows what learning them has added.

term-drift = drift
meaning-drift = A change over time in how the inputs relate to the right answer.

term-effective-rank = effective rank
meaning-effective-rank = About how many independent directions a layer's activities use.

term-explained-variance = explained variance
meaning-explained-variance = The share of the test rows' variation that can be rebuilt from the last layer's activities.

term-inhibition = inhibition
meaning-inhibition = A signal by which one active neuron makes others less likely to fire.

term-lateral = lateral weight
meaning-lateral = A weight between two units of the same layer.

term-probe = linear probe
meaning-probe = A simple classifier fitted to one layer's activities, whose score shows how much that layer knows about the labels.

term-neuron = neuron
meaning-neuron = A brain cell, or the simple model of one that a network is built from, also called a unit.

term-oja = Oja's rule
meaning-oja = Hebb's rule with a decay that keeps the weights at a length of 1.

term-bcm = BCM
meaning-bcm = A rule under which responses above a sliding threshold strengthen the weights, and those below it weaken them.

term-raster = raster
meaning-raster = A chart with a row for each neuron and a dot for each of its spikes.

term-related = related rows
meaning-related = Rows that are not independent, such as one patient's, and so are kept on one side of each split.

term-rule = rule
meaning-rule = The formula or procedure by which a network changes its weights.

term-silent = silent
meaning-silent = Of a unit whose output is zero; the share of silent units is a layer's sparsity.

term-spike = spike
meaning-spike = The brief pulse by which a neuron signals to others.

term-stdp = STDP
meaning-stdp = Spike-timing-dependent plasticity, in which a weight changes by how shortly before or after its neuron an input spikes.

term-stream = stream
meaning-stream = Rows that arrive in a fixed order, so that a model cannot go back to earlier ones.

term-trace = trace
meaning-trace = A running mean that a rule keeps for each unit or input.

term-histogram = histogram
meaning-histogram = A chart of how many values fall in each part of their range.

term-model = model
meaning-model = One learner of an experiment, with its method and settings.

term-hash = hash
meaning-hash = A short code worked out from the data, which changes if any of its values does.

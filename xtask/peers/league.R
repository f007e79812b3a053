# One peer of the league on every split of one profile.
#
# Usage: Rscript league.R PEER TASK VALUES
#
# TASK is JSON with each split's sizes and training classes. VALUES holds each split's prepared
# training samples and then its test samples, as little-endian doubles. Classes count from 0.
# The script never sees a test label. It prints JSON: for each result, its answer on each split.

inner_folds <- 10

# Each class's log odds against the rest. Probabilities near 1 round to ties, which would cost AUC.
log_odds <- function(probabilities) {
  probabilities <- pmax(probabilities, .Machine$double.xmin)
  odds <- probabilities
  for (class in seq_len(ncol(probabilities))) {
    rest <- rowSums(probabilities[, -class, drop = FALSE])
    odds[, class] <- log(probabilities[, class]) - log(rest)
  }
  odds
}

# `scores` has a row for each test sample and a column for each class.
answer <- function(scores, genes) {
  list(
    calls = max.col(scores, ties.method = "first") - 1L,
    scores = unname(scores),
    genes = jsonlite::unbox(genes)
  )
}

# cv.glmnet draws its folds without regard to class, and fails if one takes most of a small class.
stratified_folds <- function(classes) {
  shuffled <- sample(seq_along(classes))
  by_class <- shuffled[order(classes[shuffled])]
  folds <- integer(length(classes))
  folds[by_class] <- rep_len(seq_len(inner_folds), length(classes))
  folds
}

run_glmnet <- function(train, classes, test) {
  binary <- nlevels(classes) == 2
  # It warns of every class with fewer than 8 samples, in every inner fold.
  fit <- suppressWarnings(glmnet::cv.glmnet(
    train, classes,
    family = if (binary) "binomial" else "multinomial",
    alpha = 0.5, foldid = stratified_folds(classes)
  ))
  at <- function(lambda) {
    if (binary) {
      link <- predict(fit, test, s = lambda, type = "link")
      scores <- cbind(-link, link)
    } else {
      scores <- log_odds(predict(fit, test, s = lambda, type = "response")[, , 1])
    }
    weights <- if (binary) list(coef(fit, s = lambda)) else coef(fit, s = lambda)
    used <- lapply(weights, function(of_class) which(of_class[-1, 1] != 0))
    answer(scores, length(unique(unlist(used))))
  }
  list("cv.glmnet" = at("lambda.min"), "cv.glmnet, 1se" = at("lambda.1se"))
}

run_ranger <- function(train, classes, test) {
  fit <- ranger::ranger(
    x = train, y = classes, num.trees = 500, importance = "impurity", num.threads = 1
  )
  votes <- predict(fit, test, predict.all = TRUE, num.threads = 1)$predictions
  shares <- sapply(seq_len(nlevels(classes)), function(class) rowMeans(votes == class))
  list(ranger = answer(shares, sum(fit$variable.importance != 0)))
}

run_pamr <- function(train, classes, test) {
  data <- list(x = t(train), y = classes)
  # It prints its progress.
  utils::capture.output({
    fit <- pamr::pamr.train(data)
    validated <- pamr::pamr.cv(fit, data)
  })
  # Of the thresholds with the fewest errors, the one that keeps the fewest genes.
  best <- max(which(validated$error == min(validated$error)))
  posterior <- pamr::pamr.predict(fit, t(test), fit$threshold[best], type = "posterior")
  list(pamr = answer(log_odds(posterior), fit$nonzero[[best]]))
}

read_samples <- function(connection, samples, genes) {
  values <- readBin(connection, "double", samples * genes, endian = "little")
  stopifnot(length(values) == samples * genes)
  matrix(values, samples, genes, byrow = TRUE, dimnames = list(NULL, paste0("g", seq_len(genes))))
}

main <- function(peer, task, values) {
  run <- list(glmnet = run_glmnet, ranger = run_ranger, pamr = run_pamr)[[peer]]
  loadNamespace(peer)
  splits <- jsonlite::read_json(task, simplifyVector = TRUE, simplifyDataFrame = FALSE)
  connection <- file(values, "rb")
  on.exit(close(connection))

  results <- list()
  seconds <- 0
  for (number in seq_along(splits)) {
    split <- splits[[number]]
    train <- read_samples(connection, length(split$classes), split$genes)
    test <- read_samples(connection, split$tested, split$genes)
    set.seed(number)
    time <- system.time(answers <- run(train, factor(split$classes), test))
    seconds <- seconds + time[["user.self"]] + time[["sys.self"]]
    for (name in names(answers)) {
      results[[name]] <- c(results[[name]], answers[name], use.names = FALSE)
    }
  }
  cat(jsonlite::toJSON(list(seconds = jsonlite::unbox(seconds), results = results), digits = NA))
}

do.call(main, as.list(commandArgs(trailingOnly = TRUE)))

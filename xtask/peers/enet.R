# Times glmnet's elastic-net paths. Usage: Rscript enet.R TASK VALUES
#
# TASK is JSON with alpha, the number of repeats, the number of genes, each sample's class and the
# samples of each fit, all counted from 0. VALUES holds the samples as little-endian doubles. Each
# fit standardises its genes, which is not timed. It prints JSON: for each repeat the seconds of all
# fits, and for each fit the objective at every step.

objectives <- function(fit, values, classes, alpha) {
  by_score <- coef(fit)
  if (!is.list(by_score)) by_score <- list(by_score)
  scores <- lapply(by_score, function(all) {
    sweep(as.matrix(values %*% all[-1, ]), 2, all[1, ], "+")
  })
  if (length(scores) == 1) scores <- c(list(0 * scores[[1]]), scores)
  loss <- log(Reduce(`+`, lapply(scores, exp)))
  for (class in seq_along(scores)) loss <- loss - scores[[class]] * (classes == class - 1)
  penalties <- lapply(by_score, function(all) {
    alpha * Matrix::colSums(abs(all[-1, ])) + (1 - alpha) / 2 * Matrix::colSums(all[-1, ]^2)
  })
  unname(colMeans(loss) + fit$lambda * Reduce(`+`, penalties))
}

files <- commandArgs(trailingOnly = TRUE)
task <- jsonlite::read_json(files[1], simplifyVector = TRUE, simplifyMatrix = FALSE)
count <- length(task$classes) * task$genes
all_values <- t(matrix(readBin(files[2], "double", count, endian = "little"), task$genes))
# Without this, a path may end before its hundredth step.
glmnet::glmnet.control(fdev = 0, devmax = 1)

seconds <- numeric(task$repeats)
reached <- list()
for (samples in task$fits) {
  values <- scale(all_values[samples + 1, ])
  classes <- task$classes[samples + 1]
  for (index in seq_len(task$repeats)) {
    invisible(gc())
    start <- Sys.time()
    fit <- glmnet::glmnet(
      values, factor(classes),
      family = if (max(classes) > 1) "multinomial" else "binomial",
      alpha = task$alpha, standardize = FALSE, nlambda = 100, lambda.min.ratio = 0.01
    )
    seconds[index] <- seconds[index] + as.numeric(Sys.time() - start, units = "secs")
  }
  reached[[length(reached) + 1]] <- objectives(fit, values, classes, task$alpha)
}
cat(jsonlite::toJSON(list(seconds = seconds, objectives = reached), digits = NA))

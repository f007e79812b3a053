# A small cohort in which the first four genes follow the class.
cohort <- function(samples = 24, genes = 40) {
  set.seed(1)
  sheet <- data.frame(sample = sprintf("s%02d", seq_len(samples)), label = c("normal", "tumour"))
  values <- matrix(round(stats::rnorm(genes * samples, mean = 8), 3), nrow = genes)
  dimnames(values) <- list(paste0("g", seq_len(genes)), sheet$sample)
  values[1:4, ] <- values[1:4, ] + outer(c(4, -4, 4, -4), sheet$label == "tumour")
  list(values = values, sheet = sheet)
}

quickly <- function(...) {
  genebag::evaluate(..., genes = 4, bags = 3, cv = "kfold:3x1")
}

scores <- function(...) {
  quickly(...)$predictions$score
}

# R's side of test_agreement.py. Its arguments are the methods.

values <- as.matrix(read.delim("matrix.tsv", row.names = 1))
sheet <- read.delim("sheet.tsv")
set.seed(1)
shuffled <- values[, sample(ncol(values))]

# R may misread a decimal's last bit, so the numbers travel as bytes.
keep <- function(numbers, ...) writeBin(numbers, paste(..., "bin", sep = "."))

for (method in commandArgs(trailingOnly = TRUE)) {
  options <- list(shuffled, sheet, method = method, genes = 8, bags = 3, seed = 7)
  results <- do.call(genebag::evaluate, c(options, cv = "kfold:3x1"))
  keep(results$predictions$score, method, "evaluated")
  genebag::save_model(do.call(genebag::fit, options), paste0(method, ".r.ron"))
  for (maker in c("command", "python")) {
    model <- genebag::load_model(paste(method, maker, "ron", sep = "."))
    keep(predict(model, values)$score, method, maker)
  }
}

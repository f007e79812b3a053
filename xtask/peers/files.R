# As files.py, for the files that R reads. Usage: MATRIX FILE REPEATS.

given <- commandArgs(trailingOnly = TRUE)
file <- given[2]

write_salmon <- function(values) {
  for (sample in colnames(values)) {
    dir.create(file.path(file, sample), recursive = TRUE)
    reads <- 2^values[, sample]
    tpm <- 1e6 * reads / sum(reads)
    lines <- sprintf("%s\t1500\t1320.500\t%.6f\t%.3f", rownames(values), tpm, reads)
    header <- "Name\tLength\tEffectiveLength\tTPM\tNumReads"
    writeLines(c(header, lines), file.path(file, sample, "quant.sf"))
  }
}

write_object <- function(values) {
  object <- switch(basename(file),
    "frame.rds" = as.data.frame(values),
    "sparse.rds" = Matrix::Matrix(values * (values > quantile(values[, 1], 0.7)), sparse = TRUE),
    # The counts come last, which is the slowest case for genebag.
    "experiment.rds" = SummarizedExperiment::SummarizedExperiment(
      list(logged = values, rounded = round(values), counts = round(2^values))
    ),
    values
  )
  if (endsWith(file, ".RData")) {
    save(object, file = file)
  } else {
    saveRDS(object, file, compress = basename(file) != "plain.rds")
  }
}

if (!file.exists(file)) {
  table <- data.frame(readr::read_tsv(given[1], show_col_types = FALSE), row.names = 1)
  if (basename(file) == "salmon") write_salmon(as.matrix(table)) else write_object(as.matrix(table))
}
read <- function() {
  if (dir.exists(file)) {
    files <- Sys.glob(file.path(file, "*", "quant.sf"))
    suppressMessages(tximport::tximport(files, "salmon", txOut = TRUE, dropInfReps = TRUE))
  } else if (endsWith(file, ".RData")) {
    load(file, new.env())
  } else {
    readRDS(file)
  }
}
seconds <- replicate(as.integer(given[3]), system.time(read())[["elapsed"]])
cat(sprintf("[%s]\n", paste(seconds, collapse = ", ")))

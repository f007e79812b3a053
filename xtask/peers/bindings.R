# Times one call of the R package. Usage: COMMAND OBJECT MATRIX SHEET OUT.

given <- commandArgs(trailingOnly = TRUE)
names(given) <- c("command", "kind", "matrix", "sheet", "out")
invisible(loadNamespace("genebag"))

peak_bytes <- function() {
  line <- grep("VmHWM", readLines("/proc/self/status"), value = TRUE)
  1024 * as.numeric(gsub("\\D", "", line))
}

header <- scan(given[["matrix"]], "", sep = "\t", nlines = 1, quiet = TRUE)
types <- c("character", rep("numeric", length(header) - 1))
frame <- read.delim(given[["matrix"]], colClasses = types, check.names = FALSE, quote = "")
values <- as.matrix(frame[-1])
rownames(values) <- frame[[1]]
sheet <- read.delim(given[["sheet"]])
data <- switch(given[["kind"]],
  matrix = values,
  integer = `storage.mode<-`(values, "integer"),
  sparse = Matrix::Matrix(values, sparse = TRUE),
  frame = frame,
  "tidy-frame" = data.frame(sample = colnames(values), t(values))
)
work <- function() {
  switch(given[["command"]],
    evaluate = genebag::write_results(genebag::evaluate(data, sheet), given[["out"]]),
    fit = genebag::save_model(genebag::fit(data, sheet), given[["out"]]),
    inspect = genebag::inspect(data)
  )
}
invisible(gc())

# Linux then measures the peak afresh.
cat("5", file = "/proc/self/clear_refs")
before <- peak_bytes()
seconds <- system.time(suppressWarnings(work()))[["elapsed"]]
copies <- (peak_bytes() - before) / (8 * length(values))
cat(sprintf('{"seconds": %f, "copies": %f}\n', seconds, copies))

# Lints the R files that it is given, and fails if any has a lint.

# The tidyverse style, with lines as long as in the Rust and the Python.
linters <- lintr::linters_with_defaults(line_length_linter = lintr::line_length_linter(100))

# The R package's files call each other's functions, and so do its tests.
package <- attach(NULL, name = "genebag")
for (file in Sys.glob(file.path("crates/genebag-r", c("R/*.R", "tests/testthat/helper-*.R")))) {
  sys.source(file, envir = package)
}

found <- 0
for (file in commandArgs(trailingOnly = TRUE)) {
  lints <- lintr::lint(file, linters = linters, parse_settings = FALSE)
  if (length(lints) > 0) {
    print(lints)
  }
  found <- found + length(lints)
}
quit(status = if (found > 0) 1 else 0)

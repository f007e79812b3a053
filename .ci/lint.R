# Lints the R files that it is given, and fails if any has a lint.

# The tidyverse style, with lines as long as in the Rust and the Python.
linters <- lintr::linters_with_defaults(line_length_linter = lintr::line_length_linter(100))

found <- 0
for (file in commandArgs(trailingOnly = TRUE)) {
  lints <- lintr::lint(file, linters = linters, parse_settings = FALSE)
  if (length(lints) > 0) {
    print(lints)
  }
  found <- found + length(lints)
}
quit(status = if (found > 0) 1 else 0)

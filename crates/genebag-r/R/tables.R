# The engine's tables as data frames.

as_frame <- function(text) {
  typed <- function(column) {
    if (is.list(column)) c(NA_character_, column$levels)[column$codes + 2L] else column
  }
  list2DF(lapply(native_columns(text), typed))
}

# Each table among the files, under its name without the extension.
frames_of <- function(files) {
  tables <- files[endsWith(names(files), ".tsv")]
  stats::setNames(lapply(tables, as_frame), sub("[.]tsv$", "", names(tables)))
}

# `types` has a value of each column's type. A field that a row lacks is NA.
rows_to_frame <- function(rows, types) {
  column <- function(name, type) {
    vapply(rows, function(row) c(row[[name]], type[NA])[1], type, USE.NAMES = FALSE)
  }
  list2DF(Map(column, names(types), types))
}

findings_frame <- function(findings) {
  frame <- rows_to_frame(findings, list(kind = "", text = "", option = "", inflates = NA))
  frame$samples <- lapply(findings, `[[`, "samples")
  frame$genes <- lapply(findings, `[[`, "genes")
  frame
}

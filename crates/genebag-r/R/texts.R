# Ids, labels and sheets as the text that the engine reads.

# Each value as a sheet would have it. A missing one is empty.
as_cells <- function(values) {
  if (is.double(values) && !is.object(values)) {
    cells <- sprintf("%.15g", values)
    rounded <- which(is.finite(values))
    rounded <- rounded[as.numeric(cells[rounded]) != values[rounded]]
    cells[rounded] <- sprintf("%.17g", values[rounded])
  } else {
    cells <- as.character(values)
  }
  cells[is.na(values) | is.na(cells)] <- ""
  as_utf8(cells)
}

# In the C locale, enc2utf8 would spell out the bytes of text that is UTF-8 already.
as_utf8 <- function(texts) {
  foreign <- Encoding(texts) == "latin1" | !validUTF8(texts)
  texts[foreign] <- enc2utf8(texts[foreign])
  if (!all(validUTF8(texts))) {
    fail("some text is not in its declared encoding; convert it with iconv()")
  }
  texts
}

as_ids <- function(names) {
  if (!is.null(names)) as_cells(names)
}

is_table <- function(value) {
  is.data.frame(value) || inherits(value, "DataFrame")
}

# Row names that only count the rows are no ids.
row_ids <- function(table) {
  names <- rownames(table)
  if (!identical(names, as.character(seq_len(nrow(table))))) as_ids(names)
}

# Columns such as lists and matrices have no single value for a row, and are left out.
column_texts <- function(columns) {
  is_plain <- function(column) {
    is.null(dim(column)) && (is.atomic(column) || inherits(column, c("Rle", "POSIXlt")))
  }
  texts <- lapply(Filter(is_plain, columns), as_cells)
  stats::setNames(texts, as_cells(names(texts)))
}

table_texts <- function(table) {
  list(ids = row_ids(table), columns = column_texts(as.list(table)))
}

# Named arguments. Their names, checks and help are the command's own.

arguments <- function(command = c("evaluate", "fit", "predict", "adapt", "inspect")) {
  rows_to_frame(native_arguments(match.arg(command)), list(name = "", group = "", help = ""))
}

add_options <- function(request, options) {
  if (sum(nzchar(names(options))) < length(options)) {
    fail("each argument after `samples` needs its name, as in `label = \"status\"`")
  }
  for (place in seq_along(options)) {
    add_option(request, as_utf8(names(options)[place]), options[[place]])
  }
}

add_option <- function(request, name, value) {
  if (is_table(value)) {
    request$table(name, table_texts(value))
  } else if (is.list(value) && all(vapply(value, is_table, NA))) {
    lapply(value, function(table) request$table(name, table_texts(table)))
  } else if (is.list(value) || !(is.null(value) || is.atomic(value)) || NCOL(value) > 1) {
    fail("`", name, "` takes a value, a vector or a data frame, and not a ", class(value)[1])
  } else if (length(value) == 1) {
    request$one(name, sub("^~/", paste0(path.expand("~"), "/"), as_cells(value)))
  } else if (!is.null(value)) {
    request$vector(name, as_cells(value), as_ids(names(value)))
  }
}

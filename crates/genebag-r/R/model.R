# A model is the text of the command's file, so saveRDS keeps it whole.

fit <- function(data, samples = NULL, ..., progress = interactive()) {
  as_model(run("fit", list(samples = samples, ...), list(data), progress = progress))
}

adapt <- function(model, data, samples = NULL, ..., progress = interactive()) {
  as_model(run_with(model, "adapt", list(samples = samples, ...), list(data), progress))
}

load_model <- function(path) {
  as_model(run_with(path, "load"))
}

save_model <- function(model, path) {
  if (!inherits(model, "genebag_model")) {
    fail("`model` must come from `genebag::fit()`, `genebag::adapt()` or `genebag::load_model()`")
  }
  run_with(model, "save", list(out = path))
  invisible(path)
}

predict.genebag_model <- function(object, newdata, samples = NULL, ..., progress = interactive()) {
  if (missing(newdata)) {
    fail("give `newdata`; a model does not hold its training samples")
  }
  reply <- run_with(object, "predict", list(samples = samples, ...), list(newdata), progress)
  tables <- frames_of(reply$files)
  structure(
    tables$predictions,
    summary = tables[["summary"]], subgroups = tables[["subgroups"]],
    verdict = reply$facts$verdict, notes = reply$notes
  )
}

coef.genebag_model <- function(object, ...) {
  signature <- summary(object)
  structure(signature$genes, intercept = unlist(signature$intercept))
}

summary.genebag_model <- function(object, ...) {
  reply <- run_with(object, "show")
  genes <- list(genes = as_frame(reply$files[["signature.tsv"]]))
  structure(c(genes, reply$facts), class = "summary.genebag_model")
}

print.genebag_model <- function(x, ...) {
  writeLines(strwrap(paste0("A genebag model: ", x$description, ".")))
  invisible(x)
}

print.summary.genebag_model <- function(x, ...) {
  writeLines(c(x$explanation, ""))
  print(utils::head(x$genes, 10), row.names = FALSE)
  if (nrow(x$genes) > 10) {
    cat("and", nrow(x$genes) - 10, "more rows, which coef() lists\n")
  }
  invisible(x)
}

as_model <- function(reply) {
  structure(c(reply$facts, list(notes = reply$notes, files = reply$files)), class = "genebag_model")
}

run_with <- function(model, command, options = list(), data = list(), progress = FALSE) {
  if (inherits(model, "genebag_model")) {
    return(run(command, options, data, files = model$files, progress = progress))
  }
  if (!is_paths(model) || length(model) > 1) {
    fail("a model must come from `genebag::fit()`, or be the path of a model file")
  }
  run(command, options, data, inputs = model, progress = progress)
}

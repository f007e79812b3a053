# Estimating how well the samples can be classified.

evaluate <- function(data, samples = NULL, ..., progress = interactive()) {
  reply <- run("evaluate", list(samples = samples, ...), list(data), progress = progress)
  facts <- reply$facts
  parts <- list(
    headline = facts$headline, verdict = facts$verdict,
    findings = findings_frame(facts$findings), notes = reply$notes
  )
  structure(
    c(frames_of(reply$files), parts),
    text = facts$text, files = reply$files, inputs = facts$inputs, class = "genebag_results"
  )
}

write_results <- function(results, folder) {
  if (!inherits(results, "genebag_results")) {
    fail("`results` must come from `genebag::evaluate()`")
  }
  run("write", list(out = folder), files = attr(results, "files"), inputs = attr(results, "inputs"))
  invisible(folder)
}

print.genebag_results <- function(x, ...) {
  cat(attr(x, "text"))
  invisible(x)
}

summary.genebag_results <- function(object, ...) {
  rows <- object$summary
  for (column in names(object$headline)) {
    rows <- rows[rows[[column]] == object$headline[[column]], ]
  }
  rownames(rows) <- NULL
  rows[c("metric", "mean", "low", "high", "sd", "n", "p_value", "note")]
}

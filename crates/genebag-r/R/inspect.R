# What was understood of the data.

inspect <- function(data, samples = NULL, ..., progress = interactive()) {
  facts <- run("inspect", list(samples = samples, ...), list(data), progress = progress)$facts
  facts$findings <- findings_frame(facts$findings)
  structure(facts[names(facts) != "text"], text = facts$text, class = "genebag_inspection")
}

print.genebag_inspection <- function(x, ...) {
  cat(attr(x, "text"))
  invisible(x)
}

# Base graphics. The report that write_results() writes has more.

colours <- function(count) {
  rep_len(unname(grDevices::palette.colors(8, "Okabe-Ito"))[c(6, 7, 4, 8, 2, 3, 1)], count)
}

plot.genebag_results <- function(x, metric = "balanced_accuracy", ...) {
  rows <- x$summary[x$summary$metric == metric & !is.na(x$summary$mean), ]
  if (nrow(rows) == 0) {
    fail("no result has `", metric, "`; there are ", toString(unique(x$summary$metric)))
  }
  # Each method is drawn with one rule: the headline's if it has that, and else its first.
  rows <- rows[order(rows$rule != x$headline$rule), ]
  rows <- rows[rows$rule == rows$rule[match(rows$method, rows$method)], ]
  sets <- unique(rows$genes)
  sets <- sets[order(suppressWarnings(as.numeric(sets)), sets != "all")]
  methods <- unique(rows$method)
  number <- match(rows$method, methods)
  at <- match(rows$genes, sets) + 0.5 * (number - mean(seq_along(methods))) / length(methods)
  colour <- colours(length(methods))[number]
  is_headline <- rows$method == x$headline$method & rows$genes == x$headline$genes

  defaults <- list(
    x = at, y = rows$mean, col = colour, pch = ifelse(is_headline, 19, 1), xaxt = "n", las = 1,
    xlim = c(0.5, length(sets) + 0.5), ylim = range(rows$mean, rows$low, rows$high, na.rm = TRUE),
    xlab = "genes", ylab = paste(gsub("_", " ", metric), "with 95% interval"),
    sub = "The filled point is the result to quote; the best point is no fair estimate."
  )
  do.call(graphics::plot, utils::modifyList(defaults, list(...)))
  graphics::axis(1, at = seq_along(sets), labels = sets, gap.axis = 0.1)
  graphics::segments(at, rows$low, at, rows$high, col = colour)
  graphics::legend(
    "bottom", methods,
    col = colours(length(methods)), lty = 1, horiz = TRUE, bty = "n", inset = 1, xpd = TRUE
  )
  invisible(x)
}

plot.genebag_model <- function(x, top = 20, ...) {
  genes <- coef(x)
  genes <- genes[!is.na(genes$weight) & !duplicated(genes[!names(genes) %in% by_batch]), ]
  if (nrow(genes) == 0) {
    fail("this model's score is no weighted sum, so it has no weights to plot")
  }
  genes <- genes[rev(utils::head(order(-abs(genes$weight)), top)), ]
  labels <- weight_labels(genes)
  margins <- graphics::par("mai")
  margins[2] <- min(max(graphics::strwidth(labels, "inches")) + 0.4, graphics::par("fin")[1] / 2)
  earlier <- graphics::par(mai = margins)
  on.exit(graphics::par(earlier))
  defaults <- list(
    height = genes$weight, names.arg = labels, horiz = TRUE, las = 1, border = NA,
    col = colours(2)[1 + (genes$weight > 0)],
    xlab = if (length(x$classes) == 2) paste("weight, positive for", x$classes[2]) else "weight"
  )
  do.call(graphics::barplot, utils::modifyList(defaults, list(...)))
  invisible(x)
}

# A model that knows batches repeats each gene's row, with other values in these columns.
by_batch <- c("batch", "mean", "sd")

weight_labels <- function(genes) {
  known <- function(column, otherwise) {
    own <- genes[[column]]
    if (is.null(own)) otherwise else ifelse(is.na(own), otherwise, own)
  }
  labels <- known("covariate", known("symbol", genes$gene))
  for (column in intersect(c("other_gene", "category", "class"), names(genes))) {
    joint <- if (column == "other_gene") " > " else ": "
    labels <- ifelse(is.na(genes[[column]]), labels, paste0(labels, joint, genes[[column]]))
  }
  labels
}

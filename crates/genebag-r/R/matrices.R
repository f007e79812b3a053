# Hands expression values to the engine, a block at a time, so that only it holds a copy.

block_values <- 2^19

# One matrix, or several cohorts in a list or a vector of paths.
add_data <- function(request, data) {
  is_several <- (is.list(data) && !is.object(data)) || (is_paths(data) && length(data) > 1)
  cohorts <- if (is_several) as.list(data) else list(data = data)
  for (number in seq_along(cohorts)) {
    name <- as_cells(names(cohorts)[number])
    add_cohort(request, c(name[nzchar(name)], paste0("cohort-", number))[1], cohorts[[number]])
  }
}

is_paths <- function(value) {
  is.character(value) && is.null(dim(value)) && length(value) > 0 && !anyNA(value)
}

add_cohort <- function(request, name, cohort) {
  if (is_paths(cohort) && length(cohort) == 1) {
    request$input(as_utf8(path.expand(cohort)))
  } else if (is_table(cohort)) {
    add_frame(request, name, cohort)
  } else if (inherits(cohort, c("SummarizedExperiment", "eSet", "DGEList"))) {
    parts <- experiment_parts(request, cohort)
    genes <- list(ids = as_ids(parts$gene_ids), columns = column_texts(as.list(parts$genes)))
    samples <- list(ids = as_ids(parts$sample_ids), columns = column_texts(as.list(parts$samples)))
    request$matrix(name, "experiment", matrix_values(parts$values), genes, samples)
  } else {
    values <- matrix_values(cohort)
    ids <- function(names) list(ids = as_ids(names))
    request$matrix(name, "array", values, ids(rownames(cohort)), ids(colnames(cohort)))
  }
}

experiment_parts <- function(request, object) {
  if (inherits(object, "DGEList")) {
    parts <- list(values = object$counts, genes = object$genes, samples = object$samples)
    request$assay("counts")
  } else if (inherits(object, "eSet")) {
    names <- Biobase::assayDataElementNames(object)
    names <- names[order(names != "exprs")]
    values <- Biobase::assayDataElement(object, names[request$assay(as_cells(names))])
    parts <- list(values = values, genes = Biobase::fData(object), samples = Biobase::pData(object))
  } else {
    assays <- SummarizedExperiment::assays(object, withDimnames = FALSE)
    names <- if (is.null(names(assays))) seq_along(assays) else names(assays)
    return(list(
      values = assays[[request$assay(as_cells(names))]],
      genes = SummarizedExperiment::rowData(object), gene_ids = rownames(object),
      samples = SummarizedExperiment::colData(object), sample_ids = colnames(object)
    ))
  }
  c(parts, list(gene_ids = rownames(parts$values), sample_ids = colnames(parts$values)))
}

# Also of a sparse matrix, and of one that stays in its file.
matrix_values <- function(matrix) {
  if (length(dim(matrix)) != 2 || (is.matrix(matrix) && !is.numeric(matrix))) {
    fail(
      "data must be numbers with a column for each sample and a row for each gene, as a matrix, ",
      "a data frame, a SummarizedExperiment, an ExpressionSet or a path; this is of class ",
      class(matrix)[1], " and type ", typeof(matrix)
    )
  }
  fill_values(dim(matrix), TRUE, function(columns) as.matrix(matrix[, columns, drop = FALSE]))
}

add_frame <- function(request, name, frame) {
  columns <- as.list(frame)
  # A column that is all NA is logical when it is read.
  has_values <- vapply(columns, function(column) {
    is.null(dim(column)) && (is.numeric(column) || (is.logical(column) && all(is.na(column))))
  }, NA)
  numeric <- columns[has_values]
  # The engine finds the samples. Along the shorter side, they will most likely need no turning.
  shape <- c(nrow(frame), length(numeric))
  values <- fill_values(shape, shape[1] >= shape[2], function(chosen) {
    unlist(numeric[chosen], use.names = FALSE)
  })
  rows <- list(ids = row_ids(frame), columns = column_texts(columns[!has_values]))
  request$matrix(name, "frame", values, rows, list(ids = as_cells(names(numeric))))
}

fill_values <- function(shape, is_by_column, block) {
  values <- NativeValues$new(shape[1], shape[2], is_by_column)
  step <- max(1, block_values %/% max(1, shape[1]))
  blocks <- split(seq_len(shape[2]), (seq_len(shape[2]) - 1) %/% step)
  for (number in seq_along(blocks)) {
    numbers <- block(blocks[[number]])
    storage.mode(numbers) <- "double"
    values$put(blocks[[number]][1], numbers)
    # R would otherwise let the used blocks pile up to a second copy.
    if (number %% 4 == 0) gc(full = FALSE)
  }
  values
}

values <- cohort()$values
sheet <- cohort()$sheet
expected <- scores(values, sheet)

test_that("every kind of object gives the same scores", {
  named <- data.frame(label = sheet$label, row.names = sheet$sample)
  expect_identical(scores(values, named[24:1, , drop = FALSE]), expected)
  expect_identical(scores(values, sheet$label), expected)
  backwards <- rev(stats::setNames(sheet$label, sheet$sample))
  expect_identical(scores(values, label = backwards), expected)
  expect_identical(scores(unname(values), label = sheet$label), expected)
  expect_identical(scores(Matrix::Matrix(values, sparse = TRUE), sheet), expected)
  expect_identical(scores(as.data.frame(values), sheet), expected)
  as_read <- data.frame(gene = rownames(values), values, row.names = NULL)
  expect_identical(scores(as_read, sheet), expected)
  expect_identical(scores(data.frame(t(values), label = sheet$label)), expected)
  expect_identical(scores(data.frame(sheet[1], t(values), label = 0:1, row.names = NULL)), expected)
  expect_identical(scores(data.frame(t(values), row.names = NULL), label = sheet$label), expected)
  phenotypes <- Biobase::AnnotatedDataFrame(named)
  expect_identical(scores(Biobase::ExpressionSet(values, phenoData = phenotypes)), expected)
})

test_that("a SummarizedExperiment gives its assay, its sheet and its gene names", {
  experiment <- SummarizedExperiment::SummarizedExperiment(
    list(other = unname(values[40:1, ]), counts = unname(values)),
    colData = data.frame(status = sheet$label, row.names = sheet$sample),
    rowData = data.frame(symbol = paste0("S", 1:40), row.names = rownames(values))
  )
  results <- quickly(experiment, label = "status")
  expect_identical(results$predictions$score, expected)
  expect_match(results$notes$text, "took the assay `counts`", all = FALSE)
  expect_true(all(results$genes$symbol == sub("g", "S", results$genes$gene)))
  other <- quickly(experiment, label = "status", assay = "other", gene_id = "symbol")
  expect_true(other$genes$gene[1] %in% paste0("S", 37:40))
  expect_error(quickly(experiment, assay = "tpm"), "no assay `tpm`")
})

test_that("integers and NA are read as numbers and missing values", {
  counts <- round(2^values)
  counts[3, 4] <- NA
  whole <- counts
  storage.mode(whole) <- "integer"
  expect_identical(suppressWarnings(scores(whole, sheet)), suppressWarnings(scores(counts, sheet)))
  expect_identical(suppressWarnings(genebag::inspect(whole, sheet))$missing, 1)
})

test_that("an unused level is no class, and NA is no label", {
  labels <- factor(sheet$label, levels = c("unused", "tumour", "normal"))
  expect_identical(scores(values, label = labels), expected)
  labels[1] <- NA
  expect_warning(results <- quickly(values, label = labels), "s01", class = "genebag_warning")
  expect_false("s01" %in% results$predictions$sample)
})

test_that("a transposed matrix is turned if its ids show it, and refused if not", {
  expect_identical(scores(t(values), sheet), expected)
  expect_error(quickly(t(unname(values)), label = sheet$label), "24 values.*40 samples.*samples_in")
  expect_identical(scores(t(unname(values)), label = sheet$label, samples_in = "rows"), expected)
})

test_that("bad input is an error that names its cause", {
  refused <- function(call, words) expect_error(call, words, class = "genebag_error")
  refused(quickly(values, label = sheet$label[-1]), "23 values.*24 samples")
  refused(quickly(values), "no labels.*`samples =`")
  refused(quickly(replace(values, 2, Inf), sheet), "`s01`, gene `g2`.*not a finite")
  refused(quickly(values[, 0], sheet), "no values")
  refused(quickly(values[0, ], sheet), "no values")
  refused(quickly(NULL, sheet), "must be numbers")
  refused(quickly(values > 8, sheet), "type logical")
  refused(quickly(array(1, c(2, 2, 2)), sheet), "must be numbers")
  refused(quickly(values[, c(1, 1:24)], sheet), "repeated: `s01`")
  refused(quickly("absent.tsv"), "cannot read absent.tsv")
  refused(quickly(values, sheet, lable = "x"), "no argument `lable`")
  refused(quickly(values, sheet, "label"), "needs its name")
  refused(quickly(values, sheet, kernel = "round"), "`kernel =` does not take `round`.*linear")
  refused(quickly(values, sheet, paired = "yes"), "true or false")
  refused(quickly(values, sheet, group = mean), "not a function")
  refused(quickly(data.frame(t(values), g0 = c("ND", 1:23 / 7)), sheet), "`g0`.*as text.*`ND`")
})

test_that("a sparse matrix that cannot be made dense is refused at once", {
  huge <- Matrix::sparseMatrix(1, 1, x = 1, dims = c(2e6, 2e6))
  expect_error(quickly(huge, sheet), "more memory than is free")
})

test_that("text in any encoding stays the same text", {
  labels <- c("b\u00e9nin", "=tumour")[rep(1:2, 12)]
  for (given in list(labels, iconv(labels, "UTF-8", "latin1"))) {
    expect_setequal(quickly(values, label = given)$predictions$truth, labels)
  }
})

test_that("several cohorts are joined under their names", {
  results <- suppressWarnings(quickly(list(oslo = values[, 1:12], rome = values[, 13:24]), sheet))
  expect_setequal(results$subgroups$value, c("oslo", "rome"))
})

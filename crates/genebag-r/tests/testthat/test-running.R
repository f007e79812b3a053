values <- cohort()$values
sheet <- cohort()$sheet

test_that("results that were saved still write their folder", {
  path <- tempfile()
  saveRDS(quickly(values, sheet), path)
  folder <- genebag::write_results(readRDS(path), tempfile())
  written <- utils::read.delim(file.path(folder, "summary.tsv"))
  expect_equal(written$mean, readRDS(path)$summary$mean)
  expect_true(file.exists(file.path(folder, "report.html")))
})

test_that("a finding is a warning whose advice is R", {
  twice <- values[, rep(1:12, each = 2)] + stats::rnorm(40 * 24, sd = 0.05)
  colnames(twice) <- paste0("patient", rep(letters[1:12], each = 2), "_", 1:2)
  labels <- rep(sheet$label[1:12], each = 2)
  results <- suppressWarnings(quickly(twice, label = labels))
  expect_warning(genebag::inspect(twice, label = labels), "group_pattern = \"")
  cure <- eval(str2lang(paste0("list(", results$findings$option[1], ")")))
  expect_false(any(do.call(quickly, c(list(twice, label = labels), cure))$findings$inflates))
})

test_that("a forked child does not hang after its parent has worked", {
  expected <- scores(values, sheet)
  children <- lapply(1:2, function(child) parallel::mcparallel(scores(values, sheet)))
  for (child in children) {
    expect_identical(parallel::mccollect(child, wait = FALSE, timeout = 60)[[1]], expected)
  }
})

test_that("long work shows progress, and an interrupt stops it", {
  system(paste("sleep 3 && kill -INT", Sys.getpid()), wait = FALSE)
  shown <- utils::capture.output(type = "message", {
    outcome <- tryCatch(
      genebag::evaluate(values, sheet, genes = 4, permutations = 1e5, progress = TRUE),
      interrupt = function(condition) "stopped"
    )
  })
  expect_identical(outcome, "stopped")
  expect_match(shown, "evaluating: ", all = FALSE)
  expect_length(scores(values, sheet), 24 * 5)
})

test_that("a table may have no rows", {
  results <- genebag::evaluate(values, sheet, genes = "all", bags = 0, cv = "kfold:3x1")
  expect_identical(results$genes$frequency, numeric())
})

values <- cohort()$values
sheet <- cohort()$sheet
model <- genebag::fit(values[, 1:14], label = sheet$label[1:14], genes = 4, bags = 5)
new <- values[, 24:15]

test_that("predictions have the command's columns and the input's order", {
  calls <- predict(model, new[40:1, ], label = sheet$label[24:15])
  expect_named(calls, c("sample", "call", "score", "agreement", "probability", "truth"))
  expect_identical(calls$sample, colnames(new))
  expect_identical(calls$call, calls$truth)
  expect_identical(calls$score, predict(model, new)$score)
  expect_true("auc" %in% attr(calls, "summary")$metric)
  expect_identical(predict(model, `colnames<-`(new, NULL))$sample, sprintf("%02d", 1:10))
  expect_equal(predict(model, new[, 2, drop = FALSE])$score, calls$score[2])
})

test_that("the coefficients give the scores", {
  genes <- coef(model)
  by_hand <- colSums(genes$weight * (new[genes$gene, ] - genes$mean) / genes$sd)
  expect_equal(unname(by_hand) + attr(genes, "intercept"), predict(model, new)$score)
})

test_that("a model survives saveRDS and its own file, which replaces no other", {
  path <- tempfile()
  saveRDS(model, path)
  expect_identical(predict(readRDS(path), new), predict(model, new))
  expect_error(genebag::save_model(model, path), "not a model")
  saved <- genebag::save_model(model, tempfile())
  expect_identical(predict(genebag::load_model(saved), new), predict(model, new))
  expect_error(genebag::adapt(saved, new, out = saved), "never overwritten")
  model$files$model.ron <- model$files$model.ron[1:100]
  expect_error(predict(model, new), class = "genebag_error")
})

test_that("a shifted cohort is warned of, and adapting cures it", {
  shifted <- new + 4 * c(1, -1)
  expect_warning(predict(model, shifted), "genebag::adapt()", fixed = TRUE)
  expect_identical(predict(genebag::adapt(model, shifted), shifted)$call, sheet$label[24:15])
})

test_that("the methods show a model and its results", {
  results <- quickly(values, sheet, method = c("svm", "lda"))
  expect_output(print(model), "svm on 4 of 40 genes")
  expect_output(print(summary(model)), "intercept")
  expect_output(print(results), "balanced accuracy")
  expect_output(print(genebag::inspect(values, sheet)), "evaluate.data, samples = samples")
  expect_false(anyDuplicated(summary(results)$metric) > 0)
  grDevices::pdf(NULL)
  on.exit(grDevices::dev.off())
  expect_identical(plot(model), model)
  expect_identical(plot(results), results)
  expect_error(plot(results, metric = "luck"), "there are")
})

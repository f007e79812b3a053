\name{adapt}
\alias{adapt}
\title{Adapt a Model to Another Laboratory's Cohort}
\description{
The model keeps its weights, and takes its scale, its genes' means and its threshold from the new
cohort. No label is read, so its calls on that cohort are still an external validation. The cohort
needs at least 10 samples, and every class must be among them.
}
\usage{
adapt(model, data, samples = NULL, ..., progress = interactive())
}
\arguments{
  \item{model}{A \code{genebag_model}, or the path of a model file. It is left as it is.}
  \item{data}{Expression values: a matrix with a column for each sample, dense or sparse; a data
    frame; a \code{SummarizedExperiment}, an \code{ExpressionSet} or a \code{DGEList}; or the path
    of a file.}
  \item{samples}{The sample sheet, as a data frame or a path, or a vector of labels. It is not needed
    if the data hold the labels.}
  \item{...}{The options of \command{genebag adapt}, with underscores for hyphens, such as \code{prevalence}.
    \code{\link{arguments}("adapt")} lists them.}
  \item{progress}{Whether long work shows a line of progress.}
}
\value{
A new \code{genebag_model}.
}
\examples{
set.seed(1)
status <- rep(c("normal", "tumour"), 15)
values <- matrix(rnorm(50 * 30, mean = 8), nrow = 50,
                 dimnames = list(paste0("gene", 1:50), paste0("s", 1:30)))
values[1:5, status == "tumour"] <- values[1:5, status == "tumour"] + 1.5
model <- fit(values[, 1:16], label = status[1:16], genes = 4)

elsewhere <- 1.2 * values[, 17:30] + rnorm(50)
adapted <- adapt(model, elsewhere)
table(predict(adapted, elsewhere)$call, status[17:30])
}

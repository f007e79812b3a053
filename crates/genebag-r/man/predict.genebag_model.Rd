\name{predict.genebag_model}
\alias{predict.genebag_model}
\title{Call New Samples}
\description{
Genes are matched by id. Where the samples have labels, the calls are also judged. A warning says if
the samples are unlike the training data.
}
\usage{
\method{predict}{genebag_model}(object, newdata, samples = NULL, ..., progress = interactive())
}
\arguments{
  \item{object}{A \code{genebag_model}.}
  \item{newdata}{Expression values: a matrix with a column for each sample, dense or sparse; a data
    frame; a \code{SummarizedExperiment}, an \code{ExpressionSet} or a \code{DGEList}; or the path
    of a file.}
  \item{samples}{The sample sheet, as a data frame or a path, or a vector of labels. It is not needed
    if the data hold the labels.}
  \item{...}{The options of \command{genebag predict}, with underscores for hyphens, such as \code{label},
    \code{fill_missing} and \code{out}.
    \code{\link{arguments}("predict")} lists them.}
  \item{progress}{Whether long work shows a line of progress.}
}
\value{
A data frame with the command's columns and the samples in their order: \code{sample}, \code{call},
\code{score}, \code{agreement}, \code{probability} and, with labels, \code{truth}. Beyond two classes
it has a score and a probability for each. Its attributes are the \code{notes} and, with labels, the
\code{summary}, the \code{verdict} and any \code{subgroups}.
}
\examples{
set.seed(1)
status <- rep(c("normal", "tumour"), 15)
values <- matrix(rnorm(50 * 30, mean = 8), nrow = 50,
                 dimnames = list(paste0("gene", 1:50), paste0("s", 1:30)))
values[1:5, status == "tumour"] <- values[1:5, status == "tumour"] + 1.5

model <- fit(values[, 1:20], label = status[1:20], genes = 4)
calls <- predict(model, values[, 21:30], label = status[21:30])
calls
attr(calls, "verdict")
}

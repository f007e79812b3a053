\name{fit}
\alias{fit}
\alias{save_model}
\alias{load_model}
\title{Train, Save and Load a Model}
\description{
\code{fit} trains on all samples. It gives no estimate of accuracy; \code{\link{evaluate}} with the
same arguments does. A model survives \code{\link{saveRDS}}. \code{save_model} and
\code{load_model} use the model file that the command and the Python package use too.
}
\usage{
fit(data, samples = NULL, ..., progress = interactive())
save_model(model, path)
load_model(path)
}
\arguments{
  \item{data}{Expression values: a matrix with a column for each sample, dense or sparse; a data
    frame; a \code{SummarizedExperiment}, an \code{ExpressionSet} or a \code{DGEList}; or the path
    of a file. A list of these joins several cohorts.}
  \item{samples}{The sample sheet, as a data frame or a path, or a vector of labels. It is not needed
    if the data hold the labels.}
  \item{...}{The options of \command{genebag fit}, with underscores for hyphens, such as \code{label},
    \code{method} and \code{genes}.
    \code{\link{arguments}("fit")} lists them.}
  \item{progress}{Whether long work shows a line of progress.}
  \item{model}{A \code{genebag_model}.}
  \item{path}{A file such as \file{model.ron}. \code{save_model} replaces only an earlier model.}
}
\value{
A list of class \code{genebag_model}, with a \code{description}, the \code{classes} (of two, the
second is the positive one), the ids of all training \code{genes}, and the \code{notes}.
See \code{\link{predict.genebag_model}} and \link{genebag_model} for its methods.
\code{save_model} returns \code{path} invisibly.
}
\examples{
set.seed(1)
status <- rep(c("normal", "tumour"), 15)
values <- matrix(rnorm(50 * 30, mean = 8), nrow = 50,
                 dimnames = list(paste0("gene", 1:50), paste0("s", 1:30)))
values[1:5, status == "tumour"] <- values[1:5, status == "tumour"] + 1.5

model <- fit(values, label = status, method = "enet")
path <- save_model(model, tempfile(fileext = ".ron"))
load_model(path)
}

\name{inspect}
\alias{inspect}
\alias{print.genebag_inspection}
\title{See What Was Understood of the Data}
\description{
Shows the samples, the genes, their scale and the columns that could be the label. It audits
labelled data, and suggests a call of \code{\link{evaluate}}.
}
\usage{
inspect(data, samples = NULL, ..., progress = interactive())
}
\arguments{
  \item{data}{Expression values: a matrix with a column for each sample, dense or sparse; a data
    frame; a \code{SummarizedExperiment}, an \code{ExpressionSet} or a \code{DGEList}; or the path
    of a file. A list of these joins several cohorts.}
  \item{samples}{The sample sheet, as a data frame or a path, or a vector of labels. It is not needed
    if the data hold the labels.}
  \item{...}{The options of \command{genebag inspect}, with underscores for hyphens.
    \code{\link{arguments}("inspect")} lists them.}
  \item{progress}{Whether long work shows a line of progress.}
}
\value{
A list with the fields of \command{genebag inspect --json}. Its \code{findings} are a data frame, in
which \code{option} has the arguments that cure each.
}
\examples{
set.seed(1)
status <- rep(c("normal", "tumour"), 15)
values <- matrix(rnorm(50 * 30, mean = 8), nrow = 50,
                 dimnames = list(paste0("gene", 1:50), paste0("s", 1:30)))
values[1:5, status == "tumour"] <- values[1:5, status == "tumour"] + 1.5

inspect(values, data.frame(sample = colnames(values), status))
}

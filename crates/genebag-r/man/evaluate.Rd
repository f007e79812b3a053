\name{evaluate}
\alias{evaluate}
\title{Estimate How Well Samples Can Be Classified}
\description{
Runs nested cross-validation: scaling, gene selection and tuning are redone in every training set,
so no test sample leaks into them. An audit first looks for what can mislead, such as replicates.
The numbers are those of the command \command{genebag evaluate}.
}
\usage{
evaluate(data, samples = NULL, ..., progress = interactive())
}
\arguments{
  \item{data}{Expression values: a matrix with a column for each sample, dense or sparse; a data
    frame; a \code{SummarizedExperiment}, an \code{ExpressionSet} or a \code{DGEList}; or the path
    of a file. A list of these joins several cohorts.}
  \item{samples}{The sample sheet, as a data frame or a path, or a vector of labels. It is not needed
    if the data hold the labels.}
  \item{...}{The options of \command{genebag evaluate}, with underscores for hyphens, such as \code{label},
    \code{group}, \code{method}, \code{genes}, \code{cv} and \code{permutations}.
    \code{\link{arguments}("evaluate")} lists them.}
  \item{progress}{Whether long work shows a line of progress.}
}
\details{
\code{label}, \code{group} and \code{batch} take the name of a column, or a vector with a value for
each sample. A sheet or a vector that names the samples is joined by those names, and any other is
taken in order. \code{assay} picks one of an object's assays; by default it is the counts, or else
the first.

Warnings have the class \code{genebag_warning} and a \code{kind}, such as \code{"replicates"}.
Ctrl-C stops the work. With \code{out}, a folder keeps the finished splits, and the same call resumes.
}
\value{
A list of class \code{genebag_results}. Its data frames \code{summary}, \code{predictions},
\code{splits}, \code{genes}, \code{comparisons} and \code{confusion}, and on request
\code{subgroups} and \code{learning}, have the columns of the command's files. \code{headline} names
the result to quote, and \code{verdict} says whether it beats chance. \code{findings} has those of
the audit, and \code{notes} all that the command would have printed on the way.
See \link{genebag_results} for its methods.
}
\examples{
set.seed(1)
status <- rep(c("normal", "tumour"), 15)
values <- matrix(rnorm(50 * 30, mean = 8), nrow = 50,
                 dimnames = list(paste0("gene", 1:50), paste0("s", 1:30)))
values[1:5, status == "tumour"] <- values[1:5, status == "tumour"] + 1.5

results <- evaluate(values, label = status, genes = "4,16,tuned", cv = "kfold:3x2", bags = 10)
results
head(results$predictions)
}

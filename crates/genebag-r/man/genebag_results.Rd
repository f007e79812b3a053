\name{genebag_results}
\alias{genebag_results}
\alias{write_results}
\alias{print.genebag_results}
\alias{summary.genebag_results}
\alias{plot.genebag_results}
\title{Show and Write the Results of an Evaluation}
\description{
\code{summary} gives the metrics of the result to quote. \code{plot} draws one metric against the
number of genes. \code{write_results} writes the command's folder, with the tables and
\file{report.html}. It replaces only what an earlier evaluation wrote there.
}
\usage{
\method{print}{genebag_results}(x, ...)
\method{summary}{genebag_results}(object, ...)
\method{plot}{genebag_results}(x, metric = "balanced_accuracy", ...)
write_results(results, folder)
}
\arguments{
  \item{x, object, results}{What \code{\link{evaluate}} returned.}
  \item{metric}{One of those in \code{x$summary}, such as \code{"auc"}.}
  \item{folder}{The path to write to.}
  \item{...}{For \code{plot}, arguments of \code{\link[graphics]{plot.default}}.}
}
\value{
\code{summary} returns a data frame with a row for each metric, whose 95\% interval runs from
\code{low} to \code{high}. \code{write_results} returns \code{folder}, and the others \code{x},
all invisibly.
}
\examples{
set.seed(1)
status <- rep(c("normal", "tumour"), 15)
values <- matrix(rnorm(50 * 30, mean = 8), nrow = 50,
                 dimnames = list(paste0("gene", 1:50), paste0("s", 1:30)))
values[1:5, status == "tumour"] <- values[1:5, status == "tumour"] + 1.5
results <- evaluate(values, label = status, genes = "4,16,tuned", cv = "kfold:3x2", bags = 10)

summary(results)
plot(results, metric = "auc")
write_results(results, tempfile())
}

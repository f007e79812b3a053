\name{arguments}
\alias{arguments}
\title{List the Arguments of a Function}
\description{
The functions take the command's options through \code{...}. This lists them from the engine itself.
An option that the command repeats, or takes as a list with commas, takes a vector. One that takes a
file also takes a data frame, or a vector of gene ids. A switch takes \code{TRUE}.
}
\usage{
arguments(command = c("evaluate", "fit", "predict", "adapt", "inspect"))
}
\arguments{
  \item{command}{The name of a function.}
}
\value{
A data frame with the columns \code{name}, \code{group} and \code{help}.
}
\examples{
known <- arguments("evaluate")
writeLines(known$help[known$name == "cv"])
}

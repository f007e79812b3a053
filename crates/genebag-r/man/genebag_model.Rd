\name{genebag_model}
\alias{genebag_model}
\alias{print.genebag_model}
\alias{summary.genebag_model}
\alias{print.summary.genebag_model}
\alias{coef.genebag_model}
\alias{plot.genebag_model}
\title{Show a Model's Genes and Weights}
\description{
\code{coef} gives the table of \command{genebag show}. \code{summary} adds what the model was trained
on, and how to compute its scores by hand. \code{plot} draws the largest weights.
}
\usage{
\method{print}{genebag_model}(x, ...)
\method{coef}{genebag_model}(object, ...)
\method{summary}{genebag_model}(object, ...)
\method{plot}{genebag_model}(x, top = 20, ...)
}
\arguments{
  \item{x, object}{A \code{genebag_model}.}
  \item{top}{How many weights to draw.}
  \item{...}{For \code{plot}, arguments of \code{\link[graphics]{barplot}}.}
}
\value{
\code{coef} returns a data frame with the columns \code{gene}, \code{weight}, \code{mean} and
\code{sd}, and the attribute \code{intercept}. A linear model's score for two classes is the
intercept plus the sum of \code{weight * (x - mean) / sd}. \code{summary} returns a list with the
fields of \command{genebag show --json}. The others return \code{x} invisibly.
}
\examples{
set.seed(1)
status <- rep(c("normal", "tumour"), 15)
values <- matrix(rnorm(50 * 30, mean = 8), nrow = 50,
                 dimnames = list(paste0("gene", 1:50), paste0("s", 1:30)))
values[1:5, status == "tumour"] <- values[1:5, status == "tumour"] + 1.5
model <- fit(values, label = status, genes = 8)

coef(model)
summary(model)
plot(model)
}

# Runs one call of the engine, and passes on its warnings and its progress.

quiet_seconds <- 1

# `data` is a list, which is empty for a call that has none.
run <- function(command, options, data = list(), files = list(), inputs = character(),
                progress = FALSE) {
  request <- NativeRequest$new(command)
  add_options(request, options)
  for (name in names(files)) request$file(name, files[[name]])
  for (path in inputs) request$input(as_utf8(path.expand(path)))
  for (matrices in data) add_data(request, matrices)

  show <- progress_line(progress)
  call <- request$start()
  on.exit({
    call$stop()
    show("")
  })
  notes <- list()
  repeat {
    event <- call$wait()
    if (is.null(event)) {
      show(call$progress())
      # R looks for Ctrl-C here.
      Sys.sleep(0)
    } else if (!is.null(event[["note"]])) {
      notes <- c(notes, event["note"])
      if (event$note$is_warning) {
        show("")
        warn(event$note)
      }
    } else if (!is.null(event[["failure"]])) {
      fail(event$failure)
    } else {
      event$notes <- rows_to_frame(notes, list(kind = "", text = "", is_warning = NA))
      return(event)
    }
  }
}

warn <- function(note) {
  warning(warningCondition(note$text, kind = note$kind, class = "genebag_warning"))
}

fail <- function(...) {
  stop(errorCondition(paste0(...), class = "genebag_error"))
}

# Returns a function that shows a line, once the work has taken a while.
progress_line <- function(is_wanted) {
  start <- proc.time()[["elapsed"]]
  state <- new.env()
  state$shown <- ""
  function(text) {
    is_due <- isTRUE(is_wanted) && proc.time()[["elapsed"]] - start > quiet_seconds
    if (is_due && text != state$shown) {
      padded <- formatC(text, width = -nchar(state$shown))
      cat("\r", padded, if (!nzchar(text)) "\r", sep = "", file = stderr())
      state$shown <- text
    }
  }
}

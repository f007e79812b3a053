//! Inner cross-validation on a training set. It settles, in this order, the gene count and the
//! learner's parameter, and then the threshold and the probabilities.

mod calibration;
mod deviance;
mod grid_search;
mod held_out;
mod inner_folds;
mod request;
mod searches;
mod standing;
mod target;
#[cfg(test)]
mod tests;

use genebag_prep::Prep;

pub(crate) use held_out::MOST_KEPT_BAGS;
pub(crate) use inner_folds::INNER_FOLDS;
pub(crate) use request::{Choice, InnerScores, Request};

use crate::Error;
use crate::folds::TrainingSet;
use held_out::HeldOut;
use inner_folds::InnerFolds;
use searches::Searches;

/// One choice for each request, made from the training set alone.
pub(crate) fn tune<'a>(
    train: &TrainingSet<'_>,
    prep: &Prep,
    requests: &[Request<'a>],
) -> Result<Vec<Choice<'a>>, Error> {
    if !requests.iter().any(Request::needs_folds) {
        return Ok(requests.iter().map(|it| Choice::new(it, it.untuned(), 0)).collect());
    }
    let folds = InnerFolds::draw(train, prep, requests);
    let others: Vec<Request<'_>> =
        requests.iter().copied().filter(|request| !request.goes_by_deviance()).collect();
    let mut choices = by_balanced_accuracy(&folds, &others)?;
    for (place, request) in requests.iter().enumerate() {
        if request.goes_by_deviance() {
            choices.insert(place, deviance::tune(&folds, request)?);
        }
    }
    target::find_boundaries(&folds, &mut choices)?;
    Ok(choices)
}

/// The requests share their passes over the folds.
fn by_balanced_accuracy<'a>(
    folds: &InnerFolds<'_>,
    requests: &[Request<'a>],
) -> Result<Vec<Choice<'a>>, Error> {
    let mut search = Searches::over_all_folds(folds, requests);
    let scored: Vec<Request<'_>> = requests.iter().copied().filter(Request::needs_scores).collect();
    let mut held_out = None;
    if folds.len() > 0 && !scored.is_empty() {
        held_out.insert(HeldOut::plan(folds, &scored)?).run_with_search(&mut search, &scored)?;
    } else {
        search.settle()?;
    }

    let search = &search.searches[0];
    let mut choices: Vec<Choice<'_>> = Vec::new();
    for request in requests {
        choices.push(Choice::new(request, search.winner(request), folds.len()));
    }
    if let Some(held_out) = held_out {
        let mut scored: Vec<&mut Choice<'_>> =
            choices.iter_mut().filter(|choice| choice.request.needs_scores()).collect();
        held_out.complete(search, &mut scored)?;
    }
    Ok(choices)
}

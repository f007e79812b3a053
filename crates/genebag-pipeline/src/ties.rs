//! Calls among scores that cannot be told apart.
//!
//! An SVM that finds no way to separate a small class scores every sample −1. If several classes'
//! SVMs do, the highest score is a matter of rounding, which differs between `evaluate` and a model.

use genebag_core::Note;

/// The solver's tolerance. Classes whose scores are this close tie.
pub(crate) const TOLERANCE: f64 = 1e-6;
/// Of two classes, the sign decides unless the score is this close to 0. It is less than the
/// tolerance, since a small C brings sound scores that close.
pub(crate) const ROUNDING: f64 = 1e-9;
/// Among so many calls, one tie may be chance.
const CALLS_PER_CHANCE_TIE: usize = 1000;
/// Among so many calls by pairs, one tie is not worth a note.
const CALLS_PER_SPLIT_VOTE: usize = 10;

/// The class that one sample is given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Call {
    pub(crate) class: usize,
    /// Whether the scores left it to the order of the classes.
    pub(crate) is_tie: bool,
}

impl Call {
    /// From the two-class problems' scores. Of classes that tie, the members' `averages` pick one,
    /// and where those tie too the first wins.
    pub(crate) fn new(scores: &[f64], averages: &[f64], threshold_moved: bool) -> Self {
        if let ([score], [average]) = (scores, averages) {
            // Where every sample scores −1, a tuned threshold falls among the solver's errors.
            let is_tie = average.abs() <= if threshold_moved { TOLERANCE } else { ROUNDING };
            return Self { class: usize::from(*score > 0.0 && !is_tie), is_tie };
        }
        let best = highest_among((0..scores.len()).collect(), scores);
        let best = highest_among(best, averages);
        Self { class: best.first().copied().unwrap_or(0), is_tie: best.len() > 1 }
    }
}

fn highest_among(mut classes: Vec<usize>, scores: &[f64]) -> Vec<usize> {
    let highest = classes.iter().map(|&class| scores[class]).fold(f64::NEG_INFINITY, f64::max);
    classes.retain(|&class| highest - scores[class] <= TOLERANCE);
    classes
}

/// How far one problem's score is ahead: of 0 or, beyond two classes, of the best other class,
/// since a low score still wins where the others are lower. A tie is no lead.
pub(crate) fn lead(scores: &[f64], problem: usize) -> f64 {
    let others = scores[..problem].iter().chain(&scores[problem + 1..]);
    let (lead, least) = match others.copied().reduce(f64::max) {
        Some(best) => (scores[problem] - best, TOLERANCE),
        None => (scores[problem], ROUNDING),
    };
    if lead.abs() <= least { 0.0 } else { lead }
}

/// How many of some calls were ties.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TieCount {
    calls: usize,
    ties: usize,
}

impl TieCount {
    pub(crate) fn add(&mut self, call: Call) {
        self.calls += 1;
        self.ties += usize::from(call.is_tie);
    }

    /// `whose` follows the word "calls".
    pub(crate) fn note(self, whose: &str, is_of_pairs: bool) -> Option<Note> {
        if is_of_pairs { self.split_votes_note(whose) } else { self.warning(whose) }
    }

    /// Pairs cast whole votes, so some ties are to be expected of them.
    fn split_votes_note(self, whose: &str) -> Option<Note> {
        let Self { calls, ties } = self;
        (ties * CALLS_PER_SPLIT_VOTE > calls).then(|| {
            let text = format!(
                "{ties} of {calls} calls{whose} are ties: the pairs' votes favour no one class, so \
                 the first of the best is called. That is rarer with more pairs or more --bags, and \
                 for two classes with an odd number of pairs, as with --genes 30"
            );
            let note = if 2 * ties > calls { Note::warning(text) } else { Note::info(text) };
            note.with_kind("tied-scores")
        })
    }

    fn warning(self, whose: &str) -> Option<Note> {
        let Self { calls, ties } = self;
        (ties > 0 && ties * CALLS_PER_CHANCE_TIE >= calls).then(|| {
            Note::warning(format!(
                "{ties} of {calls} calls{whose} are ties: the best classes score the same, within the \
                 solver's tolerance, so the first of them is called and the call says little. That \
                 happens on very few genes; try more, or for an SVM --class-weights or --method lda"
            ))
            .with_kind("tied-scores")
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn call(scores: &[f64]) -> (usize, bool) {
        let Call { class, is_tie } = Call::new(scores, scores, false);
        (class, is_tie)
    }

    #[test]
    fn the_first_class_within_the_tolerance_of_the_best_wins() {
        assert_eq!(call(&[-2.0, -1.0 - 9e-7, -1.0]), (1, true));
        assert_eq!(call(&[-2.0, -1.0 - 2e-6, -1.0]), (2, false));
        assert_eq!(call(&[-1.0, -1.0, 0.5]), (2, false));
    }

    #[test]
    fn averages_settle_equal_votes_unless_they_tie_too() {
        let votes = [-1.0, 0.2, 0.2];
        assert_eq!(Call::new(&votes, &[9.0, 0.1, 0.3], false), Call { class: 2, is_tie: false });
        assert_eq!(
            Call::new(&votes, &[9.0, 0.1, 0.1 + 1e-9], false),
            Call { class: 1, is_tie: true }
        );
    }

    #[test]
    fn of_two_classes_rounding_does_not_pick_the_positive_one() {
        assert_eq!([call(&[1e-15]), call(&[0.0]), call(&[-1e-15])], [(0, true); 3]);
        assert_eq!([call(&[1e-7]), call(&[-1e-7])], [(1, false), (0, false)]);
        assert_eq!(Call::new(&[1e-7], &[1e-7], true), Call { class: 0, is_tie: true });
    }

    #[test]
    fn ties_of_pairs_get_a_note_beyond_a_tenth_and_a_warning_beyond_half() {
        let warns = |ties| TieCount { calls: 60, ties }.note("", true).map(|it| it.is_warning());
        assert_eq!(
            [0, 6, 7, 30, 31].map(warns),
            [None, None, Some(false), Some(false), Some(true)]
        );
    }

    #[test]
    fn one_tie_among_thousands_of_calls_gets_no_warning() {
        let warns = |ties, calls| TieCount { calls, ties }.warning("").is_some();
        assert!(warns(1, 60) && warns(3, 3000));
        assert!(!warns(0, 0) && !warns(0, 60) && !warns(1, 3000));
    }
}

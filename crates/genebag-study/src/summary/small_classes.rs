//! What small classes do to a result.

use genebag_core::{Note, counted, list_some};
use genebag_cv::{Scheme, Split};
use genebag_metrics::Confusion;

use crate::plan::{Profile, Validation};

/// The test set takes one of a class's groups, and two inner folds need two more.
const FEWEST_FOR_TUNING: usize = 3;

/// Warns where a good success rate hides that small classes are mostly missed.
pub(super) fn missed_warning(profile: &Profile, confusion: &Confusion) -> Option<Note> {
    let (sizes, success) = (profile.labels.class_sizes(), confusion.success().ok()?);
    let mut missed = Vec::new();
    for (class, size) in sizes.iter().enumerate() {
        let is_small = 2 * size * sizes.len() <= profile.labels.len() * 3 / 2;
        let is_poor = |recall: &f64| is_small && *recall < 0.7 && *recall < success - 0.15;
        let recall = confusion.recall(class).ok().filter(is_poor);
        missed.extend(recall.map(|recall| (&profile.class_names[class], 100.0 * recall)));
    }
    let finding = match &missed[..] {
        [] => return None,
        [(name, percent)] => {
            format!("class {name}: only {percent:.0}% of its samples are recognised")
        }
        several => {
            let shares = several.iter().map(|(name, percent)| format!("{percent:.0}% of {name}"));
            format!("classes: only {} are recognised", Vec::from_iter(shares).join(", "))
        }
    };
    let fewest = profile.labels.class_groups().iter().map(Vec::len).min()?;
    let threshold = if fewest < FEWEST_FOR_TUNING {
        "; --threshold tuned can help once the class has at least 3 samples"
    } else if profile.methods()[0].settings().tune_threshold {
        ""
    } else {
        "; --threshold tuned trades some of the other calls for these"
    };
    let merging = if sizes.len() > 2 { "; --merge-classes pools related classes" } else { "" };
    let text = format!(
        "sensitivity is poor for the small {finding}, so the success rate \
         misleads{threshold}{merging}"
    );
    Some(Note::warning(text).with_kind("rare-class-missed"))
}

/// Names the classes for whose sake some training set had no inner folds.
pub(super) fn untuned_warning(profile: &Profile) -> Option<Note> {
    let (labels, groups) = (&profile.labels, profile.labels.class_groups());
    let mut is_tiny = vec![false; groups.len()];
    let mut untuned = 0;
    for training in profile.splits.iter().map(Split::train) {
        let own = labels.pick(training).ok()?.class_groups();
        untuned += usize::from(own.iter().any(|groups| groups.len() < 2));
        is_tiny.iter_mut().zip(own).for_each(|(is_tiny, groups)| *is_tiny |= groups.len() < 2);
    }
    let tiny: Vec<usize> = (0..groups.len()).filter(|&class| is_tiny[class]).collect();
    let fewest = tiny.iter().map(|&class| groups[class].len()).min()?;
    let unit = if labels.group_count() < labels.len() { "group" } else { "sample" };
    let sized = |&class: &usize| {
        format!("{} ({})", profile.class_names[class], counted(groups[class].len(), unit))
    };
    let folds = match profile.validation {
        Validation::Drawn(Scheme::KFold { folds, .. }) if folds == fewest => {
            format!("allows all classes only {folds} folds, and ")
        }
        _ => String::new(),
    };
    // `fit` has all of the class, and can tune on two.
    let consequence =
        if fewest < 2 { "" } else { ", so the estimate is of another model than `fit` saves" };
    let cure = match groups.len() {
        2 => "add samples of that class, or fix the genes with --genes",
        _ => "pool it with another by --merge-classes, or leave it out with --where",
    };
    let text = format!(
        "a tiny class, {}, {folds}stops all tuning in {untuned} of {}{consequence}; {cure}",
        list_some(tiny.iter().map(sized)),
        counted(profile.splits.len(), "split"),
    );
    Some(Note::warning(text).with_kind("class-stops-tuning"))
}

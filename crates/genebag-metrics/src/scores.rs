use genebag_core::Undefined;

pub(crate) const ALL_EQUAL: Undefined = Undefined::because("all scores are equal");

/// Checks that there are finite scores of both classes, and counts the negatives and the positives.
pub(crate) fn class_sizes(scores: &[f64], positive: &[bool]) -> Result<(usize, usize), Undefined> {
    if scores.len() != positive.len() {
        return Err(Undefined::because("there is not one score for each sample"));
    }
    if !scores.iter().all(|score| score.is_finite()) {
        return Err(Undefined::because("a score is not a finite number"));
    }
    let positives = positive.iter().filter(|&&is| is).count();
    match (positive.len() - positives, positives) {
        (0, 0) => Err(Undefined::because("no sample was tested")),
        (0, _) | (_, 0) => Err(Undefined::because("the test samples are all of one class")),
        sizes => Ok(sizes),
    }
}

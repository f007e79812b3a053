//! How the intervals were computed, for a methods paragraph.

/// `is_fixed` says whether there is one test set, and `is_grouped` whether samples share groups.
pub(crate) fn methods(is_fixed: bool, is_grouped: bool) -> String {
    let formulas = match (is_fixed, is_grouped) {
        (true, false) => {
            "The 95% intervals are Wilson's for rates, and for the AUC DeLong's on the logit scale \
             or, where that has no width, Newcombe's."
        }
        (true, true) => "The 95% intervals are Wilson's for rates and Newcombe's for the AUC.",
        (false, _) => {
            "The 95% intervals are Wilson's for rates and Newcombe's for the AUC, at an effective \
             sample size that allows for the overlap of the training sets."
        }
    };
    let groups = " They count groups, and unequal ones as fewer by Kish's formula.";
    format!("{formulas}{}", if is_grouped { groups } else { "" })
}

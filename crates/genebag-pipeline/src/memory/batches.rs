//! What adjusting for batches adds.

use genebag_core::Need;
use genebag_prep::Prep;

use super::purposes::{ADJUSTED, MEMBERS};
use super::steps::Sizes;
use crate::Method;

/// Both sides are copied, and prepared further from there. The statistics of one batch are held at
/// a time.
pub(super) fn adjusted_values(method: &Method, prep: &Prep, sizes: Sizes) -> Need {
    if !method.adjusts_batch() {
        return Need::default();
    }
    let copy = Need::values((sizes.samples() + 16.0) * sizes.features + 24.0 * sizes.samples());
    copy.of(&ADJUSTED) + sizes.prepared(prep)
}

/// Every member's scores of a batch with no training sample wait for its threshold.
pub(super) fn waiting_scores(method: &Method, sizes: Sizes) -> Need {
    let waits = method.adjusts_batch() && sizes.classes == 2.0;
    let members = if waits { 1.02 * method.bags as f64 + 24.0 } else { 0.0 };
    Need::values(members * sizes.test).of(&MEMBERS)
}

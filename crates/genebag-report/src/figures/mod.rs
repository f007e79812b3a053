//! Each figure as the text of a standalone SVG file.

pub(crate) mod calibration;
pub(crate) mod confusion;
pub(crate) mod curves;
pub(crate) mod decisions;
pub(crate) mod dots;
pub(crate) mod genes;
pub(crate) mod learning_curve;
pub(crate) mod pca;
pub(crate) mod roc;
pub(crate) mod scores;
pub(crate) mod stability;

/// At most `most` of the indices below `count`, evenly spread from the first to the last.
fn thinned(count: usize, most: usize) -> impl ExactSizeIterator<Item = usize> {
    let kept = count.min(most);
    (0..kept).map(move |index| index * (count - 1) / (kept - 1).max(1))
}

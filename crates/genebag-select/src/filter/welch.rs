use crate::contrast::{self, Side};
use crate::moments::{Classes, NotFinite};
use crate::{Filter, GeneRanking, order};

impl Filter {
    /// `welch`: Welch's t, positive if the positive class is higher, ranked by absolute value.
    pub const WELCH: Self = Self { name: "welch", rank };
}

fn rank(classes: &Classes, keep: usize) -> Result<GeneRanking, NotFinite> {
    let standard_error = |a: Side, b: Side| (a.variance / a.count + b.variance / b.count).sqrt();
    contrast::rank(classes, keep, standard_error, order::by_magnitude)
}

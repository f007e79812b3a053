use crate::contrast::{self, Side};
use crate::moments::Classes;
use crate::{Error, GeneRanking, order};

pub(crate) fn rank(classes: &Classes, keep: usize) -> Result<GeneRanking, Error> {
    let standard_error = |a: Side, b: Side| (a.variance / a.count + b.variance / b.count).sqrt();
    contrast::rank(classes, keep, standard_error, order::by_magnitude)
}

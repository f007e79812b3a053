//! The ways in for a caller, whose labels and names are checked before a filter sees them.

use std::str::FromStr;

use genebag_core::{Labels, Samples};

use crate::moments::{Classes, NotFinite};
use crate::{Error, Filter, GeneRanking};

impl Filter {
    /// The first `keep` genes of the full order, or all if there are fewer. Each value of `x` is
    /// read once.
    ///
    /// # Errors
    /// If the labels do not match the samples, there are not two classes or more with a sample
    /// each, or a value is missing or infinite.
    pub fn rank(
        &self,
        x: &dyn Samples,
        labels: &Labels,
        keep: usize,
    ) -> Result<GeneRanking, Error> {
        Error::check_gene_count(x.gene_count())?;
        let classes = sort_into_classes(x, labels)?;
        let ranking = (self.rank)(&classes, keep.min(x.gene_count()));
        ranking.map_err(|NotFinite { gene }| Error::NotFinite { gene })
    }
}

fn sort_into_classes<'a>(x: &'a dyn Samples, labels: &Labels) -> Result<Classes<'a>, Error> {
    genebag_core::Error::check_size("labels", x.sample_count(), labels.len())?;
    if labels.class_count() < 2 {
        return Err(Error::TooFewClasses);
    }
    let mut members = vec![Vec::new(); labels.class_count()];
    for (sample, &class) in labels.classes().iter().enumerate() {
        members[class].push(sample);
    }
    match members.iter().position(Vec::is_empty) {
        Some(class) => Err(Error::ClassAbsent { class }),
        None => Ok(Classes::new(x, members)),
    }
}

impl FromStr for Filter {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL
            .iter()
            .find(|filter| filter.name.eq_ignore_ascii_case(name.trim()))
            .copied()
            .ok_or_else(|| Error::UnknownFilter { name: name.to_owned() })
    }
}

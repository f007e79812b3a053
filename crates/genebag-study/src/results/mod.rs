//! What a finished study holds.

mod added_value;
mod key;
mod participants;
mod rows;
mod study;
mod subgroup;
mod verdict;
mod views;

pub use added_value::AddedValue;
pub use key::Key;
pub use participants::Participants;
pub use rows::{Comparison, LearningRow, StabilityRow, SummaryRow};
pub use study::{Batch, ProfileResults, Results};
pub(crate) use subgroup::failure_warning;
pub use subgroup::{Subgroup, SubgroupMeasure};
pub use verdict::{Basis, Conclusion};
pub(crate) use verdict::{Grounds, LEVEL, percent};
pub use views::{Headline, Overview, TopGenes, Trial};

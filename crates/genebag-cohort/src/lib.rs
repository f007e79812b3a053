#![doc = include_str!("../README.md")]

mod annotations;
mod classes;
mod clinical;
mod cohort;
mod column;
mod continuous;
mod design;
mod error;
#[doc(hidden)]
pub mod gene_ids;
mod gene_map;
mod ids;
mod invariants;
mod join;
mod limits;
mod order;
mod provenance;
mod renaming;
mod restricting;
mod roles;
mod scale;
mod screen;
mod spelling;
mod values;

pub use annotations::Annotations;
pub use cohort::{Cohort, check_data};
pub use column::Column;
pub use error::Error;
pub use gene_map::GeneMap;
pub use join::Part;
pub use roles::Roles;

// These are hidden and not promised. genebag-io needs them because it takes the steps of
// `Cohort::new` one at a time, between steps of its own.
pub use design::{
    Condition, LeftOut, Pool, Pooling, Selection, cell_number, may_count_thousands, numbers_in,
    paired_groups,
};
pub use ids::{check_distinct_columns, check_distinct_samples, name_genes_by_position};
pub use join::{
    FILE_COLUMN, Joined, check_classes_agree, check_no_shared_sample, stack_annotations,
};
pub use limits::{MOST_GENES, MOST_SAMPLES, check_limits, past_limit};
pub use provenance::{GeneNaming, Provenance};
pub use renaming::{Renamed, gene_in, rename_genes};
pub use restricting::{keep_genes, shared_count, with_genes};
pub use roles::DEFAULT_LABEL;
pub use screen::{class_codes, screen_dataset};
pub use spelling::{as_read, fold, is_unknown, unpadded};
pub use values::not_finite;

// These are hidden too, and serve the audit and predictions.
pub use clinical::{clinical_columns, words_of};
pub use continuous::check_has_classes;
pub use scale::{clinical_minority, scale_of, take_logs};

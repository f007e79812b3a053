//! The checks, one to a file.

mod adjusted_batch;
mod check;
mod clinical_columns;
mod confounded_batch;
mod control_probes;
mod corrected_batch;
mod cycles;
mod depth;
mod duplicates;
mod empty_samples;
mod gene_list;
mod imputed;
mod labels_as_genes;
mod low_counts;
mod missing;
mod mixed_genes;
mod mixed_samples;
mod near_copies;
mod oversampled;
mod placeholders;
mod positive_control;
mod replicates;
mod row_numbers;
mod ungrouped;
mod zeros;

use check::Check;

/// In the order in which they run.
pub(crate) const CHECKS: &[Check] = &[
    clinical_columns::CHECK,
    labels_as_genes::CHECK,
    row_numbers::CHECK,
    mixed_samples::CHECK,
    mixed_genes::CHECK,
    zeros::CHECK,
    empty_samples::CHECK,
    confounded_batch::CHECK,
    adjusted_batch::CHECK,
    ungrouped::CHECK,
    duplicates::CHECK,
    replicates::CHECK,
    oversampled::CHECK,
    near_copies::CHECK,
    depth::CHECK,
    imputed::CHECK,
    corrected_batch::CHECK,
    control_probes::CHECK,
    missing::CHECK,
    low_counts::CHECK,
    cycles::CHECK,
    placeholders::CHECK,
    positive_control::CHECK,
    gene_list::CHECK,
];

pub(crate) const OF_THE_DESIGN: &[Check] =
    &[confounded_batch::CHECK, ungrouped::CHECK, duplicates::CHECK];

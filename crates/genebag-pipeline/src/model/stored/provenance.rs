//! How a model's training data were named and joined, as format 2 stores it.

use genebag_cohort as working;
use serde::{Deserialize, Serialize};

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Provenance {
    /// The names of the cohorts, if several were joined.
    cohorts: Vec<String>,
    /// Whether a new cohort is taken to the log scale by its own steps, as those were.
    own_logs: bool,
    namings: Vec<GeneNaming>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    design: Option<Design>,
    /// The one that was asked for, which is then taken from new samples too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    assay: Option<String>,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Design {
    /// Each class that was merged, with its labels.
    merged: Vec<(String, Vec<String>)>,
    /// The classes that became `rest`.
    rest: Vec<String>,
    /// The column of groups, if each group's mean is subtracted ahead of the first `GeneZ` or `Impute`.
    paired_by: Option<String>,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct GeneNaming {
    column: Option<String>,
    map: Option<String>,
    summed: bool,
    probes: Vec<(String, String)>,
}

impl Provenance {
    pub(super) fn of(provenance: &working::Provenance) -> Self {
        let working::Provenance { namings, cohorts, own_logs, pooling, paired_by, assay } =
            provenance.clone();
        let merged = pooling.merged.into_iter().map(|pool| (pool.name, pool.members)).collect();
        let design = Some(Design { merged, rest: pooling.rest, paired_by })
            .filter(|design| *design != Design::default());
        let stored = |working::GeneNaming { column, map, summed, probes }| GeneNaming {
            column,
            map,
            summed,
            probes,
        };
        Self {
            cohorts,
            own_logs,
            namings: namings.into_iter().map(stored).collect(),
            design,
            assay,
        }
    }

    pub(super) fn load(self) -> working::Provenance {
        let Self { cohorts, own_logs, namings, design, assay } = self;
        let Design { merged, rest, paired_by } = design.unwrap_or_default();
        let merged = merged.into_iter().map(|(name, members)| working::Pool { name, members });
        let loaded = |GeneNaming { column, map, summed, probes }| working::GeneNaming {
            column,
            map,
            summed,
            probes,
        };
        working::Provenance {
            cohorts,
            own_logs,
            namings: namings.into_iter().map(loaded).collect(),
            pooling: working::Pooling { merged: merged.collect(), rest },
            paired_by,
            assay,
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

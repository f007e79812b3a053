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
        let working::Provenance { namings, cohorts, own_logs } = provenance.clone();
        let stored = |working::GeneNaming { column, map, summed, probes }| GeneNaming {
            column,
            map,
            summed,
            probes,
        };
        Self { cohorts, own_logs, namings: namings.into_iter().map(stored).collect() }
    }

    pub(super) fn load(self) -> working::Provenance {
        let Self { cohorts, own_logs, namings } = self;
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
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

//! Control probes and spike-ins that differ between the classes.

use std::collections::BTreeMap;

use genebag_core::list_some;
use genebag_linalg::dot;

use super::check::Check;
use crate::contrast::{Contrasts, LEVEL};
use crate::data::{Data, PreparedValues};
use crate::finding::Finding;
use crate::sketch::{gathered, moments, quantile, spread, standardised};

pub(super) const CHECK: Check = Check::new("control-probes", look).unless(&["mixed-scales"]);

const PREFIXES: [&str; 2] = ["AFFX-", "ERCC-"];
/// The chance of a false alarm that many controls share.
const SHARED_LEVEL: f64 = 0.015;

fn look(data: &Data<'_>) -> Option<Finding> {
    let ids = data.cohort.dataset.gene_ids();
    let mut prefixes: Vec<&str> = ids.iter().filter_map(|id| Some(control(id)?.0)).collect();
    prefixes.sort_unstable();
    prefixes.dedup();
    prefixes.first()?;

    let prepared = data.prepared()?;
    let mut transcripts: BTreeMap<(&str, &str), Vec<usize>> = BTreeMap::new();
    for (column, &gene) in prepared.genes.iter().enumerate() {
        if let Some(transcript) = control(&ids[gene]) {
            transcripts.entry(transcript).or_default().push(column);
        }
    }
    let (contrasts, typical) = (Contrasts::new(data.labels), typical_gene(prepared));
    let level = LEVEL.min(SHARED_LEVEL / transcripts.len() as f64);
    let mut differing = Vec::new();
    for columns in transcripts.values() {
        let probes = standardised(&gathered(&prepared.values, columns));
        let means: Vec<f64> = probes.iter_rows().map(|row| moments(row).0).collect();
        let slope = dot(&means, &typical) / dot(&typical, &typical);
        let differs = |slope: f64| {
            let contrast = contrasts.of_means(|sample| means[sample] - slope * typical[sample]);
            contrast.is_some_and(|contrast| contrast.p_value < level)
        };
        if differs(0.0) && (!slope.is_finite() || differs(slope)) {
            differing.extend(columns.iter().map(|&column| prepared.genes[column]));
        }
    }
    differing.first()?;

    let ids = data.gene_ids(differing);
    let seen = format!(
        "control probes differ between the classes, which may have been handled differently: {}",
        list_some(&ids)
    );
    let patterns = prefixes.iter().map(|prefix| format!("{prefix}*"));
    let finding = Finding::new(seen, "leave the probes out with").cured_by("exclude", patterns);
    Some(finding.inflating().in_genes(ids))
}

/// The prefix and the transcript, whose probes count as one: `BioB` in `AFFX-BioB-5_at`.
fn control(id: &str) -> Option<(&'static str, &str)> {
    let (start, rest) = id.split_at_checked(5)?;
    let prefix = PREFIXES.into_iter().find(|prefix| start.eq_ignore_ascii_case(prefix))?;
    Some((prefix, rest.split(['-', '_', '/']).next()?))
}

/// Each sample's median gene. Strong markers lower all others once a sample is normalised, so a
/// control must differ by more than this explains.
fn typical_gene(prepared: &PreparedValues<'_>) -> Vec<f64> {
    let columns = spread(&Vec::from_iter(0..prepared.genes.len()), 256);
    let mut values = standardised(&gathered(&prepared.values, &columns));
    (0..values.rows()).map(|sample| quantile(values.row_mut(sample), 0.5)).collect()
}

//! How often each check of the audit finds its artefact, and how often it fires on clean data.

mod artefacts;
mod clean;
mod draft;
mod leaks;

use std::collections::BTreeMap;

use anyhow::ensure;
use genebag_audit::Finding;
use genebag_core::Seed;
use genebag_pipeline::DEFAULT_SEED;
use rayon::prelude::*;

use super::bound::Bound;
use super::sheet::Sheet;
use artefacts::ARTEFACTS;
use clean::Design;

/// There are so many clean cohorts for each data set of the other simulations.
const CLEAN_FACTOR: usize = 15;

pub(super) fn run(sheet: &mut Sheet, data_sets: usize) -> anyhow::Result<()> {
    println!("the audit finds");
    for artefact in ARTEFACTS {
        let is_found = |index| -> anyhow::Result<bool> {
            let mut draws = Seed::new(DEFAULT_SEED).child(artefact.name, index).draws();
            let findings = (artefact.make)(&mut draws).audit()?;
            Ok(findings.iter().any(|finding| finding.kind == artefact.kind))
        };
        let found: Vec<bool> =
            (0..data_sets).into_par_iter().map(is_found).collect::<Result<_, _>>()?;
        sheet.share(artefact.name, &found, (!artefact.is_faint).then_some(Bound::POWER))?;
    }
    false_alarms(sheet, CLEAN_FACTOR * data_sets)
}

fn false_alarms(sheet: &mut Sheet, count: usize) -> anyhow::Result<()> {
    println!("false alarms of the audit, in {count} clean cohorts");
    let audited = |index| -> anyhow::Result<(Design, Vec<Finding>)> {
        let mut draws = Seed::new(DEFAULT_SEED).child("clean", index).draws();
        let design = Design::draw(&mut draws);
        Ok((design, design.cohort(&mut draws).audit()?))
    };
    let cohorts: Vec<_> = (0..count).into_par_iter().map(audited).collect::<Result<_, _>>()?;
    let mut kinds: Vec<&str> = ARTEFACTS.iter().map(|artefact| artefact.kind).collect();
    kinds.dedup();
    for finding in cohorts.iter().flat_map(|(_, findings)| findings) {
        ensure!(kinds.contains(&finding.kind), "no artefact is simulated for {}", finding.kind);
    }
    let mut worst = (0.0, String::new());
    for kind in kinds {
        let fires = |findings: &[Finding]| findings.iter().any(|finding| finding.kind == kind);
        let fired: Vec<bool> = cohorts.iter().map(|(_, findings)| fires(findings)).collect();
        sheet.share(kind, &fired, Some(Bound::FALSE_FINDINGS))?;
        let (rate, level) = worst_level(cohorts.iter().map(|(design, _)| design).zip(fired));
        if rate > worst.0 {
            worst = (rate, format!("{kind} with {level}"));
        }
    }
    println!("  the highest rate in one kind of cohort is {:.3}: {}", worst.0, worst.1);
    let any: Vec<bool> = cohorts.iter().map(|(_, findings)| !findings.is_empty()).collect();
    sheet.share("any check", &any, None)
}

/// The size, scale or strength of signal at which a check fires most often, and how often.
fn worst_level<'a>(cohorts: impl Iterator<Item = (&'a Design, bool)>) -> (f64, String) {
    let mut counts: BTreeMap<String, (f64, f64)> = BTreeMap::new();
    for (design, fired) in cohorts {
        for level in design.levels() {
            let (alarms, total) = counts.entry(level).or_default();
            *alarms += f64::from(fired);
            *total += 1.0;
        }
    }
    let rates = counts.into_iter().map(|(level, (alarms, total))| (alarms / total, level));
    rates.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default()
}

//! How often expression is said to add to a covariate, where it does and where it only echoes it.

use anyhow::Context;
use genebag_cohort::{Annotations, Cohort, Roles};
use genebag_core::{Dataset, Matrix, Seed};
use genebag_metrics::Mean;
use genebag_pipeline::DEFAULT_SEED;
use genebag_study::{AddedValue, Control, Plan, Study};

use super::bound::Bound;
use super::lab::with_bar;
use super::sheet::Sheet;

const GENES: usize = 200;
/// So many genes follow the covariate, and as many others may have a signal of their own.
const MARKERS: usize = 10;
/// How far the covariate differs between the classes, in its deviations. Its AUC is 0.76.
const COVARIATE_SHIFT: f64 = 1.0;

/// Two classes of equal size. Genes have a deviation of 1 around what they follow.
struct Design {
    name: &'static str,
    samples: usize,
    /// How far an echoing gene moves with each deviation of the covariate.
    echo: f64,
    /// How far the other markers differ between the classes.
    signal: f64,
}

const DESIGNS: [Design; 6] = [
    Design { name: "noise, 60 samples", samples: 60, echo: 0.0, signal: 0.0 },
    Design { name: "echo, 60 samples", samples: 60, echo: 1.0, signal: 0.0 },
    Design { name: "echo, 150 samples", samples: 150, echo: 1.0, signal: 0.0 },
    Design { name: "signal, 60 samples", samples: 60, echo: 0.0, signal: 0.8 },
    Design { name: "echo and signal, 60 samples", samples: 60, echo: 1.0, signal: 0.8 },
    Design { name: "echo and signal, 150 samples", samples: 150, echo: 1.0, signal: 0.8 },
];

pub(super) fn run(sheet: &mut Sheet, data_sets: usize) -> anyhow::Result<()> {
    for design in &DESIGNS {
        println!("covariates: {}", design.name);
        let (mut claims, mut gains) = (Vec::new(), Mean::default());
        for index in with_bar(data_sets, design.name)? {
            let added = design.added_value(index)?;
            claims.push(added.is_shown());
            gains.add(added.gain?.mean);
        }
        let bound = (design.signal == 0.0).then_some(Bound::FALSE_CLAIMS);
        sheet.share("expression is said to add", &claims, bound)?;
        sheet.mean("gain in AUC", &gains, None)?;
    }
    Ok(())
}

impl Design {
    fn added_value(&self, index: usize) -> anyhow::Result<AddedValue> {
        let mut study = Study::default();
        (study.methods[0].genes, study.methods[0].bags) = (Some("16".into()), 10);
        study.seed = index as u64;
        let cohort = self.draw(Seed::new(DEFAULT_SEED).child(self.name, index))?;
        let evaluation = Plan::from_cohorts(&study, [cohort])?.evaluate(&Control::default())?;
        evaluation.results().profiles[0].added_value.clone().context("there is no added value")
    }

    /// Besides the covariate that matters, there is one of three categories that does not.
    fn draw(&self, seed: Seed) -> anyhow::Result<Cohort> {
        let mut draws = seed.draws();
        let (mut labels, mut sizes, mut wards, mut values) = (vec![], vec![], vec![], vec![]);
        for sample in 0..self.samples {
            let class = (sample % 2) as f64;
            let size = COVARIATE_SHIFT * class + draws.normal();
            for gene in 0..GENES {
                let level = match gene / MARKERS {
                    0 => self.echo * size,
                    1 => self.signal * class,
                    _ => 0.0,
                };
                values.push([level, -level][gene % 2] + draws.normal());
            }
            labels.push(format!("class {class}"));
            sizes.push(size.to_string());
            wards.push(format!("ward {}", draws.below(3)));
        }
        let ids = |letter: char, count| (0..count).map(|at| format!("{letter}{at:03}")).collect();
        let values = Matrix::new(self.samples, GENES, values)?;
        let dataset = Dataset::new(ids('s', self.samples), ids('g', GENES), values)?;
        let sheet =
            Annotations::from_columns([("label", labels), ("size", sizes), ("ward", wards)])?;
        let mut roles = Roles::default();
        roles.covariates = vec!["size".into(), "ward".into()];
        Ok(Cohort::new(dataset, sheet, &roles)?)
    }
}

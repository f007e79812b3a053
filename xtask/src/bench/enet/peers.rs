//! Runs glmnet or adelie on a task, and checks that genebag reached the same objectives.

use std::fs;
use std::ops::RangeInclusive;

use anyhow::ensure;
use genebag_enet::ElasticNet;

use super::task::Task;
use crate::bench::programs;
use crate::bench::r::R;
use crate::bench::timing::median;

/// By how much genebag's objective may be lower than a peer's, at any step. It must match to six
/// decimals, unless it is the peer that stopped short.
const GAINS: RangeInclusive<f64> = -5e-7..=1e-4;

#[derive(Clone, Copy)]
pub(super) enum Peer {
    Glmnet,
    Adelie,
}

#[derive(serde::Deserialize)]
struct Reply {
    seconds: Vec<f64>,
    objectives: Vec<Vec<f64>>,
}

impl Peer {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Glmnet => "glmnet",
            Self::Adelie => "adelie",
        }
    }

    /// The median seconds of all fits. It fails unless the peer agrees with `objectives`.
    pub(super) fn time(self, task: &Task, objectives: &[Vec<f64>]) -> anyhow::Result<f64> {
        let reply = self.run(task)?;
        let (own, others) = (objectives.concat(), reply.objectives.concat());
        ensure!(
            own.len() == others.len(),
            "{} fitted {} steps of {}",
            self.name(),
            others.len(),
            own.len()
        );
        let mut gains: Vec<f64> = others.iter().zip(own).map(|(other, own)| other - own).collect();
        gains.sort_by(f64::total_cmp);
        let (least, most, seconds) = (gains[0], gains[gains.len() - 1], median(reply.seconds));
        println!(
            "  {}: {:.1} ms; over {} steps, genebag's objective is {least:.1e} to {most:.1e} lower",
            self.name(),
            1e3 * seconds,
            gains.len()
        );
        ensure!(
            GAINS.contains(&least) && GAINS.contains(&most),
            "genebag and {} disagree; the limits are {GAINS:?}",
            self.name()
        );
        Ok(seconds)
    }

    fn run(self, task: &Task) -> anyhow::Result<Reply> {
        let mut script = match self {
            Self::Glmnet => R::prepare()?.script("enet.R"),
            Self::Adelie => {
                let python = programs::install_python("adelie", "adelie-requirements.txt")?;
                programs::python_script(&python, "enet_adelie.py")
            }
        };
        let folder = tempfile::tempdir_in(programs::folder())?;
        let files = ["task.json", "values"].map(|name| folder.path().join(name));
        let description = serde_json::json!({
            "alpha": ElasticNet::default().alpha(),
            "repeats": task.repeats,
            "genes": task.values.columns(),
            "classes": task.labels.classes(),
            "fits": task.fits,
        });
        fs::write(&files[0], description.to_string())?;
        let bytes = task.values.as_slice().iter().flat_map(|value| value.to_le_bytes());
        fs::write(&files[1], bytes.collect::<Vec<u8>>())?;
        programs::json(script.args(files))
    }
}

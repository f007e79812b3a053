//! Every method's score on every profile.

use anyhow::Context;

use super::answer::Score;

#[derive(Debug, Default)]
pub(super) struct Standings {
    pub(super) profiles: Vec<String>,
    pub(super) methods: Vec<Record>,
}

/// One method's scores, in the order of the profiles.
#[derive(Debug)]
pub(super) struct Record {
    pub(super) name: String,
    scores: Vec<Score>,
}

impl Standings {
    pub(super) fn add(&mut self, profile: &str, scores: Vec<Score>) {
        self.profiles.push(profile.into());
        for score in scores {
            match self.methods.iter_mut().find(|record| record.name == score.method) {
                Some(record) => record.scores.push(score),
                None => {
                    self.methods.push(Record { name: score.method.clone(), scores: vec![score] })
                }
            }
        }
    }

    pub(super) fn method(&self, name: &str) -> anyhow::Result<&Record> {
        let record = self.methods.iter().find(|record| record.name == name);
        record.with_context(|| format!("the league has no result for {name}"))
    }

    /// The highest mean balanced accuracy first.
    pub(super) fn ranked(&self) -> Vec<&Record> {
        let total =
            |record: &Record| -> f64 { record.each(|it| it.balanced_accuracy).iter().sum() };
        let mut ranked: Vec<&Record> = self.methods.iter().collect();
        ranked.sort_by(|a, b| total(b).total_cmp(&total(a)));
        ranked
    }
}

impl Record {
    /// One measure, for each profile.
    pub(super) fn each(&self, measure: fn(&Score) -> f64) -> Vec<f64> {
        self.scores.iter().map(measure).collect()
    }
}

//! genebag's methods, each run alone and on one thread.

use anyhow::{Context, ensure};
use cpu_time::ProcessTime;
use genebag_metrics::Metric;
use genebag_pipeline::MethodSettings;
use genebag_study::{Control, Evaluation, Study};

use super::answer::{Answer, Score};
use super::profile::{Profile, plan, splits_of};

/// Keeps the first method and those that are named, or all if none is.
pub(super) fn keep(study: &mut Study, names: &[String]) -> anyhow::Result<()> {
    let known: Vec<String> = study.methods.iter().map(|method| name(method).into()).collect();
    for name in names {
        ensure!(known.contains(name), "the league has no `{name}`; it has {}", known.join(", "));
    }
    study.methods.retain(|method| {
        names.is_empty() || name(method) == known[0] || names.iter().any(|it| it == name(method))
    });
    Ok(())
}

fn name(method: &MethodSettings) -> &str {
    method.name.as_ref().unwrap_or(&method.method)
}

/// Scores the method's headline result.
pub(super) fn run(
    method: &MethodSettings,
    profile: &Profile,
    study: &Study,
) -> anyhow::Result<Score> {
    let name = name(method);
    let plan = plan(method, &profile.cohort, study)?;
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    let start = ProcessTime::try_now()?;
    let evaluation = one_thread.install(|| plan.evaluate(&Control::default()));
    let seconds = start.try_elapsed()?.as_secs_f64();
    let evaluation = evaluation.with_context(|| format!("{name} on {}", profile.name))?;
    eprintln!("  {name}: {seconds:.1} s");

    ensure!(splits_of(&evaluation)? == profile.splits, "{name} was given other splits");
    let labels = &profile.cohort.labels;
    let score = Score::of(name, &answers(&evaluation)?, seconds, labels, &profile.splits)?;
    check_against_summary(&score, &evaluation)?;
    Ok(score)
}

fn answers(evaluation: &Evaluation) -> anyhow::Result<Vec<Answer>> {
    let results = &evaluation.results().profiles[0];
    let counts = &results.headline.gene_counts;
    let mut answers: Vec<Answer> =
        counts.iter().map(|&genes| Answer { genes, ..Answer::default() }).collect();
    for row in evaluation.predictions() {
        let row = row?;
        if *row.key != results.headline.key {
            continue;
        }
        let answer = &mut answers[row.split - 1];
        let call = results.class_names.iter().position(|class| class == row.call);
        answer.calls.push(call.context("an unknown class")?);
        let has_two_classes = row.class_scores.is_empty();
        answer.scores.push(if has_two_classes {
            vec![-row.score, row.score]
        } else {
            row.class_scores
        });
    }
    Ok(answers)
}

/// The peers go through the same scoring, so this shows that they are measured as genebag is.
fn check_against_summary(score: &Score, evaluation: &Evaluation) -> anyhow::Result<()> {
    let results = &evaluation.results().profiles[0];
    for (metric, found) in
        [(Metric::BALANCED_ACCURACY, score.balanced_accuracy), (Metric::AUC, score.auc)]
    {
        let row = results.row(&results.headline.key, metric.name).context("a metric is missing")?;
        let reported = row.mean?;
        ensure!(
            (found - reported).abs() < 1e-9,
            "{}: the league finds {found} for {}, and the summary {reported}",
            score.method,
            metric.name
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn league() -> Study {
        Study::read(&crate::root().join("xtask/studies/league.ron")).unwrap()
    }

    #[test]
    fn the_league_has_every_learner() {
        let methods = league().methods;
        let names = genebag_pipeline::Method::names();
        // The others are a reduction and a learner.
        for name in names.into_iter().filter(|name| !name.contains('-')) {
            assert!(methods.iter().any(|method| method.method == name), "{name} is missing");
        }
    }

    #[test]
    fn the_default_stays_beside_the_chosen_methods() {
        let mut study = league();
        keep(&mut study, &["lda".into()]).unwrap();
        assert_eq!(study.methods.iter().map(name).collect::<Vec<_>>(), ["default", "lda"]);
        assert!(keep(&mut study, &["forest".into()]).is_err());
    }

    #[test]
    fn the_scores_are_those_of_the_summary_for_two_classes_and_for_four() {
        let study = league();
        let mut method = MethodSettings::default();
        method.set([("bags", "3")]).unwrap();
        method.genes = Some("4".into());
        for (settings, classes) in [(&study.profiles[0], 2), (&study.profiles[6], 4)] {
            let profile = Profile::read(settings, &study).unwrap();
            assert_eq!((profile.cohort.labels.class_count(), profile.splits.len()), (classes, 12));
            // `run` compares them.
            assert_eq!(run(&method, &profile, &study).unwrap().genes, 4.0);
        }
    }
}

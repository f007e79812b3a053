//! Moving a model's threshold to where a new cohort's scores divide.

use genebag_bagging::Rule;
use genebag_core::{Matrix, Note, list_some, of_class};
use genebag_metrics::Sigmoid;

use crate::Error;
use crate::mixture::{Share, cut};
use crate::model::fitted::Model;
use crate::scores::EnsembleScores;

/// Gives a model of two classes its new threshold, and says what is assumed of the classes.
///
/// The threshold goes into the members' biases. Votes, agreement and the sigmoid then all turn at a
/// score of 0, as in any other model.
pub(super) fn place(
    model: &mut Model,
    values: &Matrix,
    groups: &[usize],
    prevalence: Option<f64>,
) -> Result<Vec<Note>, Error> {
    if model.class_names.len() > 2 {
        return Ok(notes_for_several_classes(model, prevalence));
    }
    let share = prevalence.map_or(Share::Near(model.training_shares()[1]), Share::Known);
    let scores = EnsembleScores::from(&model.score(values, groups)?);
    // Votes are too coarse to look like two normal classes, so every bagged rule takes `avg`'s.
    let [single, bagged] =
        [Rule::Single, Rule::Avg].map(|rule| cut(scores.by_rule(rule).scores().as_slice(), share));
    let Some(found) = (if model.rule == Rule::Single { single } else { bagged }) else {
        return Err(Error::Fit(
            "the model gives every sample of this cohort the same score, so no threshold divides \
             them; check the matrix, or fit again with more genes"
                .into(),
        ));
    };
    let [single, bagged] = [single, bagged].map(|own| own.unwrap_or(found).threshold);
    for scorer in model.classifier.scorers_mut() {
        for (member, bias) in scorer.biases.iter_mut().enumerate() {
            *bias -= if member == 0 { single } else { bagged };
        }
    }
    model.thresholds.clear();
    model.sigmoid = model.sigmoid.map(|old| Sigmoid::new(old.slope(), 0.0)).transpose()?;

    let share = match prevalence {
        Some(given) => format!("{given}, as given"),
        None => {
            format!("{:.2}, as the scores suggest; give --prevalence if you know it", found.share)
        }
    };
    let text =
        format!("the threshold takes the share of class {} to be {share}", model.class_names[1]);
    let mut notes = vec![
        Note::info(text).with_kind("adapted-threshold"),
        Note::info(
            "adapting assumes that both classes are present. It cannot see that a cohort has only \
             one, and would call a part of it the other",
        )
        .with_kind("assumed-classes"),
    ];
    notes.extend(recentre_regression(model));
    if model.record.method.tune_threshold {
        let text = "the threshold that was tuned in training is lost: the new one replaces it, \
                    and aims at balanced accuracy too";
        notes.push(Note::warning(text).with_kind("lost-threshold"));
    }
    if let Some(point) = model.record.method.operating_point() {
        let text = format!(
            "the operating point is lost: the model's threshold was chosen for {point}, and the \
             new one aims at balanced accuracy. To aim at it again, fit on labelled samples of \
             the new laboratory"
        );
        notes.push(Note::warning(text).with_kind("lost-threshold"));
    }
    Ok(notes)
}

/// The score is now 0 halfway between the classes, so a regression on covariates must expect that.
fn recentre_regression(model: &mut Model) -> Option<Note> {
    let shares = model.training_shares();
    let regression = model.clinical.as_mut()?;
    regression.score.mean -= std::mem::take(&mut regression.score.midpoint);
    // A threshold that was chosen on the training scores gives way to one that weighs both classes alike.
    regression.threshold = regression.threshold.map(|_| (shares[1] / shares[0]).ln());
    let text = format!(
        "only the genes' score is adapted. The weights of {} and the intercept stay as trained, so \
         give those columns in the units of training",
        regression.columns_in_words()
    );
    Some(Note::info(text).with_kind("covariates"))
}

fn notes_for_several_classes(model: &Model, prevalence: Option<f64>) -> Vec<Note> {
    let classes = model.class_names.iter().zip(model.training_shares());
    let shares = classes.map(|(name, share)| of_class(format!("{:.0}%", 100.0 * share), name));
    let text = format!(
        "beyond two classes only the genes are adapted, and no threshold. That assumes that the \
         classes have their training shares in this cohort too: {}",
        list_some(shares)
    );
    let mut notes = vec![Note::info(text).with_kind("assumed-classes")];
    if prevalence.is_some() {
        let text = "a model of more than two classes has no use for --prevalence";
        notes.push(Note::info(text).with_kind("unused-option"));
    }
    notes
}

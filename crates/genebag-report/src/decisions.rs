//! The sections on what a call means and on which calls can be trusted, for both pages.

use genebag_metrics::Metric;
use genebag_study::Decisions;

use crate::figures::decisions::{net_benefit, success_by_share};
use crate::files::Kind;
use crate::metric::{Lookup, ShownMetric};
use crate::page::Page;
use crate::words::{class, percent};

const CURVE_CAPTION: &str = "Decision curve. Find the probability from which you would act: the \
    highest line there is the best policy. A net benefit of 0.1 is worth 10 positives found among \
    100 samples, with no false alarm.";
const CONFIDENCE_CAPTION: &str = "Success of the calls that are made if the least sure ones are \
    withheld. Its left end rests on few calls.";

pub(crate) fn add(page: &mut Page, decisions: &Decisions, names: &[String], find: Lookup<'_>) {
    add_meaning(page, decisions, names, find);
    add_confidence(page, decisions, find);
}

/// The sentences for a methods paragraph.
pub(crate) fn methods(decisions: &Decisions, find: Lookup<'_>) -> Vec<String> {
    let mut sentences = Vec::new();
    if let Some(prevalence) = decisions.settings.prevalence {
        sentences.push(format!(
            "Predictive values and probabilities were taken to a prevalence of {prevalence} by \
             Bayes' rule, and the test samples were weighted to it in judging the probabilities."
        ));
    }
    if find(Metric::PPV).or(find(Metric::NPV)).is_some() {
        sentences.push(
            "The intervals of the predictive values combine those of sensitivity and specificity, \
             and take the prevalence as known."
                .into(),
        );
    }
    if find(Metric::CALIBRATION_INTERCEPT).is_some() {
        sentences.push(
            "The calibration slope came from a logistic regression of the outcome on the predicted \
             log odds, and the intercept from the same with a slope of 1, both with Wald intervals."
                .into(),
        );
    }
    if !decisions.net_benefit.is_empty() {
        sentences.push("Net benefit was found by decision curve analysis.".into());
    }
    if let Some(least) = decisions.settings.min_probability {
        sentences.push(format!(
            "A call counted as confident if the called class had a probability of at least {least}."
        ));
    }
    sentences
}

fn add_meaning(page: &mut Page, decisions: &Decisions, names: &[String], find: Lookup<'_>) {
    let (Some(tested), [negative, positive]) = (decisions.tested_share, names) else { return };
    let (negative, positive) = (&class(negative), &class(positive));
    let mut meanings = Vec::new();
    for (metric, class) in [(Metric::PPV, positive), (Metric::NPV, negative)] {
        let rate = estimate(metric, find);
        meanings.extend(rate.map(|rate| format!("a call of {class} is right in {rate}")));
    }
    if meanings.is_empty() {
        return;
    }
    page.heading("What a call means");
    let meanings = meanings.join(", and ");
    page.paragraph(match decisions.settings.prevalence {
        Some(given) => format!(
            "Where {} of the samples are {positive}, {meanings}. Among the tested samples that share was {}, \
             and these figures assume that each class looks the same in both places.",
            stated_percent(given),
            percent(tested)
        ),
        None => format!(
            "Where {} of the samples are {positive}, as among those tested, {meanings}. These \
             predictive values change with that share; --prevalence gives them for another.",
            percent(tested)
        ),
    });
    if let Some(figure) = net_benefit(&decisions.net_benefit, positive) {
        page.figure(Kind::DecisionCurve, figure, CURVE_CAPTION);
    }
}

fn add_confidence(page: &mut Page, decisions: &Decisions, find: Lookup<'_>) {
    let (Some(least), Some((share, _))) =
        (decisions.settings.min_probability, find(Metric::SHARE_CONFIDENT))
    else {
        return;
    };
    page.heading("Which calls can be trusted");
    let least = stated_percent(least);
    let mut text = match estimate(Metric::SUCCESS_CONFIDENT, find) {
        Some(success) => format!(
            "{} of the calls have a probability of at least {least}, and {success} of those are right.",
            percent(share)
        ),
        None => format!("No call has a probability of at least {least}."),
    };
    if let Some((success, _)) = find(Metric::SUCCESS) {
        text += &format!(" Of all calls, {} are right.", percent(success));
    }
    if decisions.settings.prevalence.is_some() {
        text +=
            " These shares count the tested samples as they are, and not at the given prevalence.";
    }
    page.paragraph(text);
    let chosen = find(Metric::SUCCESS_CONFIDENT)
        .map(|(success, _)| ((share, success), format!("probability of at least {least}")));
    if let Some(figure) = success_by_share(&decisions.success_by_share, chosen) {
        page.figure(Kind::Confidence, figure, CONFIDENCE_CAPTION);
    }
}

/// As in "81.0% (95% interval 70.2% to 88.5%)".
fn estimate(metric: Metric, find: Lookup<'_>) -> Option<String> {
    let ((value, interval), shown) = (find(metric)?, ShownMetric::new(metric));
    Some(shown.show(value) + &shown.interval_aside(interval))
}

/// With the digits that the user gave, since a prevalence may be one in many thousands.
pub(crate) fn stated_percent(share: f64) -> String {
    format!("{}%", (share * 1e10).round() / 1e8)
}

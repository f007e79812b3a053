//! The first sentences of a study's page: what was tested on whom, the result, and the cautions.

use genebag_metrics::Metric;
use genebag_study::{AddedValue, ProfileResults, SummaryRow};

use super::lookup::{leading_estimate, notes, participants};
use crate::metric::ShownMetric;
use crate::page::Page;
use crate::verdict::{distinction, mind_warnings, recalls};
use crate::words::{class_sizes, conditions, count, percent};

const MAY_BE_INFLATED: &str = "The result may be too good: the data have a flaw that can inflate it. \
    Do not rely on it until the warning below is dealt with.";

pub(super) fn add(page: &mut Page, profile: &ProfileResults) {
    page.lead(question(profile));

    let success = profile.row(&profile.headline.key, Metric::SUCCESS.name);
    let mut result = Vec::from_iter(success.map(estimate));
    result.extend(recalls(&profile.class_names, &|metric| leading_estimate(profile, metric)));
    result.push(profile.verdict.to_string());
    result.extend(profile.added_value.as_ref().map(AddedValue::statement));
    page.lead(result.join(" "));

    let mut cautions = vec![reach(profile)];
    cautions.extend(match profile.may_be_inflated() {
        true => Some(MAY_BE_INFLATED.into()),
        false => mind_warnings(notes(profile)).map(String::from),
    });
    page.lead(cautions.join(" "));
}

fn question(profile: &ProfileResults) -> String {
    let groups = profile.group.as_ref().map_or(String::new(), |column| {
        format!(" in {} by {column}", count(profile.labels.group_count(), "group"))
    });
    let chosen = match &profile.filters[..] {
        [] => String::new(),
        filters => format!(", chosen by {}", conditions(filters)),
    };
    format!(
        "This study asks whether gene expression tells {}. It has {} ({}){groups}{chosen}. {}",
        distinction(&profile.class_names),
        count(profile.labels.len(), "sample"),
        class_sizes(&profile.labels.class_sizes(), &profile.class_names),
        participants(profile).count_in_words()
    )
}

fn estimate(success: &SummaryRow) -> String {
    let rate = match success.mean {
        Ok(rate) => percent(rate),
        Err(why) => return format!("There is no estimate of success: {why}."),
    };
    let interval = ShownMetric::new(Metric::SUCCESS).interval_aside(success.interval);
    format!(
        "On samples that the classifier had not seen, {rate} of the calls were right{interval}."
    )
}

/// To whom the result applies.
fn reach(profile: &ProfileResults) -> String {
    match &profile.sites {
        Some(column) => format!(
            "Each value of {column} was tested by a classifier trained on the others, so the result \
             applies to a new one that is like them."
        ),
        None => "The result applies to new samples like these; other patients or another \
                 laboratory may give a worse one."
            .into(),
    }
}

//! The page of a study, section by section.

mod answer;
mod comparisons;
mod covariates;
mod genes;
mod learning_curve;
mod lookup;
mod manuscript;
mod opening;
mod profiles;
mod samples;

use genebag_study::{ProfileResults, Results};

use crate::checklist::{self, Facts};
use crate::files::profile_prefix;
use crate::page::Page;
use crate::words::{class_sizes, count};
use crate::{Error, File, Section, decisions, subgroups};

/// report.html and then its figures, for the folder that holds the study's tables.
///
/// # Errors
/// [`Error::Empty`] if the results hold no profile.
pub fn study_files(results: &Results) -> Result<Vec<File>, Error> {
    study_files_with(results, &[])
}

/// As [`study_files`], with the given sections just below the answer.
///
/// # Errors
/// [`Error::Empty`] if the results hold no profile.
pub fn study_files_with(results: &Results, sections: &[Section]) -> Result<Vec<File>, Error> {
    let page = match &results.profiles[..] {
        [] => return Err(Error::Empty("profiles")),
        [only] => {
            let mut page = Page::new(&only.name, data_in_words(only));
            answer::add(&mut page, only, results.permutations);
            sections.iter().for_each(|section| section.add_to(&mut page));
            add_details(&mut page, only, results)?;
            checklist::add(&mut page, facts(&results.profiles));
            page
        }
        all => {
            let title = format!("A study of {}", count(all.len(), "profile"));
            let mut page = Page::new(title, profiles::methods_in_words(&all[0]));
            profiles::add_answer(&mut page, all);
            sections.iter().for_each(|section| section.add_to(&mut page));
            profiles::add_stability(&mut page, results)?;
            checklist::add(&mut page, facts(all));
            for (index, profile) in all.iter().enumerate() {
                page.part(&profile.name, profile_prefix(index, &profile.name));
                page.paragraph(data_in_words(profile));
                answer::add(&mut page, profile, results.permutations);
                add_details(&mut page, profile, results)?;
            }
            page
        }
    };
    page.into_files()
}

fn add_details(page: &mut Page, profile: &ProfileResults, results: &Results) -> Result<(), Error> {
    lookup::participants(profile).add(page);
    answer::add_measures(page, profile);
    covariates::add(page, profile);
    subgroups::add(page, &profile.subgroups, |metric| lookup::leading(profile, metric));
    samples::add_overview(page, profile);
    genes::add_curves(page, profile)?;
    learning_curve::add(page, profile);
    samples::add_calls(page, profile);
    let find = |metric| lookup::leading_estimate(profile, metric);
    decisions::add(page, &profile.decisions, &profile.class_names, &find);
    samples::add_scores(page, profile);
    genes::add_selection(page, profile);
    comparisons::add_methods(page, profile)?;
    comparisons::add_bagging(page, profile);
    manuscript::add(page, profile, results);
    Ok(())
}

/// What the page holds for every one of the profiles.
fn facts(profiles: &[ProfileResults]) -> Facts {
    let all = |holds: fn(&ProfileResults) -> bool| profiles.iter().all(holds);
    Facts {
        has_characteristics: all(|it| lookup::participants(it).has_columns()),
        has_subgroups: all(|it| !it.subgroups.is_empty()),
        has_centres: all(|it| {
            !it.subgroups.is_empty() && (it.sites.is_some() || it.batch.is_some())
        }),
        has_learning_curve: all(|it| !it.learning_curve.is_empty()),
        ..Facts::default()
    }
}

fn data_in_words(profile: &ProfileResults) -> String {
    let samples = count(profile.labels.len(), "sample");
    let classes = class_sizes(&profile.labels.class_sizes(), &profile.class_names);
    let text = format!("{samples} ({classes}), {}.", count(profile.gene_count, "gene"));
    match &profile.class_names[..] {
        [_, positive] => format!("{text} The positive class is {positive}."),
        _ => text,
    }
}

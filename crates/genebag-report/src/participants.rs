//! The section on who took part, for a study and for a labelled cohort alike.

use genebag_cohort::{Column, numbers_in};
use genebag_prep::quantile;
use genebag_study::Participants;

use crate::page::{Page, Table};
use crate::words::{class, count, integer, whole_percent};

/// A covariate with more different numbers than this is a measurement, and no grade or stage.
const MOST_GRADES: usize = 6;
/// The rarer categories of a column share one row.
const MOST_CATEGORIES: usize = 12;

/// The samples that were read, and the classes of those that were kept.
pub(crate) struct Samples<'a> {
    pub(crate) participants: &'a Participants,
    /// `None` for a sample that is called and not scored.
    pub(crate) classes: Vec<Option<usize>>,
    pub(crate) class_names: &'a [String],
}

impl Samples<'_> {
    pub(crate) fn add(&self, page: &mut Page) {
        let reasons = self.reasons();
        if reasons.is_empty() && !self.has_columns() {
            return;
        }
        page.heading("Who took part");
        if !reasons.is_empty() {
            let mut rows = vec![("Read".into(), self.read())];
            rows.extend(reasons.iter().cloned());
            rows.push(("Used".into(), self.used()));
            let cells = |(step, samples): (String, usize)| vec![step, integer(samples)];
            page.table(Table::new(["Step", "Samples"], rows.into_iter().map(cells)));
        }
        if self.has_columns() {
            page.table(self.characteristics());
        }
    }

    /// As in "Of the 80 samples that were read, 18 were left out."
    pub(crate) fn count_in_words(&self) -> String {
        match self.read() - self.used() {
            0 => "No sample that was read was left out.".into(),
            lost => format!(
                "Of the {} that were read, {} {} left out.",
                count(self.read(), "sample"),
                integer(lost),
                if lost == 1 { "was" } else { "were" }
            ),
        }
    }

    pub(crate) fn has_columns(&self) -> bool {
        !self.participants.covariates.is_empty() || !self.participants.groupings.is_empty()
    }

    fn read(&self) -> usize {
        self.classes.len() + self.participants.left_out.iter().map(|it| it.samples).sum::<usize>()
    }

    fn used(&self) -> usize {
        self.classes.iter().flatten().count().saturating_sub(self.participants.in_no_split)
    }

    fn reasons(&self) -> Vec<(String, usize)> {
        let mut reasons = Vec::new();
        for left_out in &self.participants.left_out {
            reasons.push((format!("Left out: {}", left_out.reason), left_out.samples));
        }
        let unscored = self.classes.iter().filter(|class| class.is_none()).count();
        reasons.push(("Called and not scored: no class that the model knows".into(), unscored));
        reasons.push(("Left out: in no split".into(), self.participants.in_no_split));
        reasons.retain(|&(_, samples)| samples > 0);
        reasons
    }

    fn characteristics(&self) -> Table {
        let mut members = vec![Vec::new(); self.class_names.len()];
        for (sample, class) in self.classes.iter().enumerate() {
            if let Some(class) = *class {
                members[class].push(sample);
            }
        }
        let mut rows = Vec::new();
        for column in &self.participants.covariates {
            rows.extend(match numbers_in(column) {
                Ok(numbers) if column.levels().len() > MOST_GRADES => {
                    vec![measurement(column, &numbers, &members)]
                }
                _ => categories(column, &members),
            });
            rows.extend(missing(column, &members));
        }
        for column in &self.participants.groupings {
            rows.extend(categories(column, &members));
            rows.extend(missing(column, &members));
        }
        let sized = |(name, own): (&String, &Vec<usize>)| {
            format!("{} (n = {})", class(name), integer(own.len()))
        };
        let classes = self.class_names.iter().zip(&members).map(sized);
        Table::new(["Characteristic".into()].into_iter().chain(classes), rows)
    }
}

/// `members` has each class's samples.
fn measurement(column: &Column, numbers: &[Option<f64>], members: &[Vec<usize>]) -> Vec<String> {
    let mut cells = vec![format!("{}: median (quartiles)", column.name())];
    for own in members {
        let mut values: Vec<f64> = own.iter().filter_map(|&sample| numbers[sample]).collect();
        values.sort_by(f64::total_cmp);
        let at = |share| rounded(quantile(&values, share));
        cells.push(match values.is_empty() {
            true => "NA".into(),
            false => format!("{} ({} to {})", at(0.5), at(0.25), at(0.75)),
        });
    }
    cells
}

fn categories(column: &Column, members: &[Vec<usize>]) -> Vec<Vec<String>> {
    let mut levels = column.levels();
    levels.sort_by_key(|&(_, samples)| std::cmp::Reverse(samples));
    let mut shown: Vec<&str> = levels.iter().take(MOST_CATEGORIES).map(|level| level.0).collect();
    shown.sort_by_cached_key(|level| (level.parse::<i64>().ok(), level.to_lowercase()));
    let mut rows = Vec::new();
    for &level in &shown {
        rows.push(counts(column, level, members, |value| value == Some(level)));
    }
    if levels.len() > shown.len() {
        let others = count(levels.len() - shown.len(), "other value");
        rows.push(counts(column, &others, members, |value| {
            value.is_some_and(|it| !shown.contains(&it))
        }));
    }
    rows
}

fn missing(column: &Column, members: &[Vec<usize>]) -> Option<Vec<String>> {
    let lacks_a_value = members.iter().flatten().any(|&sample| column.values()[sample].is_none());
    lacks_a_value.then(|| counts(column, "missing", members, |value| value.is_none()))
}

fn counts(
    column: &Column,
    title: &str,
    members: &[Vec<usize>],
    fits: impl Fn(Option<&str>) -> bool,
) -> Vec<String> {
    let mut cells = vec![format!("{}: {title}", column.name())];
    for own in members {
        let found = own.iter().filter(|&&sample| fits(column.values()[sample].as_deref())).count();
        let share = found as f64 / own.len().max(1) as f64;
        cells.push(format!("{} ({})", integer(found), whole_percent(share)));
    }
    cells
}

/// To four significant digits, since a covariate's unit is not known.
fn rounded(value: f64) -> String {
    format!("{value:.3e}").parse().unwrap_or(value).to_string().replace('-', "−")
}

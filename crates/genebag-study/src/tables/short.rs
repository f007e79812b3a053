//! The tables that have a few rows for each result.

use genebag_core::Measure;
use genebag_io::Table;

use super::files::{COMPARISONS, CONFUSION, LEARNING, STABILITY, SUBGROUPS, SUMMARY};
use super::subgroups::subgroups_table;
use super::target::Target;
use crate::{Error, Key, ProfileResults, Results, StabilityRow};

pub(crate) fn write_results(results: &Results, output: &mut impl Target) -> Result<(), Error> {
    if results.profiles.len() > 1 {
        output.add(STABILITY, stability(&results.stability).as_bytes())?;
    }
    if results.profiles.iter().any(|profile| !profile.learning_curve.is_empty()) {
        output.add(LEARNING, learning(&results.profiles).as_bytes())?;
    }
    let subgroups = results.profiles.iter().map(|profile| (&*profile.name, &profile.subgroups[..]));
    if let Some(table) = subgroups_table(&Vec::from_iter(subgroups)) {
        output.add(SUBGROUPS, table.as_bytes())?;
    }
    output.add(SUMMARY, summary(&results.profiles).as_bytes())?;
    output.add(COMPARISONS, comparisons(&results.profiles).as_bytes())?;
    output.add(CONFUSION, confusion(&results.profiles).as_bytes())
}

fn summary(profiles: &[ProfileResults]) -> Table {
    let mut table = header("profile method genes rule metric mean sd n note low high p_value");
    for profile in profiles {
        for row in &profile.summary {
            add_key(table.text(&profile.name), &row.key);
            table.text(&row.metric).number(row.mean.ok()).number(row.sd.ok());
            table.integer(row.n).text(&row.note);
            table.number(row.interval.map(|it| it.low)).number(row.interval.map(|it| it.high));
            table.number(row.p_value).end_row();
        }
    }
    table
}

fn comparisons(profiles: &[ProfileResults]) -> Table {
    let mut table = header(
        "profile method genes rule other_method other_genes other_rule metric test difference low \
         high p_value won lost note",
    );
    for profile in profiles {
        for row in &profile.comparisons {
            add_key(table.text(&profile.name), &row.first);
            add_key(&mut table, &row.second);
            table.text(row.metric).text(row.test);
            let measures = [
                row.difference.map(|it| it.mean),
                row.difference.map(|it| it.interval.low),
                row.difference.map(|it| it.interval.high),
                row.difference.map(|it| it.p_value),
                row.won,
                row.lost,
            ];
            add_measures(&mut table, &measures);
            table.text(first_reason(&measures)).end_row();
        }
    }
    table
}

fn confusion(profiles: &[ProfileResults]) -> Table {
    let mut table = header("profile method genes rule truth call count");
    for profile in profiles {
        for (truth, true_name) in profile.class_names.iter().enumerate() {
            for (call, called_name) in profile.class_names.iter().enumerate() {
                add_key(table.text(&profile.name), &profile.headline.key);
                table.text(true_name).text(called_name);
                table.integer(profile.headline.confusion.count(truth, call)).end_row();
            }
        }
    }
    table
}

fn learning(profiles: &[ProfileResults]) -> Table {
    let mut table = header("profile training_samples metric mean sd");
    for profile in profiles {
        for row in &profile.learning_curve {
            table.text(&profile.name).integer(row.training_samples).text(&row.metric);
            table.number(row.mean.ok()).number(row.sd.ok()).end_row();
        }
    }
    table
}

fn stability(rows: &[StabilityRow]) -> Table {
    let mut table = header("method genes rule delta_a delta_r mean_success reference note");
    for row in rows {
        let measures = [row.delta_a, row.delta_r, row.mean_success];
        add_key(&mut table, &row.key);
        add_measures(&mut table, &measures);
        table.text(&row.reference.to_string()).text(first_reason(&measures)).end_row();
    }
    table
}

/// A table that starts with these names, which spaces separate.
pub(super) fn header(columns: &str) -> Table {
    Table::with_header(&columns.split(' ').collect::<Vec<_>>())
}

pub(super) fn add_key(table: &mut Table, key: &Key) {
    table.text(&key.method).text(&key.genes.to_string()).text(key.rule.name());
}

fn add_measures(table: &mut Table, measures: &[Measure]) {
    for measure in measures {
        table.number(measure.ok());
    }
}

fn first_reason(measures: &[Measure]) -> &'static str {
    measures.iter().find_map(|measure| measure.err()).map_or("", |undefined| undefined.reason())
}

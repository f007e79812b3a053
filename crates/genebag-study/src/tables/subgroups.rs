//! subgroups.tsv, of a study and of a model's predictions alike.

use genebag_io::Table;

use crate::results::Subgroup;

/// From each profile's name and subgroups. `None` if there are no subgroups.
pub(crate) fn subgroups_table(profiles: &[(&str, &[Subgroup])]) -> Option<Table> {
    let columns = ["profile", "column", "value", "metric", "mean", "low", "high", "n", "note"];
    let mut table = Table::with_header(&columns);
    for &(profile, subgroups) in profiles {
        for subgroup in subgroups {
            for row in &subgroup.measures {
                table.text(profile).text(&subgroup.column);
                table.text(subgroup.value.as_deref().unwrap_or("NA"));
                table.text(&row.metric).number(row.mean.ok());
                table.number(row.interval.map(|it| it.low)).number(row.interval.map(|it| it.high));
                let note = match row.mean {
                    Err(why) => why.reason(),
                    Ok(_) if row.fails => "fails: poor, and lower than in the other samples",
                    Ok(_) => "",
                };
                table.integer(row.n).text(note).end_row();
            }
        }
    }
    profiles.iter().any(|(_, subgroups)| !subgroups.is_empty()).then_some(table)
}

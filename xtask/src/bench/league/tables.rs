//! The league's two tables.

use super::answer::{Score, median};
use super::standings::{Record, Standings};
use crate::paired::Paired;
use crate::table::{Table, Unit};

const PEER: &str = "cv.glmnet";
const DEFAULT: &str = "default";

pub(super) fn overall(standings: &Standings) -> anyhow::Result<Table> {
    let mut table = Table::new(
        "league",
        &format!("The league over {} profiles", standings.profiles.len()),
        "BA is balanced accuracy, and it and AUC are in %. A difference is paired over the profiles: \
         mean ± standard error (profiles won:lost). A * marks a 95% interval that leaves out 0.",
        [
            "method",
            "BA",
            "BA − cv.glmnet",
            "BA − default",
            "AUC",
            "AUC − cv.glmnet",
            "AUC − default",
            "genes",
            "seconds",
        ],
    );
    let references = [standings.method(PEER)?, standings.method(DEFAULT)?];
    for record in standings.ranked() {
        let mut cells = vec![record.name.clone()];
        cells.extend(compare(record, references, |score| score.balanced_accuracy)?);
        cells.extend(compare(record, references, |score| score.auc)?);
        cells.push(format!("{:.0}", median(record.each(|score| score.genes))));
        cells.push(format!("{:.1}", record.each(|score| score.seconds).iter().sum::<f64>()));
        table.push(cells);
    }
    Ok(table)
}

/// The mean of a measure, and its difference from each reference.
fn compare(
    record: &Record,
    references: [&Record; 2],
    measure: fn(&Score) -> f64,
) -> anyhow::Result<Vec<String>> {
    let own = record.each(measure);
    let mut cells = vec![Unit::Percent.plain(own.iter().sum::<f64>() / own.len() as f64)];
    for reference in references {
        if reference.name == record.name {
            cells.push(String::new());
        } else {
            cells.push(difference(&Paired::of(&own, &reference.each(measure))?));
        }
    }
    Ok(cells)
}

fn difference(paired: &Paired) -> String {
    let Paired { difference, standard_error, wins, losses, .. } = *paired;
    let is_clear = difference.interval.low > 0.0 || difference.interval.high < 0.0;
    format!(
        "{} ± {} ({wins}:{losses}){}",
        Unit::Percent.signed(difference.mean),
        Unit::Percent.plain(standard_error),
        if is_clear { " *" } else { "" }
    )
}

pub(super) fn by_profile(standings: &Standings) -> Table {
    let header = ["method"].into_iter().chain(standings.profiles.iter().map(String::as_str));
    let mut table = Table::new("profiles", "By profile", "Balanced accuracy in %.", header);
    for record in standings.ranked() {
        let values = record.each(|score| score.balanced_accuracy);
        let cells = values.into_iter().map(|value| Unit::Percent.plain(value));
        table.push([record.name.clone()].into_iter().chain(cells));
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;

    fn score(method: &str, balanced_accuracy: f64, auc: f64, genes: f64) -> Score {
        Score { method: method.into(), balanced_accuracy, auc, genes, seconds: 1.5 }
    }

    #[test]
    fn the_tables_agree_with_a_case_worked_by_hand() {
        let mut standings = Standings::default();
        // The default is 9, 10 and 11 points ahead in BA, and -3, 0 and 6 in AUC.
        for (profile, default, peer) in [
            ("a", score(DEFAULT, 0.69, 0.77, 2.0), score(PEER, 0.6, 0.8, 30.0)),
            ("b", score(DEFAULT, 0.80, 0.90, 64.0), score(PEER, 0.7, 0.9, 10.0)),
            ("c", score(DEFAULT, 0.91, 0.76, 8.0), score(PEER, 0.8, 0.7, 20.0)),
        ] {
            standings.add(profile, vec![peer, default]);
        }
        let rows =
            |table: Table| table.markdown().lines().skip(2).map(String::from).collect::<Vec<_>>();
        // The standard errors are 1/√3 and √(21/3).
        assert_eq!(
            rows(overall(&standings).unwrap()),
            [
                "| default | 80.0 | +10.0 ± 0.6 (3:0) * |  | 81.0 | +1.0 ± 2.6 (1:1) |  | 8 | 4.5 |",
                "| cv.glmnet | 70.0 |  | -10.0 ± 0.6 (0:3) * | 80.0 |  | -1.0 ± 2.6 (1:1) | 20 | 4.5 |",
            ]
        );
        assert_eq!(
            rows(by_profile(&standings)),
            ["| default | 69.0 | 80.0 | 91.0 |", "| cv.glmnet | 60.0 | 70.0 | 80.0 |"]
        );
    }
}

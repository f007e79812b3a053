//! Metrics against the number of genes, as in Valentini, Muselli and Ruffino's figures.

mod panel;

use genebag_pipeline::{Method, Rule};
use genebag_study::{Key, ProfileResults};

use crate::metric::ShownMetric;
use crate::svg::{Area, COLUMN, Canvas, Legend, Plot, Style, TWO_COLUMNS};
use crate::{Error, words};
use panel::{Panel, Series};

/// `vote` makes the calls of `win`, and its scores are shares of votes, on a scale of their own.
const RULES: [Rule; 4] = [Rule::Single, Rule::Avg, Rule::Win, Rule::Max];
const PLOT_HEIGHT: f64 = 165.0;
const HEADING: f64 = 24.0;

/// A panel for each metric of the profile's first method, against the number of genes on a log
/// axis: the single classifier and the bagged rules, with bands of one standard deviation.
///
/// The metrics are named as in summary.tsv, such as `success` or `median_margin`.
///
/// # Errors
/// [`Error::Empty`] without a metric, and [`Error::UnknownMetric`] for one that the method lacks.
pub fn curves_figure(profile: &ProfileResults, metrics: &[&str]) -> Result<String, Error> {
    let method = profile.methods.first().ok_or(Error::Empty("methods"))?;
    let rules = RULES.into_iter().filter(|rule| method.rules().contains(rule)).enumerate();
    let series = |(index, rule)| Series {
        name: words::rule(rule),
        method,
        rule,
        style: Style::nth(index),
        banded: matches!(rule, Rule::Single | Rule::Avg),
    };
    draw(profile, metrics, &rules.map(series).collect::<Vec<_>>())
}

/// A curve for each method, by its leading rule.
pub(crate) fn by_method(profile: &ProfileResults, metrics: &[&str]) -> Result<String, Error> {
    fn series((index, method): (usize, &Method)) -> Series<'_> {
        let (name, rule) = (method.name().into(), Key::leading(method).rule);
        Series { name, method, rule, style: Style::nth(index), banded: false }
    }
    draw(profile, metrics, &profile.methods.iter().enumerate().map(series).collect::<Vec<_>>())
}

fn draw(profile: &ProfileResults, metrics: &[&str], all: &[Series<'_>]) -> Result<String, Error> {
    let (width, columns) = match metrics.len() {
        0 => return Err(Error::Empty("metrics")),
        1 => (COLUMN, 1),
        3 => (TWO_COLUMNS, 3),
        _ => (TWO_COLUMNS, 2),
    };
    let mut canvas = Canvas::new(width);
    let (pitch, row_height) = (width / columns as f64, HEADING + PLOT_HEIGHT + Plot::FOOT + 4.0);
    let (mut has_spread, same_calls) = (false, profile.class_names.len() == 2);
    for (index, (&name, letter)) in metrics.iter().zip(('a'..='z').cycle()).enumerate() {
        let metric = ShownMetric::named(name);
        let shown =
            all.iter().filter(|own| !(own.rule == Rule::Max && same_calls && metric.is_of_calls()));
        let panel = Panel::new(profile, metric, shown)?;
        has_spread |= panel.has_spread();
        let left = pitch * (index % columns) as f64;
        let top = HEADING + row_height * (index / columns) as f64;
        let letter = if metrics.len() > 1 { format!("({letter}) ") } else { String::new() };
        let outer = Area { left, top, width: pitch, height: PLOT_HEIGHT };
        panel.draw(&mut canvas, outer, &(letter + &metric.axis_title()));
    }

    let mut legend = Legend::default();
    for series in all {
        legend.marked_line(&series.name, series.style);
    }
    if has_spread {
        legend.remark("Bands and bars: ±1 sd");
    }
    let has_max = all.iter().any(|series| series.rule == Rule::Max);
    if has_max && same_calls && metrics.iter().any(|name| ShownMetric::named(name).is_of_calls()) {
        legend.remark("vote, win and max make the same calls");
    }
    let height = legend.draw(&mut canvas, row_height * metrics.len().div_ceil(columns) as f64);
    Ok(canvas.finish(height, &format!("{}: results by the number of genes", profile.name)))
}

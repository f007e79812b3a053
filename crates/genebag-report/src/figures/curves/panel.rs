use genebag_pipeline::{Genes, Method, Rule};
use genebag_study::{Key, ProfileResults};

use crate::Error;
use crate::metric::ShownMetric;
use crate::svg::{Area, Axis, Canvas, Font, Plot, SHADE, Stroke, Style};

/// The gene sets that have no place on the axis, each with the width of its strip beside it.
const STRIPS: [(Genes, f64); 3] =
    [(Genes::Tuned, 32.0), (Genes::Blend, 32.0), (Genes::Smallest, 44.0)];

pub(super) struct Series<'a> {
    pub(super) name: String,
    pub(super) method: &'a Method,
    pub(super) rule: Rule,
    pub(super) style: Style,
    /// Whether its spread is drawn. More than two bands would hide one another.
    pub(super) banded: bool,
}

/// In the units of the axis.
struct Value {
    genes: Genes,
    mean: Option<f64>,
    spread: Option<(f64, f64)>,
}

/// One metric of some series.
pub(super) struct Panel {
    curves: Vec<(Style, Vec<Value>)>,
    /// Where `all` lies on the axis.
    all_genes: usize,
    /// The most that the metric can be.
    ceiling: f64,
}

impl Panel {
    pub(super) fn new<'a>(
        profile: &ProfileResults,
        metric: ShownMetric<'_>,
        series: impl Iterator<Item = &'a Series<'a>>,
    ) -> Result<Self, Error> {
        let factor = metric.axis_factor();
        let (floor, ceiling) = metric.limits();
        let (mut curves, mut all_genes) = (Vec::new(), 1);
        for &Series { method, rule, style, banded, .. } in series {
            let value = |&genes: &Genes| {
                let row =
                    profile.row(&Key { method: method.name().into(), genes, rule }, metric.name)?;
                let spread = row.mean.ok().zip(row.sd.ok()).filter(|_| banded).map(|(mean, sd)| {
                    (factor * (mean - sd).max(floor), factor * (mean + sd).min(ceiling))
                });
                Some(Value { genes, mean: row.mean.ok().map(|mean| factor * mean), spread })
            };
            curves.push((style, method.genes().iter().filter_map(value).collect()));
            let listed = method.settings().gene_list.len();
            all_genes = all_genes.max(if listed > 0 { listed } else { profile.gene_count });
        }
        let panel = Self { curves, all_genes, ceiling: factor * ceiling };
        if panel.values().next().is_none() {
            return Err(Error::UnknownMetric(metric.name.into()));
        }
        Ok(panel)
    }

    pub(super) fn has_spread(&self) -> bool {
        self.values().any(|value| value.spread.is_some())
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, outer: Area, title: &str) {
        let extent = self.values().flat_map(|value| {
            [value.mean, value.spread.map(|ends| ends.0), value.spread.map(|ends| ends.1)]
        });
        let mut y = Axis::covering("", extent.flatten(), 7);
        y.ticks.retain(|(value, _)| *value <= self.ceiling * (1.0 + 1e-9));
        let mut plot = Plot::within(outer, self.gene_axis(), y);
        let above = (plot.area.left, outer.top - 12.0);
        canvas.text_within(above, plot.area.width, title, Font::LABEL.bold());
        if self.values().all(|value| value.mean.is_none()) {
            canvas.fill(plot.area, SHADE);
            return canvas.text(plot.area.centre(), "NA", Font::TICK.centred());
        }
        for (genes, width) in STRIPS.into_iter().rev() {
            if self.values().any(|value| value.genes == genes) {
                plot.area.width -= width + 5.0;
                self.draw_strip(canvas, &plot, genes, width);
            }
        }
        plot.draw_axes(canvas);
        for (style, values) in &self.curves {
            let ends = values.iter().filter_map(|v| self.position(v.genes).zip(v.spread));
            let lower = ends.clone().map(|(x, (low, _))| plot.at((x, low)));
            let upper = ends.clone().rev().map(|(x, (_, high))| plot.at((x, high)));
            if ends.count() > 1 {
                canvas.band(lower.chain(upper), style.colour);
            } else {
                canvas.line(lower.chain(upper), Stroke::solid(style.colour, 1.0));
            }
        }
        for (style, values) in self.curves.iter().rev() {
            let points = values.iter().filter_map(|v| self.position(v.genes).zip(v.mean));
            let points = points.map(|point| plot.at(point));
            canvas.line(points.clone(), style.stroke());
            points.for_each(|point| canvas.mark(point, 2.2, *style));
        }
    }

    fn draw_strip(&self, canvas: &mut Canvas, plot: &Plot, genes: Genes, width: f64) {
        let strip = Area { left: plot.area.right() + 5.0, width, ..plot.area };
        canvas.fill(strip, SHADE);
        let below = (strip.centre().0, strip.bottom() + 11.0);
        canvas.text(below, &genes.to_string(), Font::SMALL.bold().centred());
        for (index, (style, values)) in self.curves.iter().enumerate() {
            let x = strip.left + strip.width * (index + 1) as f64 / (self.curves.len() + 1) as f64;
            let Some(value) = values.iter().find(|value| value.genes == genes) else {
                continue;
            };
            if let Some((low, high)) = value.spread {
                let bar = [(x, plot.down(low)), (x, plot.down(high))];
                canvas.line(bar, Stroke::solid(style.colour, 1.0));
            }
            if let Some(mean) = value.mean {
                canvas.mark((x, plot.down(mean)), 2.9, *style);
            }
        }
    }

    fn values(&self) -> impl Iterator<Item = &Value> {
        self.curves.iter().flat_map(|(_, values)| values)
    }

    fn position(&self, genes: Genes) -> Option<f64> {
        match genes {
            Genes::Count(count) => Some((count as f64).log2()),
            Genes::All => Some((self.all_genes as f64).log2()),
            _ => None,
        }
    }

    fn gene_axis(&self) -> Axis {
        let mut sets: Vec<Genes> = self.values().map(|value| value.genes).collect();
        sets.sort_unstable();
        sets.dedup();
        let tick = |&genes: &Genes| Some((self.position(genes)?, genes.to_string()));
        let ticks: Vec<(f64, String)> = sets.iter().filter_map(tick).collect();
        let range = Axis::covering("Number of genes", ticks.iter().map(|tick| tick.0), 1);
        Axis { ticks, ..range }
    }
}

use super::thinned;
use crate::svg::{Area, Axis, Canvas, Font, INK, Legend, Plot, SHADE, Stroke, Style, TWO_COLUMNS};
use crate::words::integer;

const MOST_DRAWN: usize = 1000;
/// The least room for a sample's name along the axis.
const NAME_PITCH: f64 = 7.0;
/// Room for a whole TCGA barcode, which differs from the next only in its middle.
const LONGEST_NAME: f64 = 165.0;

#[derive(Clone, Copy)]
pub(crate) struct Sample<'a> {
    pub(crate) id: &'a str,
    /// The class that it is drawn with.
    pub(crate) class: usize,
    pub(crate) score: f64,
    /// Its lowest and highest score, if it was tested more than once.
    pub(crate) range: Option<(f64, f64)>,
    /// Whether its name is set in bold.
    pub(crate) wrong: bool,
}

/// What the samples' classes are.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Grouping {
    Truth,
    Call,
}

/// The samples class by class, from the lowest score to the highest.
pub(crate) fn draw(samples: &[Sample<'_>], class_names: &[String], grouping: Grouping) -> String {
    let groups = ranked_by_class(samples, class_names.len());
    let drawn = || groups.iter().flatten();
    let gap = (drawn().count() as f64 / 60.0).max(0.5);
    let filled = groups.iter().filter(|group| !group.is_empty()).count();
    let slots = drawn().count() as f64 + gap * filled as f64;

    let title = match (class_names, grouping) {
        ([_, positive], _) => format!("Score (above 0 calls {positive})"),
        (_, Grouping::Truth) => "Lead of the true class's score".into(),
        (_, Grouping::Call) => "Score of the called class".into(),
    };
    let ends = drawn().flat_map(|sample| <[f64; 2]>::from(sample.ends()));
    let y = Axis::covering(title, ends.chain([0.0]), 8);
    let outer = Area { left: 0.0, top: 8.0, width: TWO_COLUMNS, height: 210.0 };
    let plot = Plot::within(outer, Axis::bare("", 0.0, slots), y);
    let pitch = plot.area.width / slots;
    let named = pitch >= NAME_PITCH;
    let mut start = gap / 2.0;
    let advance = |group: &Vec<_>| {
        let own = start;
        start += if group.is_empty() { 0.0 } else { group.len() as f64 + gap };
        own
    };
    let starts: Vec<f64> = groups.iter().map(advance).collect();

    let mut canvas = Canvas::new(TWO_COLUMNS);
    for (class, group) in groups.iter().enumerate().filter(|_| grouping == Grouping::Truth) {
        let wrong_above = class == 0 && class_names.len() == 2;
        let (high, low) = if wrong_above { (plot.y.high, 0.0) } else { (0.0, plot.y.low) };
        let (left, top) = plot.at((starts[class], high));
        let (right, bottom) = plot.at((starts[class] + group.len() as f64, low));
        canvas.fill(Area { left, top, width: right - left, height: bottom - top }, SHADE);
    }
    plot.draw_axes(&mut canvas);
    plot.level(&mut canvas, 0.0, Stroke::REFERENCE);

    let bold = Font::TINY.bold().coloured(INK);
    let name_width = if named { bold.widest(drawn().map(|s| s.id), LONGEST_NAME) } else { 0.0 };
    let mut legend = Legend::default();
    legend.remark(if grouping == Grouping::Truth { "True class:" } else { "Call:" });
    for (class, group) in groups.iter().enumerate().filter(|(_, group)| !group.is_empty()) {
        let style = Style::nth(class);
        legend.mark(&class_names[class], style);
        let across = |rank: usize| plot.across(starts[class] + rank as f64 + 0.5);
        let whisker = Stroke::solid(style.colour, if pitch > 3.0 { 0.8 } else { 0.2 });
        for (rank, sample) in group.iter().enumerate() {
            let x = across(rank);
            if let Some((low, high)) = sample.range {
                canvas.line([(x, plot.down(low)), (x, plot.down(high))], whisker);
            }
            let radius = (1.2 + 0.15 * pitch).min(3.6);
            canvas.named_mark((x, plot.down(sample.score)), radius, style, sample.id);
            if named {
                let font = if sample.wrong { bold } else { Font::TINY }.upward().ending();
                canvas.text_within((x, plot.area.bottom() + 4.0), name_width, sample.id, font);
            }
        }
    }
    if grouping == Grouping::Truth {
        legend.remark("Shaded: the side of a wrong call");
    }
    if named && drawn().any(|sample| sample.wrong) {
        legend.remark(if drawn().any(|sample| sample.range.is_some()) {
            "Bold: often wrong"
        } else {
            "Bold: wrong"
        });
    }
    if drawn().count() < samples.len() {
        let (some, all) = (integer(drawn().count()), integer(samples.len()));
        legend.remark(format!("{some} of {all} samples, evenly spaced by rank"));
    }
    let height = legend.draw(&mut canvas, plot.area.bottom() + name_width + 8.0);
    canvas.finish(height, "Each sample's score")
}

/// Of very many samples, each class keeps an even spread of its ranks, and a rare class all of them.
fn ranked_by_class<'a>(samples: &[Sample<'a>], class_count: usize) -> Vec<Vec<Sample<'a>>> {
    let mut groups = vec![Vec::new(); class_count];
    samples.iter().for_each(|&sample| groups[sample.class].push(sample));
    for group in &mut groups {
        group.sort_by(|a, b| a.score.total_cmp(&b.score));
        let quota = (group.len() * MOST_DRAWN).div_ceil(samples.len().max(1)).max(20);
        *group = thinned(group.len(), quota).map(|rank| group[rank]).collect();
    }
    groups
}

impl Sample<'_> {
    fn ends(&self) -> (f64, f64) {
        self.range.unwrap_or((self.score, self.score))
    }
}

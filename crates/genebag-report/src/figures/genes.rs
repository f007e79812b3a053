use genebag_core::Labels;
use genebag_study::TopGenes;

use crate::svg::{Area, Canvas, Font, GREY, Legend, RULE, Style, TWO_COLUMNS};
use crate::words::whole_percent;

/// ColorBrewer's RdBu from blue to red, in steps of half a standard deviation.
const COLOURS: [&str; 9] = [
    "#2166ac", "#4393c3", "#92c5de", "#d1e5f0", "#f7f7f7", "#fddbc7", "#f4a582", "#d6604d",
    "#b2182b",
];
const MOST_COLUMNS: usize = 160;
const ROW: f64 = 12.0;
const TOP: f64 = 28.0;
const BAR: f64 = 52.0;

/// A heat map of the genes by the samples of each class, beside each gene's selection frequency.
pub(crate) fn draw(genes: &TopGenes, labels: &Labels, class_names: &[String]) -> String {
    let names = names(genes);
    let name_width = Font::SMALL.widest(&names, 200.0);
    let bar_left = name_width + 12.0;
    let left = bar_left + BAR + 38.0;
    let height = ROW * genes.ids.len() as f64;
    let mut canvas = Canvas::new(TWO_COLUMNS);
    canvas.text((bar_left, TOP - 9.0), "Selected in", Font::SMALL);
    for (row, (name, &frequency)) in names.iter().zip(&genes.frequencies).enumerate() {
        let y = TOP + ROW * (row as f64 + 0.5);
        canvas.text_within((bar_left - 6.0, y), name_width, name, Font::SMALL.ending());
        let track = Area { left: bar_left, top: y - 3.5, width: BAR, height: 7.0 };
        canvas.fill(track, RULE);
        canvas.fill(Area { width: BAR * frequency, ..track }, GREY);
        canvas.text((left - 8.0, y), &whole_percent(frequency), Font::TICK.ending());
    }

    let pooled = labels.len().div_ceil(MOST_COLUMNS).max(1);
    let members = |class| (0..labels.len()).filter(|&at| labels.classes()[at] == class).collect();
    let members: Vec<Vec<usize>> = (0..class_names.len()).map(members).collect();
    let columns: usize = members.iter().map(|own| own.len().div_ceil(pooled)).sum();
    let gap = (60.0 / members.len() as f64).min(4.0);
    let pitch = (TWO_COLUMNS - left - 4.0 - gap * members.len() as f64) / columns as f64;
    let mut legend = Legend::default();
    let mut area = Area { left, top: TOP, width: 0.0, height };
    for (class, (own, name)) in members.iter().zip(class_names).enumerate() {
        let columns = own.len().div_ceil(pooled);
        area.width = pitch * columns as f64;
        // Even shares: a last column of one sample among means of many would stand out.
        let share = |at: usize| &own[at * own.len() / columns..(at + 1) * own.len() / columns];
        let row = |gene| (0..columns).map(|at| colour(genes, gene, share(at))).collect();
        canvas.cells(area, &(0..genes.ids.len()).map(row).collect::<Vec<_>>(), &COLOURS);
        let (style, above) = (Style::nth(class), (area.centre().0, TOP - 15.0));
        canvas.fill(Area { top: TOP - 7.0, height: 4.0, ..area }, style.colour);
        if Font::SMALL.width(name) <= area.width {
            canvas.text(above, name, Font::SMALL.centred());
        } else {
            canvas.mark(above, 3.2, style);
            legend.mark(name, style);
        }
        area.left += area.width + gap;
    }
    if pooled > 1 {
        legend.remark(format!("Each column is the mean of up to {pooled} samples"));
    }

    let key = Area { left: left + 24.0, top: TOP + height + 8.0, width: 108.0, height: 8.0 };
    canvas.cells(key, &[(0..COLOURS.len()).collect()], &COLOURS);
    let y = key.centre().1;
    canvas.text((key.left - 4.0, y), "≤ −2", Font::TICK.ending());
    canvas.text((key.right() + 4.0, y), "≥ 2 sd from the gene's mean", Font::TICK);
    let height = legend.draw(&mut canvas, key.bottom() + 5.0);
    canvas.finish(height, "The most often selected genes, with a heat map")
}

/// A symbol stands for its id, which is added where two probes of one gene are shown.
fn names(genes: &TopGenes) -> Vec<String> {
    let symbol = |row: usize| genes.symbols.get(row).and_then(Option::as_ref);
    let plain: Vec<&String> =
        genes.ids.iter().enumerate().map(|(row, id)| symbol(row).unwrap_or(id)).collect();
    let mut names = Vec::new();
    for (&name, id) in plain.iter().zip(&genes.ids) {
        let is_shared = plain.iter().filter(|&&other| other == name).count() > 1;
        names.push(if is_shared && name != id { format!("{name} ({id})") } else { name.clone() });
    }
    names
}

fn colour(genes: &TopGenes, gene: usize, samples: &[usize]) -> usize {
    let sum: f64 = samples.iter().map(|&sample| genes.values[(sample, gene)]).sum();
    let half_deviations = (2.0 * sum / samples.len() as f64).round();
    (half_deviations.clamp(-4.0, 4.0) + 4.0) as usize
}

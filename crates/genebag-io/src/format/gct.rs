//! GCT 1.2 and 1.3: a version, the sizes, a header, in 1.3 the samples' annotations, then the genes.

use genebag_core::counted;

use super::layout::Layout;
use super::tabular;
use crate::error::Fault;
use crate::hints::Hints;
use crate::parsed::Parsed;
use crate::text::line::Line;
use crate::text::lines::Lines;

/// The Connectivity Map's mark for an annotation that is missing.
const CMAP_MISSING: &str = "-666";

pub(super) fn recognises(head: &[Line<'_>]) -> bool {
    head.iter().take(5).any(|line| is_version(line.text))
}

fn is_version(line: &str) -> bool {
    matches!(line.trim_matches([' ', '\t', ',', ';', '"']), "#1.2" | "#1.3" | "#1,2" | "#1,3")
}

pub(super) fn read(lines: &mut Lines<'_>, hints: &Hints<'_>) -> Result<Parsed, Fault> {
    while !is_version(&lines.expect_line("the version, #1.2 or #1.3")?.1) {}
    let (size_line, sizes) = lines.expect_line("the numbers of rows and columns")?;
    let sizes = sizes.split([' ', '\t', ',', ';', '"']).filter(|size| !size.is_empty());
    let sizes: Vec<Option<usize>> = sizes.take(5).map(|size| size.parse().ok()).collect();
    let (genes, samples, gene_details, sample_details) = match sizes[..] {
        [Some(genes), Some(samples)] => (genes, samples, None, 0),
        [Some(genes), Some(samples), Some(rows), Some(columns)] => {
            (genes, samples, Some(rows), columns)
        }
        _ => {
            let problem = "expected the numbers of rows and columns and, in GCT 1.3, of row and \
                           column annotations";
            return Err(Fault::at(size_line, problem));
        }
    };

    let separator = lines.separator()?;
    let (header_line, header) = lines.expect_line("the header")?;
    let names = separator.bounded(&header)?;
    let details = gene_details.unwrap_or(1);
    let found = names.len().saturating_sub(details).saturating_sub(1);
    if found != samples {
        return Err(Fault::at(
            header_line,
            format!(
                "this header has {} after the columns that describe the genes, but line \
                 {size_line} declares {samples}; correct one of them",
                counted(found, "sample")
            ),
        ));
    }
    let layout = Layout::genes_first(separator, names, details);

    let mut annotations = Vec::new();
    for _ in 0..sample_details {
        let (_, line) = lines.expect_line("the last of the samples' annotations")?;
        let mut cells = layout.value_cells(&line);
        lines.charge(cells.len())?;
        cells.iter_mut().filter(|cell| *cell == CMAP_MISSING).for_each(String::clear);
        annotations.push((separator.split(&line).next().unwrap_or_default().into(), cells));
    }
    let parsed = tabular::read(layout, lines, hints, annotations)?;
    parsed.check_gene_count(size_line, genes)?;
    Ok(parsed)
}

//! Bioconductor's objects that hold matrices with tables of their samples and genes. They are known
//! by their parts, so that every subclass is.

use super::frame::as_table;
use super::matrix;
use super::tree::Item;
use super::vector::ids;
use crate::error::Fault;
use crate::object::frame::Frame;
use crate::object::matrix::{Container, Object};
use crate::orientation::Orientation;

pub(super) struct Experiment<'a> {
    /// The usual one comes first. One without a name has its number.
    pub(super) assays: Vec<(String, Item<'a>)>,
    samples: Option<Item<'a>>,
    genes: Option<Item<'a>>,
    /// Where the table of genes does not have them.
    gene_ids: Option<Item<'a>>,
}

impl<'a> Experiment<'a> {
    pub(super) fn of(object: Item<'a>) -> Option<Self> {
        Self::summarized(object).or_else(|| Self::e_set(object)).or_else(|| Self::dge_list(object))
    }

    fn summarized(object: Item<'a>) -> Option<Self> {
        let (assays, samples) = (object.attribute("assays")?, object.attribute("colData")?);
        // Until Bioconductor 3.9 the assays were a reference object, which has an environment.
        let in_environment = assays.attribute(".xData").and_then(|it| it.element(".->data"));
        let list = in_environment.or(assays.attribute("data"))?;
        // With ranges, those describe the genes: a GRanges, or a GRangesList of exons.
        let (genes, named) = match object.attribute("rowRanges") {
            Some(ranges) => {
                (ranges, ranges.attribute("ranges").or(ranges.attribute("partitioning")))
            }
            None => (object, Some(object)),
        };
        Some(Self {
            assays: numbered(list.elements()),
            samples: Some(samples),
            genes: genes.attribute("elementMetadata"),
            gene_ids: named.and_then(|it| it.attribute("NAMES")),
        })
    }

    fn e_set(object: Item<'a>) -> Option<Self> {
        let mut assays = object.attribute("assayData")?.elements();
        assays.sort_by_key(|&(name, _)| (name != "exprs", name));
        let table = |slot| object.attribute(slot)?.attribute("data");
        let (samples, genes) = (table("phenoData"), table("featureData"));
        Some(Self { assays: numbered(assays), samples, genes, gene_ids: None })
    }

    fn dge_list(object: Item<'a>) -> Option<Self> {
        let counts = object.element("counts").filter(|_| object.inherits("DGEList"))?;
        let (samples, genes) = (object.element("samples"), object.element("genes"));
        Some(Self { assays: vec![("counts".into(), counts)], samples, genes, gene_ids: None })
    }

    /// The table of samples, or else that of genes, without the values.
    pub(super) fn table(&self, of_samples: bool) -> Result<Frame, Fault> {
        let mut table = match if of_samples { self.samples } else { self.genes } {
            Some(table) => as_table(table)?,
            None => Frame::default(),
        };
        if !of_samples {
            table.ids = ids(self.gene_ids)?.or(table.ids);
        }
        if let (None, Some(&(_, assay))) = (&table.ids, self.assays.first()) {
            table.ids = matrix::side(assay, usize::from(of_samples))?.ids;
        }
        Ok(table)
    }

    pub(super) fn as_object(&self, assay: usize) -> Result<Object, Fault> {
        let (mut rows, mut columns) = (self.table(false)?, self.table(true)?);
        let own = matrix::as_object(self.assays[assay].1)?;
        (rows.ids, columns.ids) = (rows.ids.or(own.rows.ids), columns.ids.or(own.columns.ids));
        let (container, usual) = (Container::Experiment, Orientation::SamplesInColumns);
        Ok(Object { values: own.values, rows, columns, container, usual })
    }
}

fn numbered<'a>(assays: Vec<(&str, Item<'a>)>) -> Vec<(String, Item<'a>)> {
    let named = |((name, assay), number): ((&str, Item<'a>), usize)| {
        (if name.is_empty() { number.to_string() } else { name.into() }, assay)
    };
    assays.into_iter().zip(1..).map(named).collect()
}

//! The data options. The command's flags and the fields of a study's profile come from these rows.

use std::str::FromStr;

use genebag_cohort::{Condition, Pool};
use genebag_options::Opt;

use crate::group_pattern::GroupPattern;
use crate::source::Source;

type DataOpt = Opt<Source>;

// The sections of `--help` for the less common ones.
const DESIGN: &str = "Study design";
const GENES: &str = "Gene ids";
const FILES: &str = "Reading files";

const OPTIONS: &[DataOpt] = &[
    DataOpt::new("samples", "Sample sheet or .cls file; not needed if the matrix holds the labels")
        .path(|source, path| match source.samples {
            None => source.samples = Some(path.into()),
            Some(_) => source.further_samples.push(path.into()),
        })
        .repeated(),
    DataOpt::new(
        "label",
        "Column of classes [default: `label`, or the class that the format marks]",
    )
    .text("COLUMN", |source, text| parse_into(&mut source.label, text)),
    DataOpt::new("positive", "The class that scores above 0; of several, it is set against `rest` [default: the last of two by name]")
        .text("CLASS", |source, text| parse_into(&mut source.positive, text)),
    DataOpt::new(
        "group",
        "Column of patients, or of any unit that must stay on one side of every split",
    )
    .text("COLUMN", |source, text| parse_into(&mut source.group, text)),
    DataOpt::new("batch", "Column of batches, to plot, to check against the classes, and for --adjust-batch")
        .text("COLUMN", |source, text| parse_into(&mut source.batch, text)),
    DataOpt::new("where", "Use only these samples; also with !=, <, <=, > or >=, as in 'age>=50'. Repeat it; values with = for one column add up")
        .text("COLUMN=VALUE", Source::add_condition)
        .repeated(),
    DataOpt::new("merge_classes", "Pool the classes A and B as NEW. May be repeated")
        .text("NEW=A,B", |source, text| {
            Pool::parse(text)?;
            source.merge_classes.push(text.into());
            Ok(())
        })
        .repeated()
        .under(DESIGN),
    DataOpt::new(
        "group_pattern",
        "Take the group from each sample's id: the first capture, as in '^(.+)_', or the whole match",
    )
    .text("REGEX", |source, text| {
        GroupPattern::new(text)?;
        parse_into(&mut source.group_pattern, text)
    })
        .under(DESIGN),
    DataOpt::new("paired", "With --group: subtract each group's mean, to compare samples within a patient")
        .switch(|source, on| source.paired = on)
        .under(DESIGN),
    DataOpt::new("by", "In evaluate and predict, give results for each value of a column. May be repeated")
        .text("COLUMN", |source, column| {
            source.by.push(column.into());
            Ok(())
        })
        .repeated()
        .under(DESIGN),
    DataOpt::new("covariates", "Clinical columns, as in age,grade, to learn from beside the genes")
        .text("COLUMNS", |source, text| {
            let names: Vec<&str> = text.split(',').map(str::trim).collect();
            if names.contains(&"") {
                return Err("name columns with commas between them, as in age,grade".into());
            }
            source.covariates.extend(names.into_iter().map(String::from));
            Ok(())
        })
        .repeated()
        .under(DESIGN),
    DataOpt::new("gene_map", "Table of ids, such as probes and symbols, to name the genes by")
        .path(|source, path| source.gene_map.push(path.into()))
        .repeated()
        .under(GENES),
    DataOpt::new(
        "gene_id",
        "Name the genes by this column, of the matrix or of --gene-map, and merge the rows of a gene",
    )
    .text("COLUMN", |source, text| parse_into(&mut source.gene_id, text))
        .under(GENES),
    DataOpt::new(
        "only_genes",
        "Drop the genes that this list, matrix or table lacks, before prep. May be repeated",
    )
    .path(|source, path| source.only_genes.push(path.into()))
    .repeated()
        .under(GENES),
    DataOpt::new(
        "exclude",
        "Leave out genes or numeric columns by a pattern such as 'AFFX-*'. May be repeated",
    )
    .text("PATTERN", |source, pattern| {
        source.exclude.push(pattern.into());
        Ok(())
    })
    .repeated()
        .under(GENES),
    DataOpt::new(
        "assay",
        "The assay, layer or column of values; of RData, OBJECT or OBJECT/NAME [default: the counts, or the first]",
    )
    .text("NAME", |source, text| parse_into(&mut source.assay, text))
        .under(FILES),
    DataOpt::new("worksheet", "The worksheet that holds the matrix")
        .text("NAME", |source, text| parse_into(&mut source.worksheet, text))
        .under(FILES),
    DataOpt::new(
        "samples_in",
        "`rows` or `columns`, where the file does not show which holds the samples",
    )
    .text("WHERE", |source, text| parse_into(&mut source.orientation, text))
        .under(FILES),
    DataOpt::new("zeros_missing", "Read every 0 as a missing value")
        .switch(|source, on| source.zeros_missing = on)
        .under(FILES),
    DataOpt::new(
        "undetected",
        "The value of cells such as `Undetermined`, `ND` and `<LOD`; for qPCR, the last cycle",
    )
    .number("VALUE", |source, text| {
        let value = text.trim().parse().ok().filter(|value: &f64| value.is_finite());
        source.undetected = Some(value.ok_or("give a number, such as 40")?);
        Ok(())
    })
        .under(FILES),
    DataOpt::new("format", "The matrix's format, where its content does not show it")
        .text("NAME", |source, text| parse_into(&mut source.format, text))
        .under(FILES),
    DataOpt::new("encoding", "Encoding of text that is not Unicode, such as windows-1252")
        .text("NAME", |source, text| parse_into(&mut source.encoding, text))
        .under(FILES),
    DataOpt::new("matrix_encoding", "As --encoding, for the matrix alone")
        .text("NAME", |source, text| parse_into(&mut source.matrix_encoding, text))
        .under(FILES),
    DataOpt::new("samples_encoding", "As --encoding, for the sample sheet alone")
        .text("NAME", |source, text| parse_into(&mut source.samples_encoding, text))
        .under(FILES),
];

impl Source {
    /// Every data option, for the fronts to offer.
    #[doc(hidden)]
    pub fn options() -> Vec<&'static Opt<Self>> {
        OPTIONS.iter().collect()
    }

    fn add_condition(&mut self, text: &str) -> Result<(), String> {
        let condition = Condition::parse(text)?;
        match condition.as_equality() {
            Some((column, value)) => self.filters.push((column.into(), value.into())),
            None => self.comparisons.push(condition),
        }
        Ok(())
    }
}

fn parse_into<T: FromStr<Err: ToString>>(field: &mut Option<T>, text: &str) -> Result<(), String> {
    *field = Some(text.parse().map_err(|cause: T::Err| cause.to_string())?);
    Ok(())
}

//! Small simulated cohorts that a test can change before it saves them.

use genebag_core::Seed;

use crate::sandbox::Sandbox;

/// The options that name a saved cohort.
pub(crate) const DATA: &str = "matrix.tsv --samples sheet.tsv";

#[derive(Clone)]
pub(crate) struct Cohort {
    pub(crate) genes: Vec<String>,
    pub(crate) samples: Vec<Sample>,
}

#[derive(Clone)]
pub(crate) struct Sample {
    pub(crate) id: String,
    pub(crate) label: String,
    pub(crate) values: Vec<f64>,
    /// Further columns of the sheet.
    pub(crate) notes: Vec<(&'static str, String)>,
}

impl Cohort {
    /// Standard normal values around 8, in classes `a`, `b`, ... of these sizes, sorted by class.
    pub(crate) fn noise(sizes: &[usize], genes: usize, seed: u64) -> Self {
        let mut draws = Seed::new(seed).draws();
        let labels = sizes.iter().zip('a'..).flat_map(|(&size, class)| vec![class; size]);
        let sample = |(index, class): (usize, char)| Sample {
            id: format!("s{index:03}"),
            label: class.into(),
            values: (0..genes).map(|_| 8.0 + draws.normal()).collect(),
            notes: Vec::new(),
        };
        Self {
            samples: labels.enumerate().map(sample).collect(),
            genes: (0..genes).map(|gene| format!("g{gene}")).collect(),
        }
    }

    /// Raises five genes in each class: g0 to g4 in `a`, g5 to g9 in `b`, and so on.
    pub(crate) fn with_signal(mut self, shift: f64) -> Self {
        for sample in &mut self.samples {
            let first = 5 * usize::from(sample.label.as_bytes()[0] - b'a');
            sample.values[first..first + 5].iter_mut().for_each(|value| *value += shift);
        }
        self
    }

    /// 20 samples of each of two classes that are fairly easy to tell apart.
    pub(crate) fn easy() -> Self {
        Self::noise(&[20, 20], 60, 1).with_signal(1.5)
    }

    pub(crate) fn with_column(
        mut self,
        name: &'static str,
        value: impl Fn(usize) -> String,
    ) -> Self {
        for (index, sample) in self.samples.iter_mut().enumerate() {
            sample.notes.push((name, value(index)));
        }
        self
    }

    /// Adds a column `split` that tests every fourth sample.
    pub(crate) fn with_split(self) -> Self {
        self.with_column("split", |index| if index % 4 == 0 { "test" } else { "train" }.into())
    }

    pub(crate) fn map_values(mut self, change: impl Fn(f64) -> f64) -> Self {
        let values = self.samples.iter_mut().flat_map(|sample| &mut sample.values);
        values.for_each(|value| *value = change(*value));
        self
    }

    pub(crate) fn pick_genes(mut self, genes: impl IntoIterator<Item = usize>) -> Self {
        let genes: Vec<usize> = genes.into_iter().collect();
        self.genes = genes.iter().map(|&gene| self.genes[gene].clone()).collect();
        for sample in &mut self.samples {
            sample.values = genes.iter().map(|&gene| sample.values[gene]).collect();
        }
        self
    }

    pub(crate) fn matrix(&self) -> String {
        let line = |first: &str, cell: &dyn Fn(&Sample) -> String| {
            format!("{first}\t{}\n", self.samples.iter().map(cell).collect::<Vec<_>>().join("\t"))
        };
        let genes = self.genes.iter().enumerate();
        let body = genes.map(|(gene, id)| line(id, &|sample| sample.values[gene].to_string()));
        line("gene", &|sample| sample.id.clone()) + &body.collect::<String>()
    }

    pub(crate) fn sheet(&self) -> String {
        let names: String =
            self.samples[0].notes.iter().map(|note| format!("\t{}", note.0)).collect();
        let mut text = format!("sample\tlabel{names}\n");
        for Sample { id, label, notes, .. } in &self.samples {
            let cells: String = notes.iter().map(|note| format!("\t{}", note.1)).collect();
            text += &format!("{id}\t{label}{cells}\n");
        }
        text
    }

    pub(crate) fn save_in(&self, sandbox: &Sandbox) {
        sandbox.write("matrix.tsv", self.matrix());
        sandbox.write("sheet.tsv", self.sheet());
    }

    pub(crate) fn save(&self) -> Sandbox {
        let sandbox = Sandbox::new();
        self.save_in(&sandbox);
        sandbox
    }
}

//! The shared Gram matrix and bags as counts, against SVMs that are fitted on copied rows.

use genebag_bagging::{Bootstrap, Rule};
use genebag_core::Seed;
use genebag_cv::Split;
use genebag_pipeline::{Method, MethodSettings, Pipeline};
use genebag_svm::{Cost, Kernel, Svm};

use crate::{cohort, ids};

#[test]
fn more_bags_than_one_batch_are_each_fitted_once() {
    const BAGS: usize = 1030;
    let (values, labels) = cohort(20, 12, 0.5, 1);
    let split = Split::new(0, (2..18).collect(), vec![0, 1, 18, 19]);
    let mut settings = MethodSettings::default();
    (settings.genes, settings.bags, settings.c) = (Some("all".into()), BAGS, 0.05);
    let (method, _) = Method::new(&settings, &ids(12), 2).unwrap();
    let avg = method.rules().iter().position(|&rule| rule == Rule::Avg).unwrap();
    let pipeline = Pipeline::new("none".parse().unwrap(), vec![method]);
    let outcomes = pipeline.evaluate(&values, &labels, &split, Seed::new(1), 0).unwrap();

    let seed = Seed::new(1).child("split", 0).child("bags", 0);
    let bags = Bootstrap::new(BAGS).draw(&labels.pick(split.train()).unwrap(), seed).unwrap();
    let test = values.pick_samples(split.test()).unwrap();
    let mut sums = [0.0; 4];
    for counts in bags.iter() {
        let copies = |(&sample, &count)| std::iter::repeat_n(sample, count as usize);
        let rows: Vec<usize> = split.train().iter().zip(counts).flat_map(copies).collect();
        let svm = Svm::new(Kernel::Linear, Cost::new(0.05).unwrap());
        let positive = labels.pick(&rows).unwrap().is_class(1);
        let member = svm.fit(&values.pick_samples(&rows).unwrap(), &positive).unwrap();
        sums.iter_mut().zip(member.scores(&test).unwrap()).for_each(|(sum, score)| *sum += score);
    }
    for (sample, sum) in sums.iter().enumerate() {
        let found = outcomes[0].gene_sets[0].rules[avg].score(sample);
        assert!((found - sum / BAGS as f64).abs() < 1e-6, "{found} for sample {sample}");
    }
}

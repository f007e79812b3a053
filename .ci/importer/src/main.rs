//! Uses single crates on plain numbers, as another project would.

use genebag_bagging::{Bootstrap, Rule};
use genebag_core::{Labels, Matrix, Seed};
use genebag_cv::Scheme;
use genebag_select::Filter;
use genebag_stability::{Success, delta_a};
use genebag_svm::{Cost, Kernel, Svm};

type Outcome = Result<(), Box<dyn std::error::Error>>;

/// The first gene is noise, and the second tells the classes apart.
const SAMPLES: [[f64; 2]; 6] =
    [[5.0, 1.0], [3.0, 2.0], [4.0, 3.0], [4.0, 7.0], [5.0, 8.0], [3.0, 9.0]];
const POSITIVE: [bool; 6] = [false, false, false, true, true, true];

fn main() -> Outcome {
    let samples = Matrix::from_rows(&SAMPLES)?;
    let labels = Labels::from_positive(&POSITIVE);

    assert_eq!(Filter::GOLUB.rank(&samples, &labels, 1)?.genes()[0], 1);

    let splits = "kfold:3x2".parse::<Scheme>()?.splits(&labels, Seed::new(1))?;
    assert_eq!(splits.iter().map(|split| split.test().len()).collect::<Vec<_>>(), [2; 6]);

    // The widest margin lies between (4, 3) and (4, 7).
    let svm = Svm::new(Kernel::Linear, Cost::new(10.0)?).fit(&samples, &POSITIVE)?;
    let scores = svm.scores(&Matrix::from_rows(&[[4.0, 6.0]])?)?;
    assert!((scores[0] - 0.5).abs() < 1e-5);

    assert_eq!(delta_a(&[Success { mean: 0.8, sd: 0.2 }]), Ok(0.75));

    bag_an_own_learner(&labels)?;
    println!("The filter, the splits, the SVM, δa and bagging work from another project.");
    Ok(())
}

/// The learner cuts the second gene halfway between the means of the classes.
fn bag_an_own_learner(labels: &Labels) -> Outcome {
    let class_mean = |counts: &[u32], class: bool| {
        let members = (0..SAMPLES.len()).filter(|&sample| POSITIVE[sample] == class);
        let drawn = members.map(|sample| (f64::from(counts[sample]), SAMPLES[sample][1]));
        let size: f64 = drawn.clone().map(|(count, _)| count).sum();
        drawn.map(|(count, value)| count * value / size).sum::<f64>()
    };
    let cutoffs = Bootstrap::new(50).draw(labels, Seed::new(1))?.fit(|counts| {
        let cutoff = (class_mean(counts, false) + class_mean(counts, true)) / 2.0;
        Ok::<_, genebag_bagging::Error>(cutoff)
    })?;
    let vote = |value: f64| cutoffs.decide(|cutoff| value - cutoff)?.score(Rule::Vote);
    assert_eq!([vote(2.0), vote(8.0)], [Some(-1.0), Some(1.0)]);
    Ok(())
}

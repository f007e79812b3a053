//! Values are read back from where their marks stand against the labels of the axes.

use genebag_core::Undefined;
use genebag_pipeline::{Genes, Rule};
use genebag_report::{Error, curves_figure, stability_figure, study_files};

use crate::cohort::{Cohort, GENES, add_method, study};
use crate::reading::{attribute, file, place_of, texts};

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 0.3, "{found} is not {expected}");
}

#[test]
fn a_curve_has_its_values_on_a_log_axis() {
    let mut results = Cohort::clear().study(|study| {
        study.methods[0].genes = Some("2,4,all".into());
        study.methods[0].bags = 0;
    });
    let profile = &mut results.profiles[0];
    let rows = profile.summary.iter_mut().filter(|row| row.metric == "success");
    rows.zip([0.6, 0.9, 0.7]).for_each(|(row, mean)| (row.mean, row.sd) = (Ok(mean), Ok(0.05)));
    let svg = curves_figure(profile, &["success"]).unwrap();
    let (across, down) = (attribute(&svg, "circle", "cx"), attribute(&svg, "circle", "cy"));
    for (point, (genes, success)) in [("2", "60"), ("4", "90"), ("all", "70")].iter().enumerate() {
        assert_near(across[point], place_of(&svg, genes, "x"));
        // A label's baseline is 3.5 units below its middle.
        assert_near(down[point], place_of(&svg, success, "y") - 3.5);
    }
    let doubling = across[1] - across[0];
    assert_near(across[2] - across[1], doubling * (GENES as f64 / 4.0).log2());
    assert!(svg.contains("±1 sd") && !svg.contains("tuned"));
}

#[test]
fn curves_name_their_panels_and_rules() {
    let results = Cohort::clear().study(|_| {});
    let profile = &results.profiles[0];
    let labels = texts(&curves_figure(profile, &["success", "median_margin"]).unwrap());
    for label in ["(a) Success (%)", "(b) Median margin", "tuned", "single", "bagged (max)"] {
        assert!(labels.contains(&label.into()), "{label} is not in {labels:?}");
    }
    assert_eq!(curves_figure(profile, &["sucess"]), Err(Error::UnknownMetric("sucess".into())));
    assert_eq!(curves_figure(profile, &[]), Err(Error::Empty("metrics")));
}

#[test]
fn a_score_stands_above_its_samples_name() {
    let mut results = Cohort::clear().study(|_| {});
    for (sample, trials) in results.profiles[0].headline.trials.iter_mut().enumerate() {
        trials.iter_mut().for_each(|trial| trial.score = if sample == 4 { -3.0 } else { 1.0 });
    }
    let files = study_files(&results).unwrap();
    let svg = file(&files, "scores.svg");
    let mark = svg.lines().find(|line| line.contains("<title>s04<")).unwrap();
    assert_near(attribute(mark, "circle", "cy")[0], place_of(svg, "−3", "y") - 3.5);
    let name = svg.lines().find(|line| line.ends_with(">s04</text>")).unwrap();
    let (x, _) = name.split_once("translate(").unwrap().1.split_once(' ').unwrap();
    assert_near(attribute(mark, "circle", "cx")[0], x.parse::<f64>().unwrap() - 2.8);
}

#[test]
fn the_heat_map_is_red_where_a_class_is_high() {
    let results = Cohort::clear().study(|study| study.methods[0].genes = Some("1".into()));
    let top = results.profiles[0].top_genes.clone().unwrap();
    let files = study_files(&results).unwrap();
    let blocks: Vec<&str> = file(&files, "genes.svg").split("<g ").skip(1).take(2).collect();
    // The first row of each class's block, one standard deviation above the mean.
    let is_red =
        |block: &&str| block.lines().any(|it| it.contains(" 0h") && it.contains("#f4a582"));
    let high_in_normal = top.ids[0] == "g0";
    assert_eq!(blocks.iter().map(is_red).collect::<Vec<_>>(), [high_in_normal, !high_in_normal]);
}

#[test]
fn stability_rows_get_the_shortest_labels_that_differ() {
    let other = Cohort { name: "other".into(), ..Cohort::new(20, &["a", "b"], 1.0) };
    let mut rows = study(&[Cohort::clear(), other], |study| {
        study.methods[0].genes = Some("2,all".into());
        add_method(study, "lda");
        add_method(study, "dlda");
    })
    .stability;
    rows.retain(|row| match &*row.key.method {
        "svm" => row.key.genes == Genes::All && matches!(row.key.rule, Rule::Single | Rule::Avg),
        "lda" => row.key.rule == Rule::Single,
        _ => row.key.genes == Genes::All && row.key.rule == Rule::Avg,
    });
    (rows[0].delta_a, rows[0].mean_success) = (Ok(0.4321), Ok(0.1234));
    rows.iter_mut().for_each(|row| row.delta_r = Ok(-1.5));
    rows[1].delta_r = Err(Undefined::because("s is 0"));
    let labels = texts(&stability_figure(&rows).unwrap());
    let expected = ["svm, single", "svm, bagged (avg)", "lda, 2 genes", "lda, all genes", "dlda"];
    assert_eq!(labels[..5], expected);
    let text = labels.join("|");
    assert!(["|0.432|", "|−1.500|NA|", "|12.3|"].iter().all(|it| text.contains(it)), "{text}");
    assert_eq!(stability_figure(&[]), Err(Error::Empty("stability rows")));
}

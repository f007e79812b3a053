//! The pages in a real browser. Needs `chromium` on PATH.

use genebag_report::{File, prediction_files, study_files};
use serde_json::json;

use crate::browser::Browser;
use crate::cohort::{Cohort, add_method, study};

const DRAWN_FIGURES: &str = "[...document.querySelectorAll('figure > svg')].filter(svg => {
    const isDrawn = part => {
        const box = part.getBoundingClientRect();
        return box.width > 0 && box.height > 0 && part.checkVisibility({visibilityProperty: true});
    };
    const has = name => [...svg.querySelectorAll(name)].some(isDrawn);
    return isDrawn(svg) && has('path, circle') && has('text');
}).length";

const NAME_IS_TEXT: &str = "document.scripts.length == 0 && ['td', 'svg text'].every(name =>
    [...document.querySelectorAll(name)].some(part => part.textContent == '<script>'))";

/// The names of the checks that a report fails.
fn faults(browser: &mut Browser, files: &[File]) -> Vec<&'static str> {
    let (page, figures) = files.split_first().unwrap();
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join(&page.name);
    std::fs::write(&path, &page.text).unwrap();
    browser.open(&format!("file://{}", path.display()));

    let all_drawn = browser.evaluate(DRAWN_FIGURES) == figures.len();
    let name_is_text = browser.evaluate(NAME_IS_TEXT) == true;
    let sources = json!(figures.iter().map(|figure| &figure.text).collect::<Vec<_>>());
    let well_formed = browser.evaluate(&format!(
        "{sources}.map(text => new DOMParser().parseFromString(text, 'image/svg+xml')).every(
            svg => svg.documentElement instanceof SVGSVGElement && !svg.querySelector('parsererror'))"
    ));
    let errors = [browser.events("Runtime.exceptionThrown"), browser.events("Log.entryAdded")];
    let requests = browser.events("Network.requestWillBeSent");
    let checks = [
        ("error", errors.iter().all(Vec::is_empty)),
        ("request", requests.len() == 1),
        ("undrawn figure", all_drawn),
        ("name as markup", name_is_text),
        ("malformed SVG", well_formed == true),
    ];
    checks.into_iter().filter(|(_, passed)| !passed).map(|(fault, _)| fault).collect()
}

fn prediction_report() -> Vec<File> {
    let cohort = Cohort::oddly_named();
    let model = cohort.model();
    let (predictions, notes) = cohort.predicted_by(&model);
    prediction_files(&model, &cohort.ids, &predictions, Some(&cohort.truth()), &notes).unwrap()
}

#[test]
#[ignore = "needs Chromium"]
fn chromium_finds_no_fault_in_the_reports() {
    let cohorts = [Cohort::oddly_named(), Cohort::new(18, &["x", "y", "z"], 1.0)];
    let report = |cohorts| study_files(&study(cohorts, |study| add_method(study, "dlda"))).unwrap();
    let mut browser = Browser::start();
    for files in [report(&cohorts[..1]), report(&cohorts), prediction_report()] {
        assert_eq!(faults(&mut browser, &files), [""; 0]);
    }
}

#[test]
#[ignore = "needs Chromium"]
fn chromium_finds_each_planted_fault() {
    let planted: [(usize, &str, &str, &[&str]); 5] = [
        (0, "<path d='M", "<path d='M NaN ", &["error"]),
        (0, "</main>", "<img src='absent.png'></main>", &["error", "request"]),
        (0, "<svg ", "<svg style='height: 0' ", &["undrawn figure"]),
        (0, "<td>&#60;script&#62;", "<td><script></script>", &["name as markup"]),
        (1, "</text>", "\u{1}</text>", &["malformed SVG"]),
    ];
    let (mut browser, sound) = (Browser::start(), prediction_report());
    for (file, from, to, expected) in planted {
        let mut files = sound.clone();
        files[file].text = files[file].text.replacen(from, to, 1);
        assert_eq!(faults(&mut browser, &files), expected, "{to}");
    }
}

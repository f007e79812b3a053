//! The guideline's items. Those that have one answer share a row.

/// What a page holds.
#[derive(Clone, Copy, Default)]
pub(crate) struct Facts {
    /// Whether a saved model is tested on a new cohort. Otherwise models are developed.
    pub(crate) is_external: bool,
    pub(crate) is_adapted: bool,
    pub(crate) has_characteristics: bool,
    pub(crate) has_subgroups: bool,
    /// Whether some of the subgroups are sites or batches.
    pub(crate) has_centres: bool,
    pub(crate) has_learning_curve: bool,
}

pub(super) struct Item {
    pub(super) number: &'static str,
    pub(super) subject: &'static str,
    pub(super) applies: fn(Facts) -> bool,
    /// Where the page has something on it.
    pub(super) here: fn(Facts) -> Option<&'static str>,
    /// What is left to the author. It is empty where the page always answers in full.
    pub(super) author: &'static str,
}

fn always(_: Facts) -> bool {
    true
}

fn development(facts: Facts) -> bool {
    !facts.is_external
}

fn external(facts: Facts) -> bool {
    facts.is_external
}

fn nothing(_: Facts) -> Option<&'static str> {
    None
}

pub(super) const ITEMS: &[Item] = &[
    Item {
        number: "1–4",
        subject: "Title, abstract, background and aims",
        applies: always,
        here: nothing,
        author: "What the model is for, whom it serves, and what is known already",
    },
    Item {
        number: "5",
        subject: "Sources of the data",
        applies: always,
        here: nothing,
        author: "Where and when the samples were collected, and why they suit",
    },
    Item {
        number: "6",
        subject: "Participants",
        applies: always,
        here: nothing,
        author: "The setting, who could take part, and how they were treated",
    },
    Item {
        number: "7",
        subject: "Preparing the data",
        applies: always,
        here: |_| Some("Methods, and the warnings"),
        author: "What was done to the values before genebag read them",
    },
    Item {
        number: "8",
        subject: "Outcome",
        applies: always,
        here: nothing,
        author: "How, when and by whom the classes were decided, and what they could see",
    },
    Item {
        number: "9",
        subject: "Predictors",
        applies: always,
        here: |_| Some("Methods: the genes and any covariates"),
        author: "The assay, its timing, and any earlier choice of genes",
    },
    Item {
        number: "10",
        subject: "Sample size",
        applies: always,
        here: |facts| facts.has_learning_curve.then_some("Learning curve"),
        author: "Why this many samples are enough",
    },
    Item {
        number: "11",
        subject: "Missing data",
        applies: always,
        here: |_| Some("Methods, the count of samples, and the notes"),
        author: "Why values or samples are missing",
    },
    Item {
        number: "12a–b",
        subject: "Use of the data and of the predictors",
        applies: development,
        here: |_| Some("Methods"),
        author: "",
    },
    Item {
        number: "12c",
        subject: "Building and validating the model",
        applies: development,
        here: |_| Some("Methods"),
        author: "Why this kind of model",
    },
    Item {
        number: "12d, 23b",
        subject: "Differences between centres",
        applies: always,
        here: |facts| facts.has_centres.then_some("Subgroups, and Methods"),
        author: "Whether there were several centres, and why they may differ",
    },
    Item {
        number: "12e",
        subject: "Measures and plots",
        applies: always,
        here: |_| Some("The table of measures, and Methods"),
        author: "",
    },
    Item {
        number: "12f, 24",
        subject: "Updating the model",
        applies: external,
        here: |facts| {
            Some(if facts.is_adapted {
                "Methods: it was adapted, without labels"
            } else {
                "Methods: it was not updated"
            })
        },
        author: "",
    },
    Item {
        number: "12g",
        subject: "How the predictions were made",
        applies: external,
        here: |_| Some("Methods"),
        author: "",
    },
    Item {
        number: "13",
        subject: "Unequal classes",
        applies: development,
        here: |_| Some("Methods names any weights or balanced bags; otherwise there were none"),
        author: "",
    },
    Item {
        number: "14",
        subject: "Fairness",
        applies: always,
        here: |facts| facts.has_subgroups.then_some("Subgroups"),
        author: "Which groups of people could be served worse, and what was done about it; --by measures them",
    },
    Item {
        number: "15",
        subject: "The model's output",
        applies: development,
        here: |_| Some("Methods: calls, probabilities and the threshold"),
        author: "Why this threshold suits the decision",
    },
    Item {
        number: "16",
        subject: "Training against test data",
        applies: always,
        here: |facts| {
            facts.is_external.then_some("The warnings on shifted values and missing genes")
        },
        author: "How the two differ in setting, patients, outcome and assay",
    },
    Item {
        number: "17–19",
        subject: "Ethics, open science and patients' involvement",
        applies: always,
        here: nothing,
        author: "Approval and consent, funding, conflicts, protocol, registration, and access to data and code",
    },
    Item {
        number: "20a",
        subject: "Flow of the samples",
        applies: always,
        here: |_| Some("The opening, and Who took part if any were left out"),
        author: "Those who never entered the files, and any follow-up",
    },
    Item {
        number: "20b",
        subject: "Characteristics",
        applies: always,
        here: |facts| facts.has_characteristics.then_some("Who took part"),
        author: "Dates, treatments and demographics beyond those of --covariates and --by",
    },
    Item {
        number: "20c",
        subject: "Comparison with the training data",
        applies: external,
        here: |_| Some("Methods: the sizes of the classes in both"),
        author: "The same for the demographics",
    },
    Item {
        number: "21",
        subject: "Numbers of samples and events",
        applies: always,
        here: |_| Some("The opening, and Methods"),
        author: "",
    },
    Item {
        number: "22",
        subject: "The model itself",
        applies: development,
        here: nothing,
        author: "The file that genebag fit saves, or the table that genebag show prints",
    },
    Item {
        number: "23a",
        subject: "Performance, with intervals",
        applies: always,
        here: |facts| {
            Some(if facts.has_subgroups {
                "The table of measures, and Subgroups"
            } else {
                "The table of measures"
            })
        },
        author: "",
    },
    Item {
        number: "25–27",
        subject: "Interpretation, limits and use in care",
        applies: always,
        here: nothing,
        author: "What the result means, how the warnings bear on it, and what must come next",
    },
];

//! The SVM's options: its cost and its kernel.

use std::fmt;

use genebag_core::Note;
use genebag_options::Opt;
use genebag_svm::{Cost, Kernel};

use crate::{Error, MethodSettings};

const TUNED_COSTS: [f64; 6] = [1e-3, 1e-2, 1e-1, 1.0, 1e1, 1e2];

pub(super) const OPTIONS: &[Opt<MethodSettings>] = &[KERNEL, COST, GAMMA, DEGREE, COEF0];

const KERNEL: Opt<MethodSettings> = Opt::<MethodSettings>::new("kernel", "The SVM's kernel")
    .text("NAME", |settings, name| {
        settings.kernel = name.to_lowercase();
        Ok(())
    })
    .one_of(|| ["linear", "poly", "rbf"].map(String::from).into())
    .by_default("linear");

const COST: Opt<MethodSettings> = Opt::<MethodSettings>::new(
    "c",
    "The SVM's cost of an error, or `tuned` to choose from 0.001 to 100",
)
.number("NUMBER", |settings, text| {
    settings.tune_c = text.eq_ignore_ascii_case("tuned");
    if !settings.tune_c {
        settings.c = positive(text).ok_or("give a positive number or `tuned`")?;
    }
    Ok(())
})
.by_default("1");

const GAMMA: Opt<MethodSettings> = Opt::<MethodSettings>::new(
    "gamma",
    "Gamma of the poly and rbf kernels [default: 1 / number of features]",
)
.number("NUMBER", |settings, text| {
    settings.gamma = Some(positive(text).ok_or("give a positive number")?);
    Ok(())
})
.cautioning(|settings| unused_unless(&["poly", "rbf"], settings));

const DEGREE: Opt<MethodSettings> =
    Opt::<MethodSettings>::new("degree", "Degree of the poly kernel [default: 3]")
        .number("N", |settings, text| {
            let degree = text.parse().ok().filter(|&degree| degree > 0);
            settings.degree = degree.ok_or("give a whole number from 1")?;
            Ok(())
        })
        .cautioning(|settings| unused_unless(&["poly"], settings));

const COEF0: Opt<MethodSettings> =
    Opt::<MethodSettings>::new("coef0", "Constant of the poly kernel [default: 0]")
        .number("NUMBER", |settings, text| {
            settings.coef0 = text.parse().or(Err("give a number"))?;
            Ok(())
        })
        .cautioning(|settings| unused_unless(&["poly"], settings));

fn positive(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| *number > 0.0 && number.is_finite())
}

fn unused_unless(kernels: &[&str], settings: &MethodSettings) -> Option<Note> {
    let kernel = &*settings.kernel;
    (!kernels.contains(&kernel)).then(|| {
        Note::warning(format!(
            "the {kernel} kernel does not use every kernel option given; choose one with --kernel"
        ))
        .with_kind("unused-option")
    })
}

/// The options, checked.
#[derive(Debug)]
pub(super) struct SvmSettings {
    pub(super) kernel: KernelSettings,
    pub(super) costs: Vec<f64>,
}

impl SvmSettings {
    pub(super) fn new(settings: &MethodSettings) -> Result<Self, Error> {
        let cost = Cost::new(settings.c).map_err(Error::setting)?;
        let costs = if settings.tune_c { TUNED_COSTS.into() } else { vec![cost.get()] };
        Ok(Self { kernel: KernelSettings::new(settings)?, costs })
    }
}

/// For another learner: these options must still be valid, and a note says if they ask for anything.
pub(super) fn set_aside(
    settings: &mut MethodSettings,
    cost_is_used: bool,
) -> Result<Option<Note>, Error> {
    let is_linear = matches!(SvmSettings::new(settings)?.kernel, KernelSettings::Linear);
    let sets_cost = settings.c != Cost::default().get() && !cost_is_used;
    let asks = std::mem::take(&mut settings.tune_c) || !is_linear || sets_cost;
    let text = format!("{} has no kernel and no C to tune", settings.method);
    Ok(asks.then(|| Note::info(text).with_kind("unused-option")))
}

/// A kernel whose γ may still depend on the number of features.
#[derive(Clone, Copy, Debug)]
pub(super) enum KernelSettings {
    Linear,
    Polynomial { gamma: Option<f64>, coef0: f64, degree: u32 },
    Gaussian { gamma: Option<f64> },
}

impl KernelSettings {
    pub(super) fn new(settings: &MethodSettings) -> Result<Self, Error> {
        let &MethodSettings { gamma, coef0, degree, .. } = settings;
        if gamma.is_some_and(|gamma| !(gamma > 0.0 && gamma.is_finite())) {
            return Err(Error::setting("gamma must be a positive number"));
        }
        if !coef0.is_finite() || degree == 0 {
            return Err(Error::setting("coef0 must be a finite number, and degree at least 1"));
        }
        match settings.kernel.trim().to_lowercase().as_str() {
            "linear" => Ok(Self::Linear),
            "poly" => Ok(Self::Polynomial { gamma, coef0, degree }),
            "rbf" => Ok(Self::Gaussian { gamma }),
            other => Err(Error::Setting(format!(
                "`{other}` is not a kernel; choose from linear, poly, rbf"
            ))),
        }
    }

    pub(super) fn for_features(self, count: usize) -> Kernel {
        let or_default = |gamma: Option<f64>| gamma.unwrap_or(1.0 / count as f64);
        match self {
            Self::Linear => Kernel::Linear,
            Self::Polynomial { gamma, coef0, degree } => {
                Kernel::Polynomial { gamma: or_default(gamma), coef0, degree }
            }
            Self::Gaussian { gamma } => Kernel::Gaussian { gamma: or_default(gamma) },
        }
    }
}

impl fmt::Display for KernelSettings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown =
            |gamma: Option<f64>| gamma.map_or("1/features".into(), |gamma| gamma.to_string());
        match *self {
            Self::Linear => f.write_str("linear kernel"),
            Self::Polynomial { gamma, coef0, degree } => {
                write!(
                    f,
                    "polynomial kernel of degree {degree}, γ = {}, coef0 = {coef0}",
                    shown(gamma)
                )
            }
            Self::Gaussian { gamma } => write!(f, "Gaussian kernel, γ = {}", shown(gamma)),
        }
    }
}

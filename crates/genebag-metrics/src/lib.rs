#![doc = include_str!("../README.md")]

mod auc_interval;
mod calibration;
mod class_errors;
mod confusion;
mod difference;
mod distribution;
mod error;
mod forecasts;
mod interval;
mod mean;
mod metric;
mod predictive_value;
mod resampling;
mod roc;
mod scores;
mod separation;
mod sigmoid;
mod sites;
mod verdict;

#[doc(hidden)]
pub use auc_interval::{delong, newcombe};
pub use calibration::{Calibration, CalibrationBin};
#[doc(hidden)]
pub use class_errors::ClassErrors;
pub use confusion::Confusion;
pub use difference::Difference;
pub use error::Error;
#[doc(hidden)]
pub use forecasts::{Coefficient, Forecasts, log_loss, net_benefit, outcome_weights};
pub use interval::{Interval, wilson};
pub use mean::Mean;
pub use metric::{EffectiveSize, Formula, Metric, Scored, Unit};
#[doc(hidden)]
pub use predictive_value::PredictiveValue;
pub use resampling::{bootstrap_632_plus, permutation_p_value};
pub use roc::{balanced_threshold, roc_curve};
pub use separation::Separation;
pub use sigmoid::Sigmoid;
#[doc(hidden)]
pub use sites::{FEWEST_SITES, fisher_lower, jackknife_size};
pub use verdict::Verdict;

use clap::Args;

#[derive(Debug, Args)]
#[command(next_help_heading = "Decisions")]
pub(crate) struct Deciding {
    /// The positive class's share where the calls are used, such as 0.02
    ///
    /// Probabilities and predictive values are given for it. It changes no call.
    #[arg(long, value_name = "P", allow_negative_numbers = true, value_parser = share)]
    pub(crate) prevalence: Option<f64>,
    /// Mark the calls with at least this probability as confident, and judge those apart
    #[arg(long, value_name = "P", allow_negative_numbers = true, value_parser = share)]
    pub(crate) min_probability: Option<f64>,
}

/// The library checks its range.
pub(super) fn share(text: &str) -> Result<f64, &'static str> {
    text.trim().parse().or(Err("give a share, such as 0.15 for 15%"))
}

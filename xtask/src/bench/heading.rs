use clap::ValueEnum;

/// Prints a choice's name and help as a heading, and returns the name.
pub(super) fn announce(choice: &impl ValueEnum) -> String {
    let value = choice.to_possible_value().unwrap_or_default();
    println!("\n{}: {}", value.get_name(), value.get_help().cloned().unwrap_or_default());
    value.get_name().into()
}

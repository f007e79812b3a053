/// A message with each `--some-option` replaced by what `spell` makes of `some_option`.
///
/// Messages name options as the command does, and a binding calls this to name its own arguments.
/// Text in backticks is a user's own, or a command to run, and stays as it is.
pub fn respell(message: &str, spell: impl Fn(&str) -> String) -> String {
    let mut respelt = String::new();
    let (mut rest, mut is_quoted) = (message, false);
    while let Some(next) = rest.chars().next() {
        let starts_word = respelt.is_empty() || respelt.ends_with([' ', '(', '\n']);
        match flag_at_start(rest).filter(|_| starts_word && !is_quoted) {
            Some(flag) => {
                respelt += &spell(&flag.replace('-', "_"));
                rest = &rest["--".len() + flag.len()..];
            }
            None => {
                is_quoted ^= next == '`';
                respelt.push(next);
                rest = &rest[next.len_utf8()..];
            }
        }
    }
    respelt
}

fn flag_at_start(text: &str) -> Option<&str> {
    let rest = text.strip_prefix("--")?;
    let is_part = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-';
    let flag = rest.split(|c| !is_part(c)).next()?;
    flag.starts_with(|c: char| c.is_ascii_lowercase()).then_some(flag)
}

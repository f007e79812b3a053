//! The text of every `--help`, the example and the completions.

use crate::sandbox::Sandbox;

#[test]
fn every_help_is_as_reviewed() {
    let sandbox = Sandbox::new();
    let help = |command: &str| {
        let output = sandbox.command(&format!("{command} --help")).env("COLUMNS", "100").output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    };
    let overview = help("");
    insta::assert_snapshot!("genebag", overview);
    let listed = overview.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands = listed.map_while(|line| line.split_whitespace().next());
    for command in commands.filter(|command| *command != "help") {
        insta::assert_snapshot!(command, help(command));
    }
}

#[test]
fn the_commands_that_the_example_suggests_work() {
    let sandbox = Sandbox::new();
    let advice = sandbox.run("example .").stdout;
    let commands: Vec<&str> =
        advice.lines().filter_map(|line| line.strip_prefix("genebag ")).collect();
    assert_eq!(commands.len(), 4);
    commands.iter().for_each(|line| sandbox.run(line).assert_no_warning());
    assert!(sandbox.table("results/summary.tsv").mean("genes=tuned rule=avg metric=success") > 0.8);

    sandbox.write("study.ron", "mine");
    sandbox.refuse("example .", &["study.ron", "overwritten"]);
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(
            Sandbox::new().run(&format!("completions {shell}")).stdout.contains("permutations")
        );
    }
}

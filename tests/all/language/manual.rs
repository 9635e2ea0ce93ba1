//! The manual's pages on rulesets and on the bundled games say what the program does.

use super::mistakes::{CLASHES, key_of};
use super::{bundled_names, schema_keys};
use crate::support::{Sandbox, repository};

fn page(name: &str) -> String {
    std::fs::read_to_string(repository(&format!("docs/{name}.md"))).unwrap()
}

fn pages_on_rulesets() -> String {
    page("rulesets") + &page("more-keys") + &page("dice-and-secrets")
}

/// Splits a command as a shell would, where only double quotes are used.
fn words(command: &str) -> Vec<&str> {
    let parts = command.split('"').enumerate();
    parts
        .flat_map(|(index, part)| if index % 2 == 1 { vec![part] } else { part.split_whitespace().collect() })
        .collect()
}

/// Saves each `toml` block under the name on its first line, and runs each `console` block. What
/// a command is shown to print must be in its output, and only an example of an error may fail.
fn run_the_examples_of(text: &str) {
    let sandbox = Sandbox::new();
    let (mut files, mut commands) = (0, 0);
    for (language, body) in text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')) {
        if language == "toml" {
            let name = body.lines().next().and_then(|line| line.strip_prefix("# ")).expect("a file's name");
            sandbox.write(name, body);
            assert_eq!(sandbox.run(&["check", name]).code, i32::from(name == "mistakes.toml"), "{body}");
            files += 1;
        }
        for example in body.split("$ noughts ").skip(1).filter(|_| language == "console") {
            let (command, shown) = example.split_once('\n').unwrap();
            let outcome = sandbox.run(&words(command));
            let is_refusal = ["error: ", "not allowed", "impossible"].iter().any(|sign| shown.contains(sign));
            assert_eq!(outcome.code != 0, is_refusal, "{command}: {outcome:?}");
            let printed = outcome.out + &outcome.err;
            for part in shown.split("...\n").map(str::trim) {
                assert!(printed.contains(part), "{command} printed\n{printed}\nwithout\n{part}");
            }
            commands += 1;
        }
    }
    assert!(files >= 5 && commands >= 10, "{files} files and {commands} commands");
}

#[test]
fn the_examples_in_the_manual_work() {
    run_the_examples_of(&pages_on_rulesets());
}

#[test]
fn the_recipes_work() {
    run_the_examples_of(&page("recipes"));
}

#[test]
fn the_manual_has_a_row_for_every_key_with_its_default() {
    let text = pages_on_rulesets();
    for (key, about) in schema_keys() {
        let default =
            about.get("default").map(|value| format!(" `{}` |", toml::Value::try_from(value).unwrap()));
        let row = format!("\n| `{key}` |{}", default.unwrap_or_default());
        assert!(text.contains(&row), "{row}");
    }
}

#[test]
fn the_manual_lists_every_refused_combination() {
    let text = page("rulesets");
    let section = text.split("\n## ").find(|section| section.starts_with("Refused combinations")).unwrap();
    for pair in CLASHES.map(|pair| pair.map(|setting| format!("`{}", key_of(setting)))) {
        assert!(section.lines().any(|row| pair.iter().all(|key| row.contains(key))), "{pair:?}");
    }
}

#[test]
fn the_table_of_variants_has_every_bundled_one_with_a_legal_first_move() {
    let (sandbox, text) = (Sandbox::new(), page("variants"));
    let rows = text.lines().filter_map(|line| line.strip_prefix("| [`"));
    let mut listed = Vec::new();
    for row in rows {
        let (name, example) = (row.split('`').next().unwrap(), row.rsplit('`').nth(1).unwrap());
        sandbox.ok(&["referee", name, "--moves", example]);
        listed.push(name);
    }
    listed.sort_unstable();
    assert_eq!(listed, bundled_names());
}

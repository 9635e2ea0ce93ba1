//! The manual's examples, and its links.

use crate::support::{Sandbox, repository};

fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

#[test]
fn the_commands_in_the_readme_and_the_command_reference_run() {
    let sandbox = Sandbox::new();
    for name in ["README.md", "docs/commands.md", "docs/studying.md", "docs/events.md"] {
        let page = std::fs::read_to_string(repository(name)).unwrap();
        for ruleset in blocks(&page, "toml") {
            sandbox.write(ruleset.trim_start_matches("# ").split(':').next().unwrap(), ruleset);
        }
        let commands: Vec<&str> = blocks(&page, "sh")
            .flat_map(str::lines)
            .filter_map(|line| line.strip_prefix("noughts "))
            .collect();
        assert!(commands.len() > 3, "{name}");
        for command in commands {
            let parts = command.split('"').enumerate();
            let words =
                parts.flat_map(
                    |(index, part)| {
                        if index % 2 == 1 { vec![part] } else { part.split_whitespace().collect() }
                    },
                );
            sandbox.ok(&words.collect::<Vec<_>>());
        }
    }
}

#[test]
fn every_link_leads_to_a_file() {
    let docs = std::fs::read_dir(repository("docs")).unwrap().map(|entry| entry.unwrap().path());
    for path in docs.filter(|path| path.is_file()).chain(["README.md", "CONTRIBUTING.md"].map(repository)) {
        let page = std::fs::read_to_string(&path).unwrap();
        let prose = page.split("```").step_by(2).collect::<String>();
        for link in prose
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split([')', '#']).next())
            .filter(|link| !link.starts_with("http"))
        {
            assert!(path.parent().unwrap().join(link).exists(), "{} links to {link}", path.display());
        }
    }
}

//! Generates the page's types from the replies, and fails if the ones in the tree are stale.

use std::collections::BTreeMap;
use std::path::Path;

use ts_rs::{Config, TS, TypeVisitor};

use super::replies::Done;
use super::{
    device, group, joining, library, paste, people, presets, projector, proposals, puzzles, results, rules,
    streams, study, tables, tournaments,
};
use crate::drafts::FilledForm;
use crate::hall::TableJson;
use crate::refusal::RefusalBody;
use crate::study::StudiedPosition;

const FILE: &str = "web/server/types.d.ts";
const HEADING: &str =
    "// Generated from the server's structs. Do not edit: run `UPDATE_TYPES=1 cargo test page_types`.\n";

/// The declaration of each type that has been visited, and of those that it mentions.
struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // A number or a list needs no declaration, and has no path.
        if T::output_path().is_none() {
            return;
        }
        let declaration = T::decl(&self.config);
        match self.by_name.insert(T::ident(&self.config), declaration.clone()) {
            Some(earlier) => assert_eq!(earlier, declaration, "two types have one name"),
            None => T::visit_dependencies(self),
        }
    }
}

fn generate() -> String {
    let mut types = Declarations { config: Config::new().with_large_int("number"), by_name: BTreeMap::new() };
    types.visit::<Done>();
    types.visit::<RefusalBody>();
    types.visit::<FilledForm>();
    types.visit::<streams::NoticeList>();
    types.visit::<TableJson>();
    types.visit::<device::Device>();
    types.visit::<streams::Changed>();
    types.visit::<group::Group>();
    types.visit::<group::Settings>();
    types.visit::<joining::CodeCheck>();
    types.visit::<joining::Joined>();
    types.visit::<people::Erased>();
    types.visit::<people::NewSecret>();
    types.visit::<presets::History>();
    types.visit::<presets::Saved>();
    types.visit::<proposals::Review>();
    types.visit::<results::Games>();
    types.visit::<results::Replay>();
    types.visit::<results::ShownStandings<'static>>();
    types.visit::<rules::Fairness>();
    types.visit::<noughts_host::form::Form>();
    types.visit::<library::Variants>();
    types.visit::<tables::Hint>();
    types.visit::<tables::TableRequest>();
    types.visit::<paste::Paste>();
    types.visit::<paste::Pasted>();
    types.visit::<puzzles::DailyPuzzle>();
    types.visit::<puzzles::PuzzleOrder>();
    types.visit::<puzzles::PuzzleReply>();
    types.visit::<puzzles::PuzzleTry>();
    types.visit::<puzzles::Puzzles>();
    types.visit::<study::GameReview>();
    types.visit::<study::ShownPosition>();
    types.visit::<study::Values>();
    types.visit::<StudiedPosition>();
    types.visit::<tournaments::TournamentList>();
    types.visit::<projector::Projection>();
    types.visit::<noughts_club::TournamentPlan>();
    types.visit::<noughts_club::TournamentAction>();
    types.visit::<noughts_club::ProgressReport>();
    types.visit::<noughts_club::RatingsReport>();
    let lines = types.by_name.values().map(|declaration| format!("\nexport {declaration}\n"));
    let text = HEADING.to_owned() + &lines.collect::<String>();
    text.lines().map(|line| line.trim_end().to_owned() + "\n").collect()
}

#[test]
fn the_pages_types_are_those_of_the_replies() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(FILE);
    if std::env::var_os("UPDATE_TYPES").is_some() {
        std::fs::write(&path, generate()).unwrap();
    }
    let is_current = std::fs::read_to_string(path).unwrap() == generate();
    assert!(is_current, "{FILE} is stale; run `UPDATE_TYPES=1 cargo test page_types`");
}

//! Where a piece may be put, by region or by neighbour: `turn.where`.

use std::collections::BTreeSet;

use smallvec::SmallVec;

use crate::engine::features::{
    NEUTRAL, NEXT_TO_A_PLAYER, NEXT_TO_NEUTRAL, NO_OWN_MARK, NOT_ONE_BOARD, WHERE,
};
use crate::engine::pieces::neutral;
use crate::engine::settings::{Neighbour, WhereSettings};
use crate::engine::{
    Action, Builder, Cell, Clash, Content, Drawing, Edit, Effect, Engine, Mechanism, Need, Part, Position,
    Problem, Properties, Refusal, Restriction, Symmetry, Topic, Topology, Verb, Words, regions,
};
use crate::text::{counted, list, number, ordinal};

const KEY: &str = "turn.where";
const MOST_RULES: usize = 32;
const LATEST_PLACEMENT: u16 = 1000;

pub(crate) const MECHANISM: Mechanism = Mechanism::new(add)
    .with_needs(&[Need(&[NEXT_TO_NEUTRAL], &[NEUTRAL], "set pieces.neutral = true")])
    .with_clashes(&[
        Clash(&[WHERE], NOT_ONE_BOARD, "regions and neighbours are those of one board with edges"),
        Clash(&[NEXT_TO_A_PLAYER], NO_OWN_MARK, "nobody could tell whose a square is"),
    ]);

fn add(builder: &mut Builder) {
    let rules = &builder.settings.turn.r#where;
    if rules.len() > MOST_RULES {
        let message = format!("`{KEY}` can have at most {MOST_RULES} entries");
        return builder.report(Problem::new(&[KEY], message, "give one entry several `placements`"));
    }
    add_rules(builder, rules);
}

/// Adds these rules as one part, if there are any. A game can have only one such part.
pub(super) fn add_rules(builder: &mut Builder, settings: &[WhereSettings]) {
    // An unbounded board has been refused already, and its cells have no indices.
    if settings.is_empty() || builder.topology.is_unbounded() {
        return;
    }
    let rules: Vec<Rule> = settings.iter().map(|rule| Rule::read(builder, rule)).collect();
    let part = builder.share(PlacingRules {
        last_listed: rules.iter().filter_map(|rule| rule.placements.last().copied()).max().unwrap_or(0),
        lasts_all_game: rules.iter().any(|rule| rule.placements.is_empty()),
        every_way: builder.topology.along(|_| true),
        rules,
    });
    builder.parts.restrictions.push(part.clone());
    builder.parts.effects.push(part);
}

struct Rule {
    /// In order. Empty for all.
    placements: Vec<u16>,
    /// For each cell, whether its region allows it.
    is_allowed: Vec<bool>,
    next_to: Option<(Neighbour, usize)>,
    /// What follows "must go", such as "in the centre".
    phrase: String,
    names_cells: bool,
}

impl Rule {
    fn read(builder: &mut Builder, settings: &WhereSettings) -> Rule {
        check(builder, settings);
        let inside = builder.read_cells(KEY, &settings.r#in);
        let outside = builder.read_cells(KEY, &settings.outside);
        let mut is_allowed = vec![inside.is_empty(); builder.topology.cell_count()];
        for (cells, is_open) in [(&inside, true), (&outside, false)] {
            for cell in cells {
                is_allowed[cell.index()] = is_open;
            }
        }
        let next_to = settings.next_to.map(|whose| (whose, settings.neighbours.unwrap_or(1)));

        let mut phrases = Vec::new();
        let mut names_cells = false;
        for (cells, is_barred) in
            [(&inside, false), (&outside, true)].into_iter().filter(|(cells, _)| !cells.is_empty())
        {
            let region = regions::describe(builder.topology.layout(), cells);
            phrases.push(if is_barred { region.opposite() } else { region.phrase.clone() });
            names_cells |= region.names_cells;
        }
        phrases.extend(next_to.map(|(whose, count)| neighbours_in_words(whose, count)));
        Rule {
            placements: BTreeSet::from_iter(settings.placements.iter().copied()).into_iter().collect(),
            is_allowed,
            next_to,
            phrase: phrases.join(", and "),
            names_cells,
        }
    }

    #[inline]
    fn is_due(&self, position: &Position) -> bool {
        self.placements.is_empty() || self.placements.binary_search(&position.opening_step).is_ok()
    }

    /// The phrase, unless it is too long to repeat at every move.
    fn brief_phrase(&self) -> &str {
        const LONGEST: usize = 120;
        if self.phrase.len() <= LONGEST {
            &self.phrase
        } else {
            "on one of the squares that the rules list for it"
        }
    }

    /// Such as "The first and third marks of the game".
    fn subject(&self) -> String {
        let count = self.placements.len();
        match self.placements.last() {
            None if matches!(self.next_to, Some((Neighbour::Neutral, _))) => "A mark of your own".into(),
            None => "A new mark".into(),
            Some(&last) if count > 1 && usize::from(last) == count => {
                format!("The first {} of the game", counted(count, "mark"))
            }
            Some(_) => {
                let numbers = list(self.placements.iter().map(|&number| ordinal(number.into())), "and");
                format!("The {numbers} {} of the game", if count == 1 { "mark" } else { "marks" })
            }
        }
    }
}

fn check(builder: &mut Builder, rule: &WhereSettings) {
    let mut report = |message: &str, help: &str| builder.report(Problem::new(&[KEY], message, help));
    if rule.r#in.is_empty() && rule.outside.is_empty() && rule.next_to.is_none() {
        report("an entry of `turn.where` does not say where", "give it `in`, `outside` or `next_to`");
    }
    if rule.neighbours.is_some_and(|count| count == 0 || (count > 1 && rule.next_to.is_none())) {
        report(
            "`neighbours` counts the marks that `next_to` names",
            "set `next_to`, and ask for at least one",
        );
    }
    if rule.placements.iter().any(|number| !(1..=LATEST_PLACEMENT).contains(number)) {
        report(
            &format!("placements are numbered from 1 to {LATEST_PLACEMENT}"),
            "leave `placements` out to mean all of them",
        );
    }
}

fn neighbours_in_words(whose: Neighbour, count: usize) -> String {
    let marks = match whose {
        Neighbour::Own => format!("{} of your own marks", number(count)),
        Neighbour::Opponent => counted(count, "opposing mark"),
        Neighbour::Any => counted(count, "other mark"),
        Neighbour::Neutral => counted(count, "neutral mark"),
    };
    format!("next to at least {marks}")
}

/// While any rule for certain placements is yet to come, the position's `opening_step` is the
/// number of the next placement.
struct PlacingRules {
    rules: Vec<Rule>,
    /// The last placement that any rule lists, or 0.
    last_listed: u16,
    lasts_all_game: bool,
    /// With steps in every direction.
    every_way: Topology,
}

impl PlacingRules {
    #[inline]
    fn broken_rule(&self, engine: &Engine, position: &Position, action: Action) -> Option<&Rule> {
        let Action::Put { cell, piece } = action else { return None };
        // Many rules can ask about the same kind of neighbour.
        let mut touching = [None; Neighbour::KINDS];
        let mut is_beside = |rule: &Rule| match rule.next_to {
            Some((Neighbour::Neutral, _)) if piece == neutral::PIECE => true,
            Some((whose, count)) => {
                count
                    <= *touching[whose as usize]
                        .get_or_insert_with(|| self.neighbours(engine, position, cell, whose))
            }
            None => true,
        };
        let mut due = self.rules.iter().filter(|rule| rule.is_due(position));
        due.find(|rule| !rule.is_allowed[cell.index()] || !is_beside(rule))
    }

    /// How many such marks `cell` touches. Touching all that there are is as good as any number.
    fn neighbours(&self, engine: &Engine, position: &Position, cell: Cell, whose: Neighbour) -> usize {
        let own = engine.pieces.mark_of(position.turn.side);
        let is_wanted = |content: Content| match whose {
            Neighbour::Own => content == own.into(),
            Neighbour::Opponent => content.mark().is_some_and(|mark| mark != own),
            Neighbour::Any => content.is_piece(),
            Neighbour::Neutral => content == neutral::CONTENT,
        };
        // Round a narrow board that wraps, two steps can lead to one cell.
        let mut found = SmallVec::<[Cell; 8]>::new();
        for direction in 0..self.every_way.directions().len() {
            for next in [false, true].map(|backwards| self.every_way.step(cell, direction, backwards)) {
                found.extend(next.filter(|&next| is_wanted(position.get(next)) && !found.contains(&next)));
            }
        }

        let board = &position.board;
        let on_board = match whose {
            Neighbour::Own => board.count(own),
            Neighbour::Opponent => engine
                .pieces
                .in_play()
                .iter()
                .filter(|&&mark| mark != own)
                .map(|&mark| board.count(mark))
                .sum(),
            Neighbour::Any if engine.parts.piece_set.is_none() => {
                engine.pieces.in_play().iter().map(|&mark| board.count(mark)).sum()
            }
            Neighbour::Any => {
                let walls = match engine.properties().keeps_walls {
                    true => engine.lines().walls.len(),
                    false => board.cells_with(Content::BLOCKED).count(),
                };
                (engine.topology().cell_count() - board.room()).saturating_sub(walls)
            }
            Neighbour::Neutral => return found.len(),
        };
        // A piece that is about to be covered or pushed down is no neighbour.
        let elsewhere = on_board.saturating_sub(usize::from(is_wanted(position.get(cell))));
        if found.len() >= elsewhere { usize::MAX } else { found.len() }
    }
}

impl Part for PlacingRules {
    fn explain(&self, _engine: &Engine, words: &mut Words) {
        for rule in &self.rules {
            let lapse = match rule.next_to {
                Some((Neighbour::Neutral, _)) | None => "",
                Some((_, 1)) => " Until there is such a mark, it need touch none.",
                Some(_) => " Until there are so many, it must touch all that there are.",
            };
            let sentence = format!("{} must go {}.", rule.subject(), rule.phrase);
            words.state(format!("{sentence}{lapse}"));
            words.simply(Topic::Where, sentence);
            if rule.names_cells {
                words.explain_names();
            }
        }
    }

    fn properties(&self) -> Properties {
        match self.lasts_all_game {
            true => Properties::MARKS_STAY,
            false => Properties { shows_in_rows: false, ..Properties::CLASSIC },
        }
    }

    /// No symmetry is used while a restriction is in force, and this one never comes back.
    fn keeps(&self, _engine: &Engine, _symmetry: &Symmetry) -> bool {
        true
    }

    fn set_up(&self, _engine: &Engine, position: &mut Position) {
        position.opening_step = (self.last_listed > 0).into();
    }

    fn draw(&self, engine: &Engine, position: &Position, drawing: &mut Drawing) {
        if !self.applies(position) || !engine.is_only_placing(position) {
            return;
        }
        drawing.shade_barred_cells(engine, position, self);
        for rule in self.rules.iter().filter(|rule| rule.placements.contains(&position.opening_step)) {
            drawing.say(format!("Play {}.", rule.brief_phrase()));
        }
    }
}

impl Restriction for PlacingRules {
    #[inline]
    fn applies(&self, position: &Position) -> bool {
        self.lasts_all_game || position.opening_step > 0
    }

    fn refusal(&self, engine: &Engine, position: &Position, action: Action) -> Option<Refusal> {
        Some(Refusal::MustGo { place: self.broken_rule(engine, position, action)?.brief_phrase().into() })
    }

    fn forbids(&self, engine: &Engine, position: &Position, action: Action) -> bool {
        self.broken_rule(engine, position, action).is_some()
    }
}

impl Effect for PlacingRules {
    fn follow(&self, _engine: &Engine, edit: &mut Edit, action: Action) {
        let number = &mut edit.position.opening_step;
        if *number > 0 && action.verb() == Verb::PUT {
            *number = if *number < self.last_listed { *number + 1 } else { 0 };
        }
    }
}

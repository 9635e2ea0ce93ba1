//! A house rule supplied by a plugin, held to the powers that it declares.

use noughts_core::engine::{Cell, Content, Engine};
use noughts_core::grid::{Effect, HouseRule, Judgement, Objection, Placement, Powers, Verdict};
use noughts_core::view::Score;
use noughts_core::{Fault, MAX_SEATS, Mark, Rules};
use serde_json::{Map, Value, json};

use super::instance::{Code, Function, Instance};
use super::loaded::Chosen;
use super::pool::{Exports, Pool};
use super::reply::{Words, label, read_seat, read_state, require, sentence};
use crate::error::Error;

const MOST_COUNTERS: usize = 16;

/// The types of the `house-rule` interface.
mod wire {
    use wasmtime::component::{ComponentType, Lift, Lower};

    #[derive(ComponentType, Lower)]
    #[component(record)]
    pub(super) struct Placement {
        pub(super) seat: u8,
        pub(super) mark: u8,
        pub(super) cell: u32,
        pub(super) origin: Option<u32>,
    }

    #[derive(ComponentType, Lift)]
    #[component(record)]
    pub(super) struct Objection {
        pub(super) index: u32,
        pub(super) reason: String,
    }

    #[derive(ComponentType, Lift)]
    #[component(record)]
    pub(super) struct Edit {
        pub(super) cell: u32,
        pub(super) content: u8,
    }

    #[derive(ComponentType, Lift)]
    #[component(record)]
    pub(super) struct Effect {
        pub(super) memory: Vec<u8>,
        pub(super) edits: Vec<Edit>,
        #[component(name = "another-turn")]
        pub(super) another_turn: bool,
    }

    #[derive(ComponentType, Lift)]
    #[component(record)]
    pub(super) struct Verdict {
        pub(super) winners: Vec<u8>,
        pub(super) reason: String,
    }

    #[derive(ComponentType, Lift)]
    #[component(record)]
    pub(super) struct Judgement {
        pub(super) vetoes: Vec<Objection>,
        pub(super) verdict: Option<Verdict>,
    }

    #[derive(ComponentType, Lift)]
    #[component(record)]
    pub(super) struct Counter {
        pub(super) label: String,
        pub(super) value: String,
    }
}

type Bytes = Vec<u8>;
type Lines = Vec<Vec<u32>>;
type Call<P, R> = Function<P, (R,)>;

struct RuleExports {
    set_up: Call<(Bytes,), wire::Effect>,
    forbid: Call<(Bytes, Bytes, Vec<wire::Placement>), Vec<wire::Objection>>,
    after_move: Call<(Bytes, Bytes, wire::Placement), wire::Effect>,
    judge: Call<(Bytes, Bytes, wire::Placement, Lines), wire::Judgement>,
    counters: Call<(Bytes,), Vec<wire::Counter>>,
}

impl Exports for RuleExports {
    fn look_up(instance: &mut Instance, code: &Code) -> Result<Self, Fault> {
        Ok(RuleExports {
            set_up: instance.function(code, "house-rule", "set-up")?,
            forbid: instance.function(code, "house-rule", "forbid")?,
            after_move: instance.function(code, "house-rule", "after-move")?,
            judge: instance.function(code, "house-rule", "judge")?,
            counters: instance.function(code, "house-rule", "counters")?,
        })
    }
}

pub(crate) struct PluginRule {
    pool: Pool<RuleExports>,
    powers: Powers,
    seats: usize,
    marks_in_play: &'static [Mark],
}

impl PluginRule {
    /// The rule, stacked on `engine`, whose resolved `keys` it is told. `marks` are the sides' marks.
    pub(crate) fn new(
        chosen: &Chosen,
        engine: &Engine,
        keys: &Map<String, Value>,
        marks: [Mark; MAX_SEATS],
    ) -> Result<(PluginRule, Words), Error> {
        let board = json!({
            "size": keys["board.size"],
            "count": keys["board.count"],
            "wrap": keys["board.wrap"],
            "directions": engine.topology().directions(),
        });
        let (pool, words) = Pool::new(chosen, json!({ "marks": marks, "keys": keys, "board": board }))?;
        let powers = chosen.plugin.about.powers();
        Ok((
            PluginRule {
                pool,
                powers,
                seats: engine.seats(),
                marks_in_play: engine.settings().marks_in_play(),
            },
            words,
        ))
    }

    /// Makes one call, and checks its reply.
    fn ask<R, T>(
        &self,
        name: &str,
        call: impl FnOnce(&mut Instance, &Code, &RuleExports) -> Result<R, Fault>,
        read: impl FnOnce(R) -> Result<T, String>,
    ) -> Result<T, Fault> {
        let code = self.pool.code();
        self.pool.with(|instance, exports| {
            read(call(instance, code, exports)?).map_err(|cause| code.fault(name, &cause))
        })
    }

    fn read_effect(
        &self,
        effect: wire::Effect,
        cell_count: usize,
        (may_edit, power): (bool, &str),
    ) -> Result<Effect, String> {
        has_power(may_edit || effect.edits.is_empty(), power)?;
        has_power(self.powers.another_turn || !effect.another_turn, "another-turn")?;
        let edit = |edit: wire::Edit| {
            require((edit.cell as usize) < cell_count, || {
                format!("cell {} is out of range: the board has {cell_count}", edit.cell)
            })?;
            let content = Content::from_byte(edit.content)
                .filter(|content| content.mark().is_none_or(|mark| self.marks_in_play.contains(&mark)));
            let content = content.ok_or_else(|| {
                format!("content {} is out of range: it is no mark of this game", edit.content)
            })?;
            Ok((Cell::from_index(edit.cell as usize), content))
        };
        let edits = effect.edits.into_iter().map(edit).collect::<Result<_, String>>()?;
        Ok(Effect { memory: read_state(effect.memory)?, edits, another_turn: effect.another_turn })
    }
}

impl HouseRule for PluginRule {
    fn powers(&self) -> Powers {
        self.powers
    }

    fn set_up(&self, cells: &[u8]) -> Result<Effect, Fault> {
        self.ask(
            "set-up",
            |instance, code, exports| instance.call(code, &exports.set_up, (cells.into(),)),
            |effect| self.read_effect(effect, cells.len(), (self.powers.set_up, "set-up")),
        )
    }

    fn forbid(&self, cells: &[u8], memory: &[u8], candidates: &[Placement]) -> Result<Vec<Objection>, Fault> {
        let arguments = (cells.into(), memory.into(), candidates.iter().copied().map(to_wire).collect());
        self.ask(
            "forbid",
            |instance, code, exports| instance.call(code, &exports.forbid, arguments),
            |objections| read_objections(objections, candidates.len()),
        )
    }

    fn after_move(&self, cells: &[u8], memory: &[u8], played: Placement) -> Result<Effect, Fault> {
        self.ask(
            "after-move",
            |instance, code, exports| {
                instance.call(code, &exports.after_move, (cells.into(), memory.into(), to_wire(played)))
            },
            |effect| self.read_effect(effect, cells.len(), (self.powers.edit, "edit")),
        )
    }

    fn judge(
        &self,
        cells: &[u8],
        memory: &[u8],
        played: Placement,
        lines: &[Vec<Cell>],
    ) -> Result<Judgement, Fault> {
        let wire_lines =
            lines.iter().map(|line| line.iter().map(|cell| cell.index() as u32).collect()).collect();
        let read_verdict = |verdict: wire::Verdict| {
            has_power(self.powers.decide, "decide")?;
            let winners =
                verdict.winners.iter().map(|&seat| read_seat(seat, self.seats)).collect::<Result<_, _>>()?;
            Ok::<_, String>(Verdict { winners, reason: sentence(&verdict.reason)? })
        };
        self.ask(
            "judge",
            |instance, code, exports| {
                instance.call(
                    code,
                    &exports.judge,
                    (cells.into(), memory.into(), to_wire(played), wire_lines),
                )
            },
            |judgement: wire::Judgement| {
                has_power(self.powers.veto || judgement.vetoes.is_empty(), "veto")?;
                let verdict = judgement.verdict.map(read_verdict).transpose()?;
                Ok(Judgement { vetoes: read_objections(judgement.vetoes, lines.len())?, verdict })
            },
        )
    }

    fn counters(&self, memory: &[u8]) -> Result<Vec<Score>, Fault> {
        self.ask(
            "counters",
            |instance, code, exports| instance.call(code, &exports.counters, (memory.into(),)),
            |counters: Vec<wire::Counter>| {
                require(counters.len() <= MOST_COUNTERS, || {
                    format!("it has more than {MOST_COUNTERS} counters")
                })?;
                counters
                    .iter()
                    .map(|counter| Ok(Score { label: label(&counter.label)?, value: label(&counter.value)? }))
                    .collect()
            },
        )
    }
}

fn to_wire(placement: Placement) -> wire::Placement {
    wire::Placement {
        seat: placement.side.into(),
        mark: placement.mark as u8 + 1,
        cell: placement.cell.index() as u32,
        origin: placement.origin.map(|cell| cell.index() as u32),
    }
}

fn has_power(condition: bool, power: &str) -> Result<(), String> {
    require(condition, || format!("it uses the power `{power}`, which it does not declare"))
}

fn read_objections(objections: Vec<wire::Objection>, entries: usize) -> Result<Vec<Objection>, String> {
    let read = |objection: wire::Objection| {
        let index = objection.index as usize;
        require(index < entries, || {
            format!("index {index} is out of range: the list has {entries} entries")
        })?;
        Ok(Objection { index, reason: sentence(&objection.reason)? })
    };
    objections.into_iter().map(read).collect()
}

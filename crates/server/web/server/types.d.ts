// Generated from the server's structs. Do not edit: run `UPDATE_TYPES=1 cargo test page_types`.

export type Account = { secret: string, group: string,
/**
 * Null for the group's host.
 */
id: number | null, label: string,
/**
 * This member is the person who holds the device's host link.
 */
is_host: boolean,
/**
 * This member takes their turns on the device, whoever is holding it.
 */
plays_here: boolean, };

export type AlikeCells = { shows: Contents, places: Array<PackedPlace>, };

export type Alternative = {
/**
 * What to call it.
 */
label: string,
/**
 * The value that picking it gives.
 */
value: JsonValue,
/**
 * How that value is then filled in, unless it is complete.
 */
input: Input | null, };

export type Announcement = {
/**
 * A sentence.
 */
text: string,
/**
 * What the die or the coin shows, if it was a roll.
 */
face?: string | null,
/**
 * It was a coin.
 */
is_coin?: boolean, };

export type Axis = { "lettered": number } | { "numbered": number } | { "labelled": Array<string> } | "endless";

export type BoardLayout = {
/**
 * From left to right. Their labels stand under the board.
 */
columns: Axis,
/**
 * From bottom to top. Their labels stand to its left.
 */
rows: Axis,
/**
 * Where the cells are, and their names.
 */
cells: Cells,
/**
 * The edges that cells have. Those of a lattice all have the first.
 */
outlines: Array<Outline>,
/**
 * Lines drawn under the cells, each as the columns and rows at which it starts, bends and ends.
 */
paths: Array<Array<[number, number]>>,
/**
 * Labels that stand on the plane itself, as along a slanting edge.
 */
labels: Array<Label>,
/**
 * The columns and rows in each sub-board of a board of squares. They get heavier borders.
 */
boxes: [number, number] | null, };

export type Cell = {
/**
 * What follows the board's prefix in its name.
 */
name: string,
/**
 * The column of its centre.
 */
x: number,
/**
 * The row of its centre.
 */
y: number,
/**
 * An index into the layout's outlines.
 */
outline: number, };

export type Cells = { "lattice": {
/**
 * What a name has between the labels.
 */
separator: string, } } | { "listed": Array<Cell> };

export type Chance = { share: number, proved: boolean, };

export type Change = {
/**
 * What the form calls the field.
 */
label: string,
/**
 * Its old value.
 */
before: string,
/**
 * Its new value.
 */
after: string, };

export type Changed = {
/**
 * If this is as it was last time, so is the group.
 */
stamp: number, };

export type Choice = {
/**
 * As a ruleset has it.
 */
value: string,
/**
 * What to call it.
 */
label: string, };

export type ChosenPlugin = {
/**
 * A plugin of the rules that the form started from, or a bundled or installed one.
 */
name: string,
/**
 * By `options.NAME`.
 */
keys: { [key in string]: JsonValue }, };

export type Claim = {
/**
 * One corner.
 */
from: PackedPlace,
/**
 * The opposite corner.
 */
to: PackedPlace,
/**
 * What to draw.
 */
piece: Piece, };

export type Clock = { allowed_ms: number | null, game_ms: Array<number> | null,
/**
 * The player who lost on time.
 */
out_of_time: number | null, };

export type CoachNote = {
/**
 * From 0.
 */
index: number, better: string, proved: boolean, text: string, };

export type Code = { code: string, link: string, };

export type CodeCheck = { kind: CodeKind, group: string,
/**
 * Whether joining would give a second member this name.
 */
name_is_taken: boolean, };

export type CodeKind = "join" | "closed" | "pass";

export type Columns = "all" | "no-i";

export type Comparison = { replaces: Preset | null,
/**
 * To send back, so that nothing else is replaced.
 */
base: string,
/**
 * From `replaces` to what would be saved.
 */
changes: Array<Change>, merging: Merging, };

export type Contents = {
/**
 * The pieces here, the topmost last.
 */
pieces: Array<Piece>,
/**
 * The last move touched this cell.
 */
last?: boolean,
/**
 * The cell is out of play.
 */
closed?: boolean,
/**
 * The cell is a hole or a wall.
 */
blocked?: boolean,
/**
 * Why the player to move may not play here, though the cell is empty.
 */
forbidden?: string | null,
/**
 * What a plugin points out here.
 */
marker?: Marker | null, };

export type DailyPuzzle = { date: string, subject: Subject,
/**
 * The group's game that it comes from.
 */
from: PastGame | null, puzzle: Puzzle, };

export type Decider = "more-games" | "other-rules" | "second-player";

export type Decision = { id: number, name: string, status: ProposalStatus, };

export type Declined = {
/**
 * What was asked.
 */
kind: ProposalKind,
/**
 * The player who asked.
 */
from: number,
/**
 * The player who would not.
 */
by: number,
/**
 * The table's version once they had.
 */
version: number, };

export type Device = {
/**
 * The one used last comes first.
 */
accounts: Array<Account>, };

export type Diagnostic = { message: string, help: string, key: string | null, };

export type Discovery = { player: number, text: string, };

export type Done = Record<symbol, never>;

export type EntrantState = "playing" | "waiting" | "withdrawn" | "out";

export type Erased = { warning?: string, };

export type Fairness = { games: number,
/**
 * By seat.
 */
wins: Array<number>, draws: number, mean_length: number,
/**
 * The shares mean nothing.
 */
too_few: boolean, verdict: "too-few" | "drawn" | "endless" | "favours" | "even" | "unclear", favours: Seat | null,
/**
 * The verdict, as a sentence.
 */
text: string,
/**
 * What the solver has proved, as a sentence.
 */
solved: string | null, };

export type Family = { title: string,
/**
 * The names of its games.
 */
games: Array<string>, };

export type Field = {
/**
 * Such as `line.length` or `options.pairs`. Inside a table, it is the field's name there.
 */
key: string,
/**
 * What to call it.
 */
label: string,
/**
 * What it does.
 */
help: string,
/**
 * How it is filled in.
 */
input: Input,
/**
 * Its value where a ruleset gives none.
 */
default: JsonValue,
/**
 * What leaving it empty means, in words.
 */
if_empty: string,
/**
 * It describes the rules, so it changes no game and is not inherited.
 */
describes: boolean,
/**
 * It does not apply when a plugin supplies the whole game.
 */
needs_grid: boolean,
/**
 * Few games need it, so it is folded away unless it is set.
 */
is_advanced: boolean, };

export type FieldGroup = {
/**
 * Empty for the keys that come before any heading.
 */
title: string,
/**
 * In the order of the manual.
 */
fields: Array<Field>, };

export type Figure = "text" | "cross" | "ring" | "fork" | "zigzag" | "round" | "square";

export type FilledForm = {
/**
 * A reference to the rules that the form started from.
 */
start: string,
/**
 * What the rules are to be called.
 */
name: string,
/**
 * By dotted name. Null empties a key. `options.NAME` is for the plugin that supplies the game.
 */
keys: { [key in string]: JsonValue },
/**
 * In order.
 */
house_rules: Array<ChosenPlugin>, };

export type Form = {
/**
 * What the rules are called.
 */
name: Field,
/**
 * Every key that is filled in, under its heading.
 */
groups: Array<FieldGroup>,
/**
 * The house rules, which are ticked from among those that are installed.
 */
house_rules: Field, };

export type Game = {
/**
 * Whether it is in the standings.
 */
counted: boolean,
/**
 * A number that no other game has had.
 */
id: number,
/**
 * The name of its rules.
 */
rules: string,
/**
 * Their digest.
 */
revision: string,
/**
 * When it ended.
 */
ended: string,
/**
 * How many moves it took.
 */
moves: number,
/**
 * Whether the host has struck it from the standings.
 */
void: boolean,
/**
 * By seat.
 */
players: Array<PastPlayer>, };

export type GameResult = "1-0" | "0-1" | "draw";

export type GameReview = { summary: string, notes: Array<CoachNote>,
/**
 * Seat 1's, before the first move and after each.
 */
chances: Array<Chance | null>, };

export type Games = { games: Array<Game>,
/**
 * Whether older ones match too.
 */
more: boolean, };

export type Group = { name: string, me: Person | null, host: boolean, joining: boolean, join: Code, tonight: string | null, people: Array<Person>, presets: Array<Preset>, proposals: Array<ListedProposal>, decisions: Array<Decision>, tables: Array<ListedTable>, tournaments: Array<ListedTournament>,
/**
 * Whether members may see ratings.
 */
ratings: boolean, };

export type HeadToHead = {
/**
 * Whose view it takes.
 */
person: number,
/**
 * The other member.
 */
opponent: number, won: number, drawn: number, lost: number, };

export type Hint = { move: string, reason: string, };

export type History = {
/**
 * Newest first.
 */
revisions: Array<PastRevision>, };

export type Input = { "type": "switch" } | { "type": "number" } | { "type": "numbers" } | { "type": "choice", choices: Array<Choice>, } | { "type": "ticks", choices: Array<Choice>, } | { "type": "text", longest: number, } | { "type": "lines" } | { "type": "rows" } | { "type": "size" } | { "type": "squares" } | { "type": "shapes" } | { "type": "marks", marks: Array<string>, } | { "type": "repeated", item: Input, blank: JsonValue, } | { "type": "record", fields: Array<Field>, } | { "type": "either", alternatives: Array<Alternative>, };

export type Joined = { secret: string, person: Person, group: string, };

export type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;

export type Label = {
/**
 * What it says.
 */
text: string,
/**
 * The column of its centre.
 */
x: number,
/**
 * The row of its centre.
 */
y: number, };

export type Level = "beginner" | "easy" | "medium" | "hard";

export type ListedProposal = { id: number, name: string, summary: string, by: string | null, author: number, };

export type ListedTable = { idle_seconds: number, tournament: TableTournament | null,
/**
 * Which table it is.
 */
id: number,
/**
 * The name of its rules.
 */
rules: string,
/**
 * How far it has got.
 */
phase: Phase,
/**
 * Who is at it.
 */
players: Array<Occupant>, };

export type ListedTournament = {
/**
 * Which it is.
 */
id: number,
/**
 * What it is called.
 */
name: string,
/**
 * How players are paired.
 */
format: TournamentFormat,
/**
 * How far it has got.
 */
status: TournamentStatus,
/**
 * How many people are or were in it.
 */
players: number,
/**
 * Whether the person who asked is in it.
 */
entered: boolean, };

export type ListedVariant = { name: string, title: string, summary: string, aliases: Array<string>, origin: Origin, players: number, age: number | null, minutes: number | null, };

export type Look = "marks" | "stones" | "discs";

export type Marker = {
/**
 * One character.
 */
sign: string,
/**
 * What it means, in a few words.
 */
meaning: string, };

export type Merging = { "kind": "unneeded" } | { "kind": "merged" } | { "kind": "conflict", fields: Array<string>, } | { "kind": "clash" };

export type Motion = { "kind": "moved",
/**
 * Where it was.
 */
from: PackedPlace,
/**
 * Where it is.
 */
to: PackedPlace, } | { "kind": "entered",
/**
 * The first cell that it passed.
 */
from: PackedPlace,
/**
 * Where it is.
 */
to: PackedPlace, } | { "kind": "removed",
/**
 * Where it was.
 */
at: PackedPlace,
/**
 * How it looked.
 */
piece: Piece, } | { "kind": "flipped",
/**
 * Where it is.
 */
at: PackedPlace, } | { "kind": "turned",
/**
 * Its bottom left cell.
 */
from: PackedPlace,
/**
 * Its top right cell.
 */
to: PackedPlace,
/**
 * Which way it went.
 */
clockwise: boolean, };

export type MoveValue = { move: string, value: "win" | "loss" | "draw" | "unknown", plies: number | null, share: number, is_exact: boolean, line: Array<string>, };

export type NewSecret = { secret: string, };

export type Newcomers = {
/**
 * Members.
 */
people?: Array<number>,
/**
 * Each is the member with that label, or else becomes one.
 */
names?: Array<string>, };

export type Notice = { table: number,
/**
 * The event that the table is part of.
 */
tournament: number | null, kind: NoticeKind,
/**
 * With `table` and `text`, tells this notice from an earlier one.
 */
number: number, text: string, };

export type NoticeKind = "invitation" | "starting" | "started" | "turn" | "ended" | "question" | "declined";

export type NoticeList = { person: number, notices: Array<Notice>, };

export type Occupant = {
/**
 * `open`, `person`, `computer` or `guest`.
 */
kind: "open" | "person" | "computer" | "guest",
/**
 * What to call them. It is empty for an open place.
 */
name: string,
/**
 * The member who acts for them.
 */
by: number | null,
/**
 * How well the computer plays.
 */
level: Level | null,
/**
 * Whether they have accepted the rules as they stand.
 */
accepted: boolean, };

export type Offer = {
/**
 * What a player types, and what a saved game stores.
 */
name: string,
/**
 * The sequences of picks that make the move. The first is the most direct.
 */
gestures: Array<Array<Tap>>, };

export type Origin = "preset" | "user" | "bundled";

export type Outcome = "won" | "drawn" | "lost";

export type Outline = "square" | "point" | { "polygon": Array<[number, number]> };

export type PackedPlace = [number, number, number];

export type Pairing = { id: number, round: number, board: number, rules: string, players: Array<string>, people: Array<number | null>, result: PairingResult | null, points: Array<number> | null, forfeit: boolean, games: Array<PlayedGame>, starts: number | null, table: number | null, absent: Array<number>, idle_seconds: number, };

export type PairingResult = "1-0" | "0-1" | "draw" | "0-0" | "bye" | "unfinished" | "cancelled";

export type PastGame = {
/**
 * A number that no other game has had.
 */
id: number,
/**
 * The name of its rules.
 */
rules: string,
/**
 * Their digest.
 */
revision: string,
/**
 * When it ended.
 */
ended: string,
/**
 * How many moves it took.
 */
moves: number,
/**
 * Whether the host has struck it from the standings.
 */
void: boolean,
/**
 * By seat.
 */
players: Array<PastPlayer>, };

export type PastPlayer = {
/**
 * The member, if it was one who is still in the group.
 */
person: number | null,
/**
 * What they are called now.
 */
name: string,
/**
 * Their seat.
 */
seat: Seat,
/**
 * How it ended for them.
 */
result: Outcome, };

export type PastRevision = {
/**
 * From the revision before.
 */
changes: Array<Change>,
/**
 * From the newest revision to this one.
 */
if_restored: Array<Change>, name: string, summary: string, number: number, revision: string, saved: string, };

export type Paste = { text: string,
/**
 * What a bare list of moves is played in.
 */
subject: Subject,
/**
 * The name of the rules to judge it by, in place of its own or the subject's.
 */
variant?: string, columns?: Columns,
/**
 * Which of several games, from 1.
 */
number?: number, };

export type Pasted = { subject: Subject,
/**
 * As far as they could be read and played.
 */
moves: Array<string>,
/**
 * By seat. They may be empty.
 */
names: Array<string>, result: string | null,
/**
 * How many games the text holds.
 */
games: number,
/**
 * Why the moves stop before the text does.
 */
problem: string | null,
/**
 * Why the moves may be meant to skip column i.
 */
doubt_about_columns: string | null, notices: Array<string>, };

export type Permission = "sit" | "leave" | "seat" | "rules" | "accept" | "seen" | "move" | "hint" | "resign" | "takeback" | "draw" | "rematch" | "agree" | "decline" | "retry" | "close";

export type Permissions = {
/**
 * For each player, through the member who acts for them.
 */
players: Array<Array<Permission>>,
/**
 * For each player, how many moves their takeback would remove.
 */
takeback_moves: Array<number>,
/**
 * For the member who opened the table, besides anything else.
 */
opener: Array<Permission>,
/**
 * For the host.
 */
host: Array<Permission>,
/**
 * For any member who has no place here.
 */
others: Array<Permission>, };

export type Person = {
/**
 * Who they are.
 */
id: number,
/**
 * What they call themselves.
 */
name: string,
/**
 * Their name, numbered if someone else had it first.
 */
label: string, };

export type Phase = "agreeing" | "playing" | "over";

export type Picture = {
/**
 * The boards and layers, to stand side by side.
 */
boards: Array<PictureBoard>,
/**
 * How many boards belong in one row, as the layers of one block do.
 */
boards_in_a_row: number,
/**
 * Boards that are alike share one of these, since there can be thousands.
 */
layouts: Array<BoardLayout>,
/**
 * The distance between columns and between rows, on every board.
 */
step: Step,
/**
 * The cells that show anything.
 */
contents: Array<AlikeCells>,
/**
 * The lines that won, lost, scored or closed a board, each from one end to the other.
 */
lines: Array<Array<PackedPlace>>,
/**
 * Large pieces drawn over sub-boards.
 */
claims: Array<Claim>,
/**
 * Pieces yet to be played.
 */
reserves: Array<Reserve>,
/**
 * Pieces yet to be played that are nobody's.
 */
pool: Array<Piece>,
/**
 * What the last move did to the pieces, in order. Empty if that is not known.
 */
motions: Array<Motion>,
/**
 * The style in which to draw the board and plain marks.
 */
look: Look,
/**
 * Points and counters.
 */
scores: Array<Score>,
/**
 * What must be done now, or why the game ended. It does not say whose turn it is or who won.
 */
status: string,
/**
 * The latest rolls, bids and bumps, the oldest first.
 */
announcements: Array<Announcement>, };

export type PictureBoard = {
/**
 * Such as "Layer 2". Empty for a lone board.
 */
title: string,
/**
 * What the names of its cells begin with, such as `2:`.
 */
prefix: string,
/**
 * An index into the picture's layouts.
 */
layout: number, };

export type Piece = {
/**
 * What it is called, in one to four characters. It is written wherever the figure is not drawn.
 */
text: string,
/**
 * What to draw.
 */
figure: Figure,
/**
 * The owner, if it has one.
 */
seat?: Seat | null,
/**
 * 0 to 3: the colour of X, O, Y or Z.
 */
colour?: number | null,
/**
 * 1 to 3, small to large, in games where size matters; otherwise 0. See also `tiny`.
 */
size?: number,
/**
 * It may not end up here, and stands beside the others that may.
 */
tentative?: boolean,
/**
 * It is the next to leave the board.
 */
fading?: boolean,
/**
 * It is smaller than the other pieces of size 1, in a game with four sizes.
 */
tiny?: boolean,
/**
 * It has a hole in its top.
 */
hollow?: boolean,
/**
 * It is a ring that shares its cell with rings of other sizes, all in view. The largest is first.
 */
nested?: boolean,
/**
 * What to say of it where its text is not enough, such as "tall dark round filled".
 */
description?: string | null,
/**
 * Off the board, the label of the choice that picks it in a gesture.
 */
choice?: string | null, };

export type Place = "open" | { "person": number } | { "computer": Level } | { "guest": string };

export type PlayedGame = {
/**
 * How it ended.
 */
result: GameResult,
/**
 * Its number among the group's games, unless it was played on paper.
 */
game: number | null, };

export type Plugin = { name: string, version: string, options: { [key in string]: JsonValue }, form: PluginForm, };

export type PluginForm = {
/**
 * One sentence. It may be empty.
 */
summary: string,
/**
 * One for each option.
 */
fields: Array<Field>, };

export type Preset = { name: string, summary: string, number: number, revision: string, saved: string, };

export type Progress = { name: string, status: TournamentStatus, rank: number | null, of: number, points: number, table: number | null, text: string, next: string, };

export type Projection = { group: string, join: Code | null, tournament: Tournament, };

export type Proposal = {
/**
 * What is asked.
 */
kind: ProposalKind,
/**
 * The player who asks.
 */
from: number,
/**
 * The players who have said yes.
 */
agreed: Array<number>, };

export type ProposalKind = "takeback" | "draw" | "rematch";

export type ProposalStatus = "waiting" | "approved" | "turned-down" | "sent-back" | "withdrawn";

export type Puzzle = { moves: Array<string>, answer: string, plies: number, depth: number, line: Array<string>, only_win: boolean, task: string, solution: string, };

export type PuzzleOrder = { count?: number, depth?: number, seed?: number,
/**
 * A name or a reference.
 */
rules?: string,
/**
 * Changes to those rules, as `KEY=VALUE`.
 */
set?: Array<string>,
/**
 * A finished game of the group's, whose rules and start these are.
 */
game?: number,
/**
 * The mark that opens, with `rules`.
 */
first?: string, start?: Start, };

export type PuzzleReply = { progress: "solved" | "right" | "wrong" | "unsure", replies: Array<string>, text: string, };

export type PuzzleTry = {
/**
 * The moves after that one within which the game must be won.
 */
plies: number, moves: Array<string>,
/**
 * A name or a reference.
 */
rules?: string,
/**
 * Changes to those rules, as `KEY=VALUE`.
 */
set?: Array<string>,
/**
 * A finished game of the group's, whose rules and start these are.
 */
game?: number,
/**
 * The mark that opens, with `rules`.
 */
first?: string, start?: Start, };

export type Puzzles = { puzzles: Array<Puzzle>, };

export type RatingPoint = { game: number, ended: string, rating: number, deviation: number, };

export type RatingRow = { person: number, name: string, rating: number, deviation: number, games: number, provisional: boolean, };

export type Ratings = {
/**
 * Those that have rated games.
 */
families: Array<string>,
/**
 * The one that this is of, unless there is none.
 */
family: string | null,
/**
 * Best first.
 */
rows: Array<RatingRow>,
/**
 * Of one person, oldest first.
 */
history: Array<RatingPoint>, };

export type RefusalBody = { error: string, code: string, diagnostics?: Array<Diagnostic>, };

export type Replay = { game: Game, moves: Array<string>, at: number, picture: Picture, headline: string, sides: Array<Side>, };

export type Reserve = {
/**
 * Whose they are.
 */
seat: Seat,
/**
 * The pieces.
 */
pieces: Array<Piece>, };

export type Review = { status: ProposalStatus, author: number, note: string,
/**
 * What approving would save, or else what was proposed.
 */
rules: Rules,
/**
 * Null once it is decided.
 */
comparison: Comparison | null, can_be_approved: boolean, };

export type Rules = { name: string, revision: string, seats: number, has_chance: boolean, has_secrets: boolean, text: RulesText, easy: RulesText, picture: Picture, keys: { [key in string]: JsonValue },
/**
 * The squares of each range and region among the keys.
 */
ranges: { [key in string]: Array<string> }, plugin: Plugin | null, house_rules: Array<Plugin>, toml: string, };

export type RulesText = {
/**
 * What the game is called.
 */
name: string,
/**
 * One sentence. It may be empty.
 */
summary: string,
/**
 * The sections, in order. None is empty.
 */
sections: Array<Section>, };

export type Saved = { saved?: Preset, proposed?: number, warning?: string, };

export type Score = {
/**
 * What is counted.
 */
label: string,
/**
 * How it stands.
 */
value: string, };

export type Seat = number;

export type Section = {
/**
 * Such as "How to play".
 */
heading: string,
/**
 * A sentence or two each.
 */
sentences: Array<string>, };

export type Seeding = "rating" | "random";

export type SeriesScore = { wins: Array<number>, draws: number, score: string, result: string | null, };

export type Settings = { joining?: boolean, tonight?: string, ratings?: boolean, };

export type ShownPosition = {
/**
 * Of the rules.
 */
name: string, moves: Array<string>, picture: Picture, headline: string, turn: Seat | null,
/**
 * A roll is next, and the offers are its outcomes.
 */
chance: boolean,
/**
 * Their weights.
 */
odds: Array<number>, sides: Array<Side>, offers: Array<Offer>, more_offers: boolean,
/**
 * Each mark that a `start` can set out, and its cells here. With none, a position can be reached only by its moves.
 */
marks: Record<string, string[]>, };

export type Side = { seat: Seat, side: string, };

export type Standing = {
/**
 * The member.
 */
person: number,
/**
 * Their label.
 */
name: string,
/**
 * How many games they have played.
 */
played: number,
/**
 * One for a win, and a half for a draw.
 */
points: number, won: number, drawn: number, lost: number, };

export type Standings = { rules: Array<string>, rows: Array<Standing>, head_to_head: Array<HeadToHead>, };

export type Start = {
/**
 * Such as `XO./.X./..O`.
 */
board: string,
/**
 * The seat to move, which the marks do not always show.
 */
turn: Seat, } | {
/**
 * The cells of each mark.
 */
marks: Record<string, string[]>,
/**
 * The side to move, as the seat that has it in a usual game.
 */
side: Seat, };

export type Step = {
/**
 * Between columns.
 */
x: number,
/**
 * Between rows.
 */
y: number, };

export type StudiedPosition = { moves: Array<string>,
/**
 * A name or a reference.
 */
rules?: string,
/**
 * Changes to those rules, as `KEY=VALUE`.
 */
set?: Array<string>,
/**
 * A finished game of the group's, whose rules and start these are.
 */
game?: number,
/**
 * The mark that opens, with `rules`.
 */
first?: string, start?: Start, };

export type Subject = {
/**
 * A name or a reference.
 */
rules?: string,
/**
 * Changes to those rules, as `KEY=VALUE`.
 */
set?: Array<string>,
/**
 * A finished game of the group's, whose rules and start these are.
 */
game?: number,
/**
 * The mark that opens, with `rules`.
 */
first?: string, start?: Start, };

export type Table = { id: number, phase: Phase, opener: number | null, rules: Terms, players: Array<Occupant>, sides: Array<Side>, has_secrets: boolean,
/**
 * The player through whose eyes the game is shown.
 */
viewer: number | null, discovery: Discovery | null, picture: Picture, headline: string, turn: number | null, winners: Array<number> | null, offers: Array<Offer>, more_offers: boolean, moves: Array<string>, proposal: Proposal | null, declined: Declined | null, clock: Clock | null, series: SeriesScore, tournament: TableTournament | null, step: number, version: number, fault: string | null, elapsed_ms: number, clock_is_running: boolean, allowed: Permissions, };

export type TableRequest = {
/**
 * In each new game, the caller's clock is to wait until they say that they have seen it.
 */
hold_clock: boolean, } & ({ "action": "sit", player: number, } | { "action": "leave" } | { "action": "seat", player: number, place: Place, } | { "action": "rules", rules: string, } | { "action": "accept", revision: string, } | { "action": "move", move: string, step: number, } | { "action": "resign", step: number, } | { "action": "propose", kind: ProposalKind, step: number, } | { "action": "agree", kind: ProposalKind, step: number, } | { "action": "decline" } | { "action": "retry" });

export type TableTournament = {
/**
 * The event.
 */
id: number, name: string,
/**
 * An arena has no rounds.
 */
round: number | null, board: number,
/**
 * The id of the pairing.
 */
pairing: number,
/**
 * Counts from 1 within the pairing.
 */
game: number, };

export type Tap = { "cell": string } | { "choice": string };

export type Terms = { name: string, revision: string, takebacks: boolean, hints: boolean, has_chance: boolean, has_secrets: boolean, };

export type TieBreak = { name: string, explanation: string, };

export type Tournament = { id: number, name: string, format: TournamentFormat, status: TournamentStatus, paused: boolean, round: number, rounds: number | null, seconds_left: number | null, games: number, paper: boolean, open: boolean, rules: Array<TournamentRules>, revision: string, terms: Array<string>, tie_breaks: Array<TieBreak>, pairings: Array<Pairing>, earlier: Array<Pairing>, standings: Array<TournamentStanding>, winners: Array<string>,
/**
 * It is for whoever knows the server's address, and that the reader is the host, to fill in.
 */
projector: string | null, };

export type TournamentAction = { "action": "enter", revision: string, } | { "action": "withdraw", person: number, } | { "action": "add" } & Newcomers | { "action": "seed", order?: Array<number>, by?: Seeding, } | { "action": "start" } | { "action": "pause" } | { "action": "resume" } | { "action": "finish" } | { "action": "result", pairing: number, game: number, result: GameResult, } | { "action": "forfeit", pairing: number, absent: Array<number>, } | { "action": "correct", pairing: number, result: GameResult | null, } | { "action": "replace-projector-link" };

export type TournamentFormat = "round-robin" | "swiss" | "knockout" | "arena";

export type TournamentList = { tournaments: Array<ListedTournament>, };

export type TournamentPlan = {
/**
 * What it is called.
 */
name: string,
/**
 * The names of the rules for each round, which are used over and over.
 */
rules: Array<string>,
/**
 * The name of the rules that settle a level pairing in a knockout.
 */
decider_rules?: string,
/**
 * How players are paired.
 */
format: TournamentFormat,
/**
 * Of a Swiss or a round robin.
 */
rounds?: number,
/**
 * Of an arena.
 */
minutes?: number,
/**
 * In a pairing.
 */
games?: number,
/**
 * Of a knockout.
 */
decider?: Decider,
/**
 * How well the computer plays, if it fills an odd seat.
 */
computer?: Level,
/**
 * Whoever has not sat down after this long forfeits. 0 is never.
 */
grace_seconds?: number,
/**
 * The games are played away from the server, so no tables are opened.
 */
paper?: boolean,
/**
 * Only the host enters people.
 */
closed?: boolean,
/**
 * Members.
 */
people?: Array<number>,
/**
 * Each is the member with that label, or else becomes one.
 */
names?: Array<string>, };

export type TournamentRules = { name: string, reference: string, };

export type TournamentStanding = { name: string, person: number | null, seed: number, agreed: boolean,
/**
 * Counts from 1. Players whom nothing separates share it.
 */
rank: number,
/**
 * One for a win, and a half for a draw.
 */
points: number,
/**
 * Without byes.
 */
played: number,
/**
 * Of those.
 */
won: number,
/**
 * Of those.
 */
drawn: number,
/**
 * Of those.
 */
lost: number,
/**
 * The value of each of the format's [`TieBreak`]s.
 */
tie_breaks: Array<number>,
/**
 * What they are doing.
 */
state: EntrantState, };

export type TournamentStatus = "planned" | "playing" | "finished";

export type Values = {
/**
 * `None` once the game is over, or when a roll is next.
 */
hint: Hint | null, moves: Array<MoveValue>, };

export type Variants = { variants: Array<ListedVariant>, house_rules: Array<string>,
/**
 * Every variant but the presets, in the order in which to show them.
 */
families: Array<Family>,
/**
 * The names of a few simple games, to show first.
 */
starters: Array<string>, };

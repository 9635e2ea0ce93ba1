// The server's routes, each with the generated type of its reply. docs/routes.md describes them.

import { hostAccount, studyingAccount } from "../app/accounts.js";
import { request } from "./request.js";

/** @import { Caller, Options } from "./request.js" */
/** @import * as T from "./types.js" */

/**
 * The one place where a reply is taken on trust to have its type.
 * @template Reply
 * @param {string} method
 * @param {string} path
 * @param {Options} options
 * @returns {Promise<Reply>}
 */
const json = (method, path, options = {}) => request(method, path, options, (response) => response.json());

const escaped = encodeURIComponent;
/** @type {Options} */
const SLOW = { pace: "slow" };
/** @type {Partial<Record<T.TableRequest["action"], Options["pace"]>>} */
const ACTION_PACES = { move: "move", rules: "slow" };
const asHost = () => ({ caller: hostAccount() });

/** @param {Record<string, string | number | boolean | undefined>} filters those that are empty are left out */
export function query(filters) {
  const given = Object.entries(filters).filter(([, value]) => value !== undefined && value !== "");
  return given.map(([name, value]) => `${name}=${escaped(String(value))}`).join("&");
}

// People

/** @type {(code: string, name: string) => Promise<T.CodeCheck>} */
export const checkCode = (code, name) => json("POST", "join/check", { body: { code, name } });

/** @type {(code: string, name: string) => Promise<T.Joined>} */
export const join = (code, name) => json("POST", "join", { body: { code, name }, onlyOnce: true });

/** @type {(name: string) => Promise<T.Joined>} */
export const addPerson = (name) => json("POST", "people", { body: { name }, onlyOnce: true, ...asHost() });

/** @type {() => Promise<T.Device>} */
export const recallDevice = () => json("GET", "device");

/** @type {(device: T.Device) => Promise<T.Done>} */
export const rememberDevice = (device) => json("POST", "device", { body: device });

/** @type {(caller?: Caller) => Promise<T.Group>} */
export const group = (caller) => json("GET", "group", { caller });

export const qrCode = () => request("GET", "group/qr.svg", {}, (response) => response.text());

/** @type {(settings: T.Settings) => Promise<T.Done>} */
export const changeGroup = (settings) => json("POST", "group", { body: settings, ...asHost() });

/** @type {() => Promise<T.Done>} */
export const replaceJoinCode = () => json("POST", "group/join-code", { onlyOnce: true, ...asHost() });

/** @type {() => Promise<T.NewSecret>} */
export const replaceHostSecret = () => json("POST", "group/host-secret", { onlyOnce: true, ...asHost() });

/** @type {() => Promise<T.Erased>} */
export const eraseGroup = () => json("DELETE", "group", { ...SLOW, ...asHost() });

/** @type {(person: number, name: string, caller: Caller) => Promise<T.Done>} */
export const rename = (person, name, caller) => json("POST", `people/${person}`, { body: { name }, caller });

/** @type {(person: number, caller: Caller) => Promise<T.Code>} */
export const issuePass = (person, caller) => json("POST", `people/${person}/pass`, { caller });

/** @type {(person: number) => Promise<T.NewSecret>} */
export const replaceSecret = (person) => json("POST", `people/${person}/secret`, asHost());

/** @type {(person: number, caller: Caller) => Promise<T.Done>} */
export const dropOtherSecrets = (person, caller) =>
  json("DELETE", `people/${person}/other-secrets`, { caller });

/** @type {(person: number) => Promise<T.Erased>} */
export const erasePerson = (person) => json("DELETE", `people/${person}`, { ...SLOW, ...asHost() });

// Rules

/** @type {() => Promise<T.Variants>} */
export const variants = () => json("GET", "variants");

/** @type {() => Promise<T.Form>} */
export const form = () => json("GET", "form");

/** @type {(name: string) => Promise<T.PluginForm>} */
export const houseRule = (name) => json("GET", `house-rules/${escaped(name)}`, SLOW);

/** @type {(reference: string) => Promise<T.Rules>} */
export const rules = (reference) => json("GET", `rules/${escaped(reference)}`, SLOW);

/** @type {(reference: string) => Promise<string>} */
export const sheet = (reference) =>
  request("GET", `rules/${escaped(reference)}/sheet`, SLOW, (response) => response.text());

/** @type {(form: T.FilledForm) => Promise<T.Rules>} */
export const preview = (form) => json("POST", "preview", { body: { form }, ...SLOW });

/** @type {(form: T.FilledForm) => Promise<T.Fairness>} */
export const fairness = (form) => json("POST", "fairness", { body: { form }, ...SLOW });

/** @type {(form: T.FilledForm) => Promise<T.Comparison>} */
export const compare = (form) => json("POST", "compare", { body: { form }, ...SLOW });

/**
 * Saves for the host, and proposes for anyone else.
 * @type {(form: T.FilledForm, base: string) => Promise<T.Saved>}
 */
export const save = (form, base) =>
  json("POST", "presets", { body: { form, base }, onlyOnce: true, ...SLOW, ...asHost() });

/** @type {(name: string) => Promise<T.History>} */
export const history = (name) => json("GET", `presets/${escaped(name)}`, SLOW);

/** @type {(name: string, number: number, base: string) => Promise<T.Saved>} */
export const restore = (name, number, base) =>
  json("POST", `presets/${escaped(name)}/restore`, { body: { number, base }, onlyOnce: true, ...asHost() });

/** @type {(name: string) => Promise<T.Done>} */
export const removePreset = (name) => json("DELETE", `presets/${escaped(name)}`, asHost());

/** @type {(id: number) => Promise<T.Review>} */
export const review = (id) => json("GET", `proposals/${id}/review`, SLOW);

/** @type {(id: number, base: string) => Promise<T.Saved>} */
export const approve = (id, base) =>
  json("POST", `proposals/${id}/approve`, { body: { base }, onlyOnce: true, ...SLOW, ...asHost() });

/** @type {(id: number, note: string) => Promise<T.Done>} */
export const sendBack = (id, note) =>
  json("POST", `proposals/${id}/send-back`, { body: { note }, onlyOnce: true, ...asHost() });

/** @type {(id: number, caller: Caller) => Promise<T.Done>} */
export const dropProposal = (id, caller) => json("DELETE", `proposals/${id}`, { caller });

/** @type {(id: number) => Promise<T.Done>} */
export const markDecisionRead = (id) => json("POST", `proposals/${id}/read`);

// Tables

/** @type {(rules: string, players: T.Place[]) => Promise<T.Table>} */
export const openTable = (rules, players) =>
  json("POST", "tables", { body: { rules, players }, onlyOnce: true, ...SLOW });

/** @type {(id: number, caller: Caller) => Promise<T.Table>} */
export const table = (id, caller) => json("GET", `tables/${id}`, { caller });

/** @type {(id: number) => Promise<T.Rules>} */
export const tableRules = (id) => json("GET", `tables/${id}/rules`, SLOW);

/** @type {(id: number, action: T.TableRequest, caller: Caller) => Promise<T.Table>} */
export const act = (id, action, caller) =>
  json("POST", `tables/${id}`, { body: action, caller, pace: ACTION_PACES[action.action] });

/** @type {(id: number, step: number, caller: Caller) => Promise<T.Table>} */
export const markSeen = (id, step, caller) => json("POST", `tables/${id}/seen`, { body: { step }, caller });

/** @type {(id: number, caller: Caller) => Promise<T.Hint>} */
export const hint = (id, caller) => json("POST", `tables/${id}/hint`, { caller, ...SLOW });

/** @type {(id: number, caller: Caller) => Promise<T.Done>} */
export const closeTable = (id, caller) => json("DELETE", `tables/${id}`, { caller });

// Results

/** @type {(rules: string, person: number) => Promise<T.Standings>} */
export const standings = (rules, person) =>
  json("GET", `standings?${query({ rules, head_to_head: person })}`, SLOW);

/**
 * The host can read them while they are hidden.
 * @type {(family: string, person: number | undefined) => Promise<T.Ratings>}
 */
export const ratings = (family, person) =>
  json("GET", `ratings?${query({ family, person })}`, { ...SLOW, ...asHost() });

/** @type {(filters: { rules: string, person: string, before?: number }) => Promise<T.Games>} */
export const games = (filters) => json("GET", `games?${query(filters)}`, SLOW);

/** @type {(id: number, at: number | undefined) => Promise<T.Replay>} */
export const replay = (id, at) => json("GET", `games/${id}?${query({ at })}`, SLOW);

/** @type {(id: number, isVoid: boolean) => Promise<T.Done>} */
export const setVoid = (id, isVoid) => json("POST", `games/${id}`, { body: { void: isVoid }, ...asHost() });

// Events

/** @type {() => Promise<T.TournamentList>} */
export const tournaments = () => json("GET", "tournaments");

/** @type {(plan: T.TournamentPlan) => Promise<T.Tournament>} */
export const createTournament = (plan) =>
  json("POST", "tournaments", { body: plan, onlyOnce: true, ...SLOW, ...asHost() });

/** @type {(id: number, all: boolean) => Promise<T.Tournament>} */
export const tournament = (id, all) => json("GET", `tournaments/${id}?${query({ all })}`, asHost());

/** @type {(id: number, action: T.TournamentAction, caller: Caller) => Promise<T.Tournament>} */
export function actInTournament(id, action, caller) {
  // Any other action is refused, or does no harm, the second time.
  const onlyOnce = action.action === "add" || action.action === "correct";
  return json("POST", `tournaments/${id}`, { body: action, caller, onlyOnce, ...SLOW });
}

/** @type {(id: number) => Promise<T.Done>} */
export const removeTournament = (id) => json("DELETE", `tournaments/${id}`, { ...SLOW, ...asHost() });

/** @type {(id: number, caller: Caller) => Promise<T.Progress>} */
export const progress = (id, caller) => json("GET", `tournaments/${id}/progress`, { caller });

// Study and puzzles

/** @type {(body?: unknown) => Options} */
const studying = (body) => ({ body, caller: studyingAccount(), ...SLOW });

/** @type {(subject: T.Subject, moves: string[]) => Promise<T.ShownPosition>} */
export const position = (subject, moves) => json("POST", "study/position", studying({ ...subject, moves }));

/** @type {(subject: T.Subject, moves: string[]) => Promise<T.Values>} */
export const values = (subject, moves) => json("POST", "study/values", studying({ ...subject, moves }));

/** @type {(subject: T.Subject, moves: string[]) => Promise<T.GameReview>} */
export const reviewGame = (subject, moves) => json("POST", "study/review", studying({ ...subject, moves }));

/** @type {(paste: T.Paste) => Promise<T.Pasted>} */
export const paste = (paste) => json("POST", "study/paste", studying(paste));

/** @type {(order: T.PuzzleOrder) => Promise<T.Puzzles>} */
export const puzzles = (order) => json("POST", "puzzles", studying(order));

/** @type {(tried: T.PuzzleTry) => Promise<T.PuzzleReply>} */
export const tryPuzzle = (tried) => json("POST", "puzzles/attempt", studying(tried));

/** @type {(subject: T.Subject, puzzles: T.Puzzle[]) => Promise<string>} */
export const worksheet = (subject, puzzles) =>
  request("POST", "puzzles/sheet", studying({ ...subject, puzzles }), (response) => response.text());

/** @type {() => Promise<T.DailyPuzzle>} */
export const dailyPuzzle = () => json("GET", "puzzles/today", studying());

/**
 * Saves a reply as a file. A plain link could not carry the secret.
 * @param {string} path
 * @param {string} name
 */
export async function download(path, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await request("GET", path, SLOW, (response) => response.blob()));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

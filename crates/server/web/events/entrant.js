// One entrant's record, and what the host can do about them.

import { hostAccount } from "../app/accounts.js";
import { button, dataTable, named, note, row } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { confirmWithdrawal } from "./entering.js";
import { knownPairings, standingOf } from "./state.js";
import { inHalves, SCORES, shortResult } from "./words.js";

/** @import { Pairing, Tournament, TournamentStanding } from "../server/types.js" */
/** @import { EventState } from "./state.js" */

/**
 * A name that opens its record. The computer, and someone who was erased, have none.
 * @param {EventState} state
 * @param {TournamentStanding} standing
 */
export function drawEntrantName(state, { name, person }) {
  if (person === null) return named(name);
  const open = () => {
    void state.includeEveryRound();
    openDialog({
      title: name,
      content: () => state.tournament && drawRecord(state, state.tournament, person),
    });
  };
  return button(named(name), open, { class: "entrant" });
}

/**
 * @param {EventState} state
 * @param {Tournament} tournament
 * @param {number} person
 */
function drawRecord(state, tournament, person) {
  const standing = standingOf(tournament, person);
  if (!standing) return note("They are no longer in this event.");
  const { rank, seed, points, won, drawn, lost } = standing;
  const pairings = knownPairings(tournament).filter(({ people }) => people.includes(person));
  const rows = pairings.map((pairing) => ({ key: pairing.id, cells: fromTheirSide(pairing, person) }));
  const tieBreaks = tournament.tie_breaks.map(
    ({ name }, index) => `${name}: ${inHalves(standing.tie_breaks[index] ?? 0)}`,
  );
  const record = [
    h("p", {}, h("strong", {}, `Rank ${rank} · Points: ${inHalves(points)}`)),
    h("p", {}, `Won ${won}, drawn ${drawn}, lost ${lost}.`),
    note([`Seed: ${seed}`, ...tieBreaks].join(" · ")),
    rows.length > 0 && dataTable(["Against", "Round", "Score"], rows),
  ];
  return [
    tournament.status === "planned" ? h("p", {}, `Seed ${seed}.`) : record,
    hostAccount() && tournament.status !== "finished" && row(drawRemoval(state, tournament, standing)),
  ];
}

/**
 * @param {Pairing} pairing
 * @param {number} person
 */
function fromTheirSide(pairing, person) {
  const { players, people, round, result, forfeit } = pairing;
  const own = people.indexOf(person);
  const score = result === null ? "Playing" : (SCORES[result].at(own) ?? shortResult(pairing));
  const reason = forfeit ? ", forfeit" : result === "unfinished" ? ", unfinished" : "";
  return [named(players.length > 1 ? players[1 - own] : "Nobody"), round, score + reason];
}

/**
 * @param {EventState} state
 * @param {Tournament} tournament
 * @param {TournamentStanding} standing
 */
function drawRemoval(state, tournament, standing) {
  const { person, name } = standing;
  if (person === null || standing.state === "out") return null;
  if (standing.state === "withdrawn") {
    return button("Bring back", () => state.act({ action: "add", people: [person], names: [] }));
  }
  return button("Withdraw", () =>
    confirmWithdrawal(state, tournament, { id: person, label: name }, hostAccount()),
  );
}

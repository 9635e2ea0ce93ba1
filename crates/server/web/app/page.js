// What a page is. It holds its own state, and describes itself from that and the group.

/** @import { Group, Table } from "../server/types.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Route } from "./address.js" */

/**
 * @typedef {object} Page
 * @property {() => string} title
 * @property {(group: Group) => Child} draw
 * @property {() => void} [refresh] the group, or its results, may have changed
 * @property {() => boolean} [isUrgent] its title says that someone here must act
 * @property {() => void} [afterDraw]
 * @property {() => void} [leave]
 * @property {() => boolean} [isFullScreen] it has no menu, and does not scroll
 * @property {boolean} [isKept] going back finds it as it was
 * @property {boolean} [isQuiet] it shows no list of tables or of results, so it is not refreshed for them
 * @property {() => boolean} [canBeLeftForGame] nothing is lost if an event takes its player to their next game
 * @property {TableListener} [table]
 * @property {{ id: number, refresh: () => void }} [tournament] an event to follow
 */

/**
 * @typedef {object} TableListener
 * @property {number} id
 * @property {(table: Table) => void} receive
 * @property {() => void} disconnect
 * @property {() => void} close
 */

/** @typedef {(route: Route, group: Group) => Page} PageMaker */

export {};

// The three routes that the projector's key opens.
//
// They do not go through server/request.js, which reads and changes the accounts that this device holds.

import { Refusal } from "../server/refusal.js";

/** @import { Projection, RefusalBody, Table } from "../server/types.js" */

const PATIENCE_MS = 5000;

/** The key is all of the link's fragment, which browsers do not send. */
export const KEY = /^#([\w-]+)$/.exec(location.hash)?.[1];

/** @type {() => Promise<Projection>} */
export const projection = () => get("projector", (response) => response.json());

/** @type {() => Promise<string>} */
export const qrCode = () => get("projector/qr.svg", (response) => response.text());

/** @type {(id: number) => Promise<Table>} */
export const table = (id) => get(`projector/tables/${id}`, (response) => response.json());

/**
 * @template Reply
 * @param {string} path under `api/`
 * @param {(response: Response) => Promise<Reply>} read
 */
async function get(path, read) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  const headers = { Authorization: `Bearer ${KEY}` };
  try {
    const response = await fetch(`api/${path}`, { headers, signal: patience.signal, cache: "no-store" });
    if (response.ok) return await read(response);
    throw new Refusal(await /** @type {Promise<RefusalBody>} */ (response.json()));
  } catch (error) {
    // Anything else is a lost connection, or a proxy's own page of errors.
    throw error instanceof Refusal ? error : Refusal.unreachable();
  } finally {
    clearTimeout(timer);
  }
}

// Keeps asking the server for everything that the projector shows.

import { refusalOnly } from "../server/refusal.js";
import { redraw } from "../ui/screen.js";
import { FeaturedGames } from "./featured.js";
import * as routes from "./routes.js";

/** @import { Projection, Tournament } from "../server/types.js" */

const POLL_MS = 1000;
/** One lost request is not worth a warning to the whole room. */
const FAILURES_BEFORE_WARNING = 2;

export class Feed {
  /** @type {Projection | undefined} */
  projection;
  /** When the projection arrived, by `performance.now`. */
  receivedAt = 0;
  /** The link has been replaced, or its event removed. */
  isRevoked = false;
  featured = new FeaturedGames();
  #qrCode = { link: "", image: "" };
  #failures = 0;
  #boardsWanted;

  /** @param {(tournament: Tournament) => number} boardsWanted how many live boards there is room for */
  constructor(boardsWanted) {
    this.#boardsWanted = boardsWanted;
    void this.#poll();
  }

  get isOutOfTouch() {
    return this.#failures >= FAILURES_BEFORE_WARNING;
  }

  /** The address of a picture of the present join link, once that has arrived. */
  get qrCodeImage() {
    return this.#qrCode.link === this.projection?.join?.link ? this.#qrCode.image : "";
  }

  async #poll() {
    try {
      await this.#fetchAll();
      this.#failures = 0;
    } catch (error) {
      this.isRevoked = refusalOnly(error).code === "unknown-secret";
      this.#failures++;
    }
    redraw();
    if (!this.isRevoked) setTimeout(() => void this.#poll(), POLL_MS);
  }

  async #fetchAll() {
    const projection = await routes.projection();
    this.projection = projection;
    this.receivedAt = performance.now();
    const { tournament, join } = projection;
    await this.featured.follow(tournament.pairings, this.#boardsWanted(tournament));
    if (join && tournament.status === "planned" && !this.qrCodeImage) {
      const image = `data:image/svg+xml,${encodeURIComponent(await routes.qrCode())}`;
      this.#qrCode = { link: join.link, image };
    }
  }
}

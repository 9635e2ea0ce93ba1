// Records all that a page is sent and all that it shows, for the tests of what must be kept from it.

/** Runs in the page. It keeps the text of each reply, and of each stream as far as it has come. */
function recordReplies() {
  const realFetch = window.fetch;
  window.replies = [];
  window.fetch = async (path, options) => {
    const response = await realFetch(path, options);
    const reply = { path, text: "" };
    window.replies.push(reply);
    const record = new WritableStream({ write: (text) => void (reply.text += text) });
    // The page breaks streams off as it goes from one to the next.
    const ignoreBreak = () => {};
    response.clone().body.pipeThrough(new TextDecoderStream()).pipeTo(record).catch(ignoreBreak);
    return response;
  };
}

/** Runs in the page. It notes each mark that is ever on a board, even for less than a frame. */
function recordMarks() {
  window.marksShown = new Set();
  const look = () => {
    for (const cell of document.querySelectorAll(".cell:not(.vacant)"))
      window.marksShown.add(cell.dataset.cell);
  };
  new MutationObserver(look).observe(document, { subtree: true, childList: true, attributes: true });
}

/** It reloads the page, and holds for any later reload too. */
export async function spyOn(page) {
  await page.addInitScript(recordReplies);
  await page.addInitScript(recordMarks);
  await page.reload();
}

/** The data of every reply and stream event since the page was loaded, each with the path that it came by. */
export async function everythingReceived(page) {
  const replies = await page.evaluate(() => window.replies);
  return replies.flatMap(({ path, text }) => {
    if (!path.startsWith("api/live")) return /^\{.*\}$/s.test(text) ? [{ path, data: JSON.parse(text) }] : [];
    return [...text.matchAll(/^data: (.*)\n\n/gm)].map(([, data]) => ({ path, data: JSON.parse(data) }));
  });
}

/** The cells that have had a mark on the screen since this was last asked. */
export function takeMarksShown(page) {
  return page.evaluate(() => {
    const names = [...window.marksShown].sort();
    window.marksShown.clear();
    return names;
  });
}

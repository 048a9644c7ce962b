// The first time that something happens to a player of this device, one line says why.
//
// Each of the latest moves names its tips in `data-tips`, and their texts came with the page. A tip
// is remembered once it has been read, so one that was missed comes back the next time. It is never
// shown late, beside a move that it does not explain.

import { toast } from "./news.js";
import { readingTime } from "./pace.js";
import { stored } from "./storage.js";
import { coverTappedSpot } from "./taps.js";
import { offerWords } from "./words.js";

const OFF = "tablee-tips-off";
const READ = `tablee-tips-read:${document.documentElement.dataset.game}`;
/** Enough for a class's tablet, which many pupils use. */
const MOST_REMEMBERED = 3000;

const byId = (id) => document.getElementById(id);

/** Returns a function to call whenever the page has changed. */
export function explainer(live) {
  let off = Boolean(stored(() => localStorage.getItem(OFF)));
  let read = stored(() => JSON.parse(localStorage.getItem(READ))) ?? [];
  let shown = null;
  /** The move that has had its line. Its other tips are dropped once the game has moved on. */
  let explained = null;
  // Measured as the page scrolls: to do it after each push would lay the page out twice.
  let scrolledAway = false;
  addEventListener("scroll", () => scrolledAway = byId("tip")?.getBoundingClientRect().bottom < 0);

  /** The latest move that has tips for this device's players, and those that are unread. */
  function latest() {
    const learners = [...live.querySelectorAll("[data-learner]")];
    for (const move of live.querySelectorAll("[data-tips]")) {
      const tips = move.dataset.tips.split(" ").map((cue) => {
        const [name, ...seats] = cue.split(":");
        const concerned = learners.filter(({ value }) => !seats.length || seats.includes(value));
        return { name, marks: concerned.map(({ dataset }) => `${name}:${dataset.learner}`) };
      }).filter(({ marks }) => marks.length);
      const due = tips.filter(({ marks }) => marks.some((mark) => !read.includes(mark)));
      if (tips.length) return { id: move.id, isLast: !move.previousElementSibling, due };
    }
    return { due: [] };
  }

  function show(tip) {
    shown = tip && { ...tip, since: performance.now() };
    const line = byId("tip");
    line.hidden = !tip;
    if (!tip) return;
    const text = byId("tip-texts").content.querySelector(`[data-tip="${tip.name}"]`);
    line.querySelector("p").replaceChildren(text.cloneNode(true));
    offerWords(line);
  }

  function markRead() {
    const marks = latest().due.filter(({ name }) => name === shown.name).flatMap((tip) =>
      tip.marks
    );
    read = [...new Set([...read, ...shown.marks, ...marks])].slice(-MOST_REMEMBERED);
    stored(() => localStorage.setItem(READ, JSON.stringify(read)));
    shown = null;
  }

  /** No timer takes a line away: the controls below it only move when the page changes anyway. */
  function explain() {
    if (!byId("tip")) return;
    byId("tips-switch").setAttribute("aria-checked", !off);
    if (shown && !off && !byId("tip").hidden) {
      if (document.hidden || scrolledAway) {
        shown.since = performance.now();
      } else if (performance.now() - shown.since > readingTime(byId("tip").querySelector("p"))) {
        markRead();
      }
    }
    const { id, isLast, due } = latest();
    const timely = isLast || id !== explained;
    explained = id;
    if (off || !due.some(({ name }) => name === shown?.name) || byId("tip").hidden) {
      show(!off && timely ? due[0] : null);
    }
  }

  function turn(on) {
    off = !on;
    stored(() => on ? localStorage.removeItem(OFF) : localStorage.setItem(OFF, "yes"));
  }

  live.addEventListener("click", ({ target }) => {
    const button = target.closest("#tip-read, #tips-off, #tips-switch");
    if (!button) return;
    if (button.id === "tip-read") markRead();
    else turn(off);
    if (button.id === "tips-off") toast(button.dataset.done, "note");
    if (button.id !== "tips-switch") coverTappedSpot();
    explained = null;
    explain();
  });

  explain();
  return explain;
}

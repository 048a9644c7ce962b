// A tap does what its label said when the finger went down, and does it once.

/** The second half of a double tap comes sooner than this; a second intention, later. */
export const DOUBLE_TAP_MS = 400;
/** On a touch screen the click comes a little after the finger has lifted. */
const CLICK_MS = 300;
const LONGEST_PRESS_MS = 3000;
const COVERS = ".tapped body::after, .tapped .sheet > div::after";

let press = null;
let lastClick = null;
let cover = null;
let uncovering = null;

function endPressIn(delay) {
  if (press) setTimeout(press.end, delay);
}

addEventListener("pointerdown", ({ target }) => {
  // What a held button shows comes by a push, which therefore must not wait.
  if (!target.closest("button:not([data-hold]), label, summary, a")) return;
  press = {};
  press.ended = new Promise((resolve) => press.end = resolve);
  endPressIn(LONGEST_PRESS_MS);
  // On a touch screen `:active` comes late, and not at all for a quick tap.
  const button = target.closest("button");
  button?.setAttribute("data-touched", "");
  press.ended.then(() => button?.removeAttribute("data-touched"));
}, true);
addEventListener("pointerup", () => endPressIn(CLICK_MS), true);
addEventListener("pointercancel", () => endPressIn(0), true);
addEventListener("click", (click) => {
  lastClick = click;
  endPressIn(0);
}, true);

/** Resolves once no finger is on a control. Whatever updates the page waits for this. */
export async function fingerLifted() {
  await press?.ended;
}

/**
 * Covers the spot of the click at hand for a moment, so that the second half of a double tap
 * reaches nothing, whatever has come under it meanwhile.
 */
export function coverTappedSpot() {
  // A click from the keyboard has no spot, and one that is over has no part in this.
  if (!lastClick?.detail || performance.now() - lastClick.timeStamp > DOUBLE_TAP_MS) return;
  // A variable on the root would have the whole page styled again, just when it must be quick.
  const [sheet] = document.styleSheets;
  cover ??= sheet.cssRules[sheet.insertRule(`${COVERS} {}`, sheet.cssRules.length)].style;
  cover.left = `${lastClick.clientX}px`;
  cover.top = `${lastClick.clientY}px`;
  const { classList } = document.documentElement;
  classList.add("tapped");
  clearTimeout(uncovering);
  uncovering = setTimeout(() => classList.remove("tapped"), DOUBLE_TAP_MS);
}

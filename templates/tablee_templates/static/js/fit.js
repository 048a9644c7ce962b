// Nobody scrolls a TV, and names and cards come in any length. So what an element with `data-fit`
// holds is made smaller until it fits, and one with `data-trim` drops the last items of its list.
// One with `data-measure` is told its own `--width` and `--height`, which a TV's CSS cannot ask for.

const STEP = 0.94;
const SMALLEST = 0.45;

export function keepFitted() {
  const changes = new MutationObserver(refit);
  function refit() {
    for (const item of document.querySelectorAll("[data-trim] li")) item.hidden = false;
    for (const frame of document.querySelectorAll("[data-fit]")) shrink(frame);
    for (const frame of document.querySelectorAll("[data-measure]")) measure(frame);
    for (const frame of document.querySelectorAll("[data-trim]")) trim(frame);
    changes.takeRecords();
  }
  const all = { subtree: true, childList: true, characterData: true, attributes: true };
  changes.observe(document.body, all);
  addEventListener("resize", refit);
  document.fonts.addEventListener("loadingdone", refit);
  // What has just arrived is measured where it stands, and it may still be on its way.
  addEventListener("animationend", refit);
  refit();
}

function overflows(frame) {
  return frame.scrollHeight > frame.clientHeight + 1 || frame.scrollWidth > frame.clientWidth + 1;
}

function shrink(frame) {
  for (let scale = 1; scale >= SMALLEST; scale *= STEP) {
    frame.style.setProperty("--fit", scale);
    if (!overflows(frame)) return;
  }
}

function measure(frame) {
  frame.style.setProperty("--width", `${frame.clientWidth}px`);
  frame.style.setProperty("--height", `${frame.clientHeight}px`);
}

function trim(frame) {
  for (const item of [...frame.querySelectorAll("li")].reverse()) {
    if (!overflows(frame)) return;
    item.hidden = true;
  }
}

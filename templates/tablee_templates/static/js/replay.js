// Steps through a replay without leaving the page. The links work without this too.

import { morphChildren } from "./morph.js";

const KEYS = { ArrowLeft: "previous", ArrowRight: "next", Home: "first", End: "last" };

export function listenForSteps(replay) {
  let latest = null;

  async function goTo(url) {
    latest = url;
    const response = await fetch(url);
    const html = await response.text();
    if (latest !== url || !response.ok) return;
    const page = new DOMParser().parseFromString(html, "text/html");
    morphChildren(replay, page.getElementById(replay.id));
    history.replaceState(null, "", url);
  }

  replay.addEventListener("click", (event) => {
    const step = event.target.closest("[data-step][href]");
    if (!step) return;
    event.preventDefault();
    // A focused slider would keep its own position.
    document.getElementById("moment").blur();
    goTo(step.href);
  });
  replay.addEventListener("input", ({ target }) => goTo(`?at=${target.value}`));
  document.addEventListener("keydown", (event) => {
    if (!(event.key in KEYS) || event.altKey || event.metaKey) return;
    event.preventDefault();
    document.getElementById(`step-${KEYS[event.key]}`).click();
  });
}

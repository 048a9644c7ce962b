// WAMA's pages: entering a tree or a count, and placing a card despite a warning.

import { FormDraft, hasDraft } from "/static/js/draft.js";
import { TreePhoto } from "./photo.js";
import { listenForPoints } from "./points.js";
import { TreeEntry } from "./tree.js";

listenForPoints();
customElements.define("form-draft", FormDraft);
customElements.define("tree-entry", TreeEntry);
customElements.define("tree-photo", TreePhoto);

// The next player's form unfolds by itself, and one that is begun stays unfolded until it is sent.
new MutationObserver((changes) => {
  for (const { target } of changes) {
    target.open = target.hasAttribute("data-next") || hasDraft(target.querySelector("form"));
  }
}).observe(document.body, { subtree: true, attributeFilter: ["data-next"] });

document.addEventListener("reset", ({ target }) => {
  target.closest("details[data-folds]:not([data-next])")?.removeAttribute("open");
});

// The button under a warning sends the last number tapped again, this time for sure.
document.addEventListener("submit", ({ target, submitter }) => {
  const anyway = target.querySelector(".anyway");
  if (!anyway) return;
  anyway.dataset.send = JSON.stringify({ ...JSON.parse(submitter.dataset.send), sure: true });
});

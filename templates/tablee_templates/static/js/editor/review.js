// Before saving: what was understood, what is wrong, and how simulated games went. Then saving.

import { check, located } from "./checking.js";
import { discard, draft, keep } from "./draft.js";
import { goTo } from "./grid.js";
import { byId, say, setup } from "./page.js";
import { inTheDraft, leading, list } from "./remarks.js";
import { ask, askAboutDraft, whileBusy } from "./server.js";

const sheet = byId("review");
const saving = byId("saving");
const name = saving.elements.name;
const trouble = byId("save-trouble");
/** An answer to an earlier review must not show in a later one. */
let reviews = 0;

function go(problem) {
  sheet.close();
  goTo(problem);
}

function showProblems(problems, words) {
  list(byId("problems"), problems.map((one) => leading(words(one), one, go)));
  byId("mend").onclick = () => go(problems.find(({ table }) => table) ?? {});
  sheet.dataset.state = problems.length ? "faulty" : "sound";
}

/** Such an edition is saved only by the button that says it is for screens alone. */
function showMisprints(misprints) {
  list(byId("misprints"), misprints.map((one) => leading(inTheDraft(one), one, go)));
  byId("mend").onclick = () => go(misprints.find(({ table }) => table) ?? {});
  if (misprints.length) sheet.dataset.state = "unprintable";
}

/** A file's problems are told by the file's own sheets, rows and columns. */
export async function review(problemsOfFile = []) {
  const mine = ++reviews;
  const counts = setup.tables.map(({ key, label }) =>
    say("holds", { table: label, count: draft.grids[key].length })
  );
  byId("counts").textContent = counts.map((one) => one.replaceAll(" ", "\u00a0")).join(" · ");
  list(byId("understood"), draft.read);
  list(byId("problems"), []);
  list(byId("misprints"), []);
  byId("trial").textContent = trouble.textContent = "";
  byId("conflict").hidden = true;
  sheet.dataset.state = "checking";
  name.value = draft.name;
  if (!sheet.open) sheet.showModal();
  if (problemsOfFile.length) return showProblems(problemsOfFile, ({ text }) => text);

  const checked = await check();
  if (mine !== reviews) return;
  if (checked.error) {
    sheet.dataset.state = "unchecked";
    return void (trouble.textContent = checked.message);
  }
  list(byId("understood"), [...new Set([...draft.read, ...checked.notes])]);
  showProblems(checked.problems, inTheDraft);
  if (checked.problems.length) return;
  showMisprints(located(checked.misprints, draft.grids));
  if (!setup.trial) return;
  const trial = await askAboutDraft("trial", { tables: draft.grids });
  if (mine === reviews) byId("trial").textContent = trial.message;
}

/** `how` settles a conflict: `anew` saves a separate edition, `over` replaces the other version. */
async function save(how) {
  const tables = draft.grids;
  const content = { name: draft.name, tables, screen_only: sheet.dataset.state === "unprintable" };
  const revision = how === "over" ? null : draft.revision;
  const answer = setup.id && how !== "anew"
    ? await ask("PUT", `editions/${setup.id}`, { ...content, revision })
    : await ask("POST", "editions", { ...content, game: setup.game });
  if (!answer.error) {
    discard();
    return location.assign(`/editions?saved=${answer.id}#${setup.game}`);
  }
  trouble.textContent = answer.message;
  if (answer.error === "edition_unprintable") showMisprints(located(answer.problems, tables));
  else if (answer.problems) showProblems(located(answer.problems, tables), inTheDraft);
  if (["edition_changed", "unknown_edition"].includes(answer.error)) {
    byId("conflict").hidden = false;
    byId("save-over").hidden = answer.error !== "edition_changed";
  }
}

name.oninput = () => {
  draft.name = name.value;
  keep();
};
saving.onsubmit = (event) => {
  event.preventDefault();
  // Enter in the name's field presses the usual button, even while it is hidden.
  if (event.submitter?.offsetParent === null) return;
  whileBusy(sheet, () => save(event.submitter?.value));
};
byId("check").onclick = () => review();

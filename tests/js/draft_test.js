import { deepStrictEqual as equal } from "node:assert";
import { aMoment, enter, find, load, page, show, switchStorageOff, test } from "./page.js";

const { FormDraft, hasDraft } = await load("draft");
page.customElements.define("form-draft", FormDraft);

/** As the server sends it, with nothing entered. */
function open({ record = "first", table = "one" } = {}) {
  page.history.replaceState(null, "", `/t/${table}`);
  const details = document.createElement("details");
  details.innerHTML = `<form id="tree"><form-draft id="${record}">
    <input id="card"><input id="secret" type="checkbox"><input type="file"></form-draft></form>`;
  show("");
  document.body.append(details);
}

async function fillIn(where) {
  open(where);
  enter("#card", { value: "42" });
  enter("#secret", { checked: true });
  await aMoment();
}

const shown = () => [find("#card").value, find("#secret").checked, find("details").open];
const [FILLED, EMPTY] = [["42", true, true], ["", false, false]];

test("what was entered comes back unfolded after a reload, and the page is told", async () => {
  await fillIn();
  let told = 0;
  document.addEventListener("input", () => told += 1, { once: true });
  open();
  equal([shown(), hasDraft(find("form")), told], [FILLED, true, 1]);
  await aMoment();
});

test("a draft holds what other listeners filled in after the entry", async () => {
  open();
  document.addEventListener("input", () => find("#secret").checked = true, { once: true });
  enter("#card", { value: "42" });
  await aMoment();
  open();
  equal(shown(), FILLED);
  await aMoment();
});

test("a draft is never laid over a later record", async () => {
  await fillIn();
  open({ record: "second" });
  equal(shown(), EMPTY);
});

test("a draft goes when its form is reset, as it is once sent", async () => {
  await fillIn();
  find("form").reset();
  open();
  equal([shown(), hasDraft(find("form"))], [EMPTY, false]);
});

test("a draft belongs to its table, and only the latest table's are kept", async () => {
  await fillIn();
  open({ table: "two" });
  equal(shown(), EMPTY);
  await fillIn({ table: "two" });
  open();
  equal(shown(), EMPTY);
});

test("with storage damaged or switched off, the form still takes entries", async () => {
  for (const spoil of [() => localStorage.setItem("tablee-drafts", "{"), switchStorageOff]) {
    spoil();
    await fillIn();
    equal(shown(), ["42", true, false]);
  }
  equal(hasDraft(find("form")), false);
});

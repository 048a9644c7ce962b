// The control that edits a cell, by its column's kind.

import { setCell } from "./draft.js";
import { button, make, picture, say } from "./page.js";
import { choosePicture } from "./pictures.js";

export function control(column, row) {
  const set = (value) => setCell(row, column.key, value);
  const element = (KINDS[column.kind] ?? words)(row[column.key] ?? "", set, column);
  element.name = column.key;
  element.ariaLabel = column.label;
  return element.localName === "textarea" ? growing(element) : element;
}

function growing(textarea) {
  const copy = () => box.dataset.text = textarea.value;
  const box = make("div", { className: "growing", oninput: copy }, textarea);
  copy();
  return box;
}

function words(value, set) {
  return make("textarea", { value, rows: 1, dir: "auto", oninput: (e) => set(e.target.value) });
}

function line(value, set) {
  return make("input", { value, autocomplete: "off", oninput: (e) => set(e.target.value) });
}

function number(value, set) {
  return Object.assign(line(value, set), { inputMode: "numeric" });
}

function square(value, set) {
  const input = line(value, set);
  input.setAttribute("list", "square-names");
  return input;
}

/** What a file said stays on show, even if it is none of the choices. */
function choice(value, set, { options }) {
  const labels = new Map([["", ""], [value, value], ...options.map((o) => [o.key, o.label])]);
  const select = make("select", { oninput: (e) => set(e.target.value) });
  for (const [key, label] of labels) select.add(new Option(label, key, false, key === value));
  return select;
}

function illustration(value, set) {
  const face = (code) => picture(code) ?? (code || say("add_picture"));
  const element = button({ className: "quiet" }, face(value));
  element.onclick = () =>
    choosePicture((code) => {
      set(code);
      element.replaceChildren(face(code));
      element.dispatchEvent(new Event("input", { bubbles: true }));
    });
  return element;
}

const KINDS = { number, square, choice, flag: choice, picture: illustration };

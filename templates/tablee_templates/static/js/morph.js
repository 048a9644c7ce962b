// Brings a part of the page up to date in place, so that focus and scroll survive. Elements are
// matched by id, or else by position.
//
// An open sheet, and a form that has been touched, are the user's: they stay as they are until
// they are closed or sent. One marked `data-live` follows the table, and keeps what was entered.
//
// It is not a library because those rules are most of it, and its matching is stricter: an element
// that stays is never moved, and a button is never reused for another command.

import { noteEntries } from "./fields.js";

/** These are the page's business, not the server's. */
const READERS_OWN = new Set(["open", "data-sending", "data-touched", "data-pressed"]);

const touched = new WeakSet();
/** For each element that was left as it is, what it should become. */
const postponed = new WeakMap();

addEventListener("input", ({ target }) => {
  if (target.form?.dataset.send) touched.add(target.form);
}, true);
addEventListener("reset", ({ target }) => {
  touched.delete(target);
  release(target);
}, true);
addEventListener("close", ({ target }) => release(target), true);

/** Brings an element up to date with what it missed, if it is no longer in use. */
export function release(element) {
  if (postponed.has(element)) morph(element, postponed.get(element));
}

/** The same for one that is still in use. What was entered in it stays. */
export function refresh(element) {
  if (postponed.has(element)) updateKeepingEntries(element, postponed.get(element));
}

/** The forms in which something has been entered and not sent. */
export function formsInUse() {
  return [...document.forms].filter(isInUse);
}

export function morphChildren(current, wanted) {
  const wantedIds = new Set([...wanted.children].map((child) => child.id));
  for (const child of [...current.children]) {
    if (child.id && !wantedIds.has(child.id)) child.remove();
  }
  let cursor = current.firstChild;
  for (const node of [...wanted.childNodes]) {
    const twin = findTwin(node, cursor);
    if (!twin) {
      current.insertBefore(node, cursor);
      continue;
    }
    // Moving an element would close it or take its focus, so the others move instead.
    while (cursor !== twin) {
      const passed = cursor;
      cursor = cursor.nextSibling;
      if (passed.id) current.append(passed);
      else passed.remove();
    }
    cursor = twin.nextSibling;
    morph(twin, node);
  }
  while (cursor) {
    const extra = cursor;
    cursor = cursor.nextSibling;
    extra.remove();
  }
}

function findTwin(node, cursor) {
  const isTwin = (other) =>
    other.nodeName === node.nodeName && other.id === node.id && purpose(other) === purpose(node);
  if (!node.id) return cursor && isTwin(cursor) ? cursor : null;
  while (cursor && !isTwin(cursor)) cursor = cursor.nextSibling;
  return cursor;
}

/** A button under a finger must not turn from "build" into "sell". */
function purpose(node) {
  return JSON.parse(node.dataset?.send ?? "{}").type;
}

function morph(current, wanted) {
  if (current.nodeType !== Node.ELEMENT_NODE) {
    if (current.nodeValue !== wanted.nodeValue) current.nodeValue = wanted.nodeValue;
    return;
  }
  if (current.hasAttribute("data-keep") && wanted.hasAttribute("data-keep")) return;
  // Most of a page is unchanged. A form in use must still drop an update that it was owed.
  if (current.isEqualNode(wanted) && !formsInUse().some((form) => current.contains(form))) {
    postponed.delete(current);
    return;
  }
  if (!isInUse(current)) update(current, wanted);
  else if (current.hasAttribute("data-live")) updateKeepingEntries(current, wanted);
  else postponed.set(current, wanted);
}

function isInUse(element) {
  if (element.nodeName === "DIALOG") return element.open;
  return touched.has(element) && !element.closest("dialog:not([open])");
}

function updateKeepingEntries(current, wanted) {
  const putBack = noteEntries(current);
  update(current, wanted);
  putBack();
}

function update(current, wanted) {
  postponed.delete(current);
  const newValue = current.getAttribute("value") !== wanted.getAttribute("value");
  for (const { name } of [...current.attributes]) {
    if (!wanted.hasAttribute(name) && !READERS_OWN.has(name)) current.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (current.getAttribute(name) !== value && !READERS_OWN.has(name)) {
      current.setAttribute(name, value);
    }
  }
  if (newValue && current.nodeName === "INPUT" && current !== document.activeElement) {
    current.value = wanted.value;
    current.setCustomValidity("");
  }
  morphChildren(current, wanted);
}

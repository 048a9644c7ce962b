// A page for the scripts under test, which `load` brings in once it is there.

import { Window } from "happy-dom";

const SCRIPTS = "../../templates/tablee_templates/static/js/";

export const page = new Window({ url: "http://salon.test/t/one" });

/** Like a browser's, it lists what it holds as its own keys. */
class Storage {
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, value) {
    this[key] = String(value);
  }
  removeItem(key) {
    delete this[key];
  }
}

function provide(name, value) {
  Object.defineProperty(globalThis, name, { value, configurable: true });
}

for (const name of ["document", "location", "Node", "HTMLElement", "Event"]) {
  provide(name, page[name]);
}
provide("addEventListener", page.addEventListener.bind(page));
document.documentElement.lang = "en";

export const load = (name) => import(`${SCRIPTS}${name}.js`);
export const find = (selector) => document.querySelector(selector);
/** Resolves once the scripts have done what they put off for a moment. */
export const aMoment = () => new Promise((resolve) => setTimeout(resolve));

/** A test that starts with nothing stored. */
export function test(name, run) {
  Deno.test(name, () => {
    provide("localStorage", new Storage());
    return run();
  });
}

export function switchStorageOff() {
  Object.defineProperty(globalThis, "localStorage", {
    configurable: true,
    get() {
      throw new DOMException("Access is denied", "SecurityError");
    },
  });
}

export function show(html) {
  document.body.innerHTML = html;
}

/** Gives a control a `value`, or makes it `checked`, as a user would. */
export function enter(selector, state) {
  Object.assign(find(selector), state).dispatchEvent(new Event("input", { bubbles: true }));
}

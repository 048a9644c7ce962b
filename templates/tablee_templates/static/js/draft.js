// `<form-draft>` keeps what is entered in it across a reload, until its form is sent. Its id names
// what was recorded when the entry began, so a draft is never laid over a later record.

import { stored } from "./storage.js";

const KEY = "tablee-drafts";

export class FormDraft extends HTMLElement {
  connectedCallback() {
    this.addEventListener("input", this);
    const draft = drafts()[this.#form.id];
    if (draft?.id !== this.id) return;
    for (const [index, input] of this.#inputs.entries()) Object.assign(input, draft.inputs[index]);
    this.closest("details").open = true;
    [...this.#inputs].pop().dispatchEvent(new Event("input", { bubbles: true }));
  }

  handleEvent() {
    // Other listeners may yet fill in what follows from this entry.
    setTimeout(() => {
      const inputs = this.#inputs.map(({ value, checked }) => ({ value, checked }));
      if (this.isConnected) keep(this.#form, { id: this.id, inputs });
    });
  }

  get #form() {
    return this.closest("form");
  }

  get #inputs() {
    return [...this.querySelectorAll("input:not([type=file])")];
  }
}

export function hasDraft(form) {
  return form.id in drafts();
}

addEventListener("reset", ({ target }) => hasDraft(target) && keep(target, undefined));

/** By form. Only those of one table are kept. */
function drafts() {
  return stored(() => JSON.parse(localStorage.getItem(KEY))[location.pathname]) ?? {};
}

function keep(form, draft) {
  const kept = { [location.pathname]: { ...drafts(), [form.id]: draft } };
  stored(() => localStorage.setItem(KEY, JSON.stringify(kept)));
}

// Sends the photo of a tree, and hands what was read to the form around it as `wama:photo`.

import { failureOf, request } from "/static/js/request.js";

export class TreePhoto extends HTMLElement {
  connectedCallback() {
    for (const type of ["click", "change"]) this.addEventListener(type, this);
  }

  handleEvent({ type, target }) {
    const source = target.closest("button")?.value;
    if (type === "click" && source) this.querySelector(`input.${source}`).click();
    if (type === "change" && target.files.length) {
      this.#read(target.files[0]);
      // Or choosing the same file again would not be a change.
      target.value = "";
    }
  }

  async #read(photo) {
    const { table } = document.getElementById("live").dataset;
    this.#show(this.dataset.working, "", true);
    const url = `/api/v1/tables/${table}/photo?seat=${this.dataset.seat}`;
    const answer = await request("POST", url, photo);
    if (!answer?.ok) return this.#show("", failureOf(answer));
    this.#show(this.dataset.done, answer.body.notes.map(({ message }) => message).join("\n"));
    this.dispatchEvent(new CustomEvent("wama:photo", { bubbles: true, detail: answer.body }));
  }

  #show(status, problem, working = false) {
    this.querySelector(".hint").textContent = status;
    this.querySelector(".warning").textContent = problem;
    for (const button of this.querySelectorAll("button")) button.disabled = working;
  }
}

// A form with `data-preview` shows what it would do as it is filled, before it can be sent.

import { fieldsOf } from "./fields.js";
import { failureOf, request } from "./request.js";

const TYPING_MS = 200;

/** For each form, the command whose result it shows or is fetching. */
const previewed = new WeakMap();

export function listenForPreviews() {
  // A click may fill a form through a script, which fires no input event.
  for (const type of ["input", "click"]) {
    addEventListener(type, ({ target }) => {
      const form = target.closest("form[data-preview]");
      if (form) preview(form);
    });
  }
  addEventListener("reset", ({ target }) => {
    if (!target.dataset.preview) return;
    previewed.delete(target);
    show(target, []);
  });
}

async function preview(form) {
  const { reason: _, ...command } = fieldsOf(form);
  const complete = [...form.elements].every((one) => one.name === "reason" || one.validity.valid);
  const asked = complete && JSON.stringify(command);
  if (asked === previewed.get(form)) return;
  previewed.set(form, asked);
  show(form, [], { waiting: complete });
  if (!complete) return;
  await new Promise((resolve) => setTimeout(resolve, TYPING_MS));
  if (asked !== previewed.get(form)) return;
  const answer = await request("POST", form.dataset.preview, command);
  if (asked !== previewed.get(form)) return;
  show(form, answer?.ok ? answer.body.lines : [failureOf(answer)], { refused: !answer?.ok });
}

function show(form, lines, { waiting = false, refused = false } = {}) {
  const output = form.querySelector("output");
  const paragraph = (line) => Object.assign(document.createElement("span"), { textContent: line });
  output.replaceChildren(...lines.map(paragraph));
  output.classList.toggle("refused", refused);
  form.querySelector("output ~ button").disabled = waiting;
}

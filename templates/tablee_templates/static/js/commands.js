// Buttons and forms with `data-send` send that JSON, with the form's fields. It is a command,
// unless `data-to` names another route.

import { toast } from "./news.js";
import { outbox } from "./outbox.js";
import { request } from "./request.js";

/** The second half of a double tap comes sooner than this; a second intention, later. */
const DOUBLE_TAP_MS = 400;

export function listenForCommands(table, catchUp) {
  const sendCommand = table && outbox(table, (answer) => conclude(answer, document.body));

  async function conclude(answer, source) {
    const sheet = source.closest("dialog[open]");
    if (!answer?.ok) {
      const message = answer?.body.message ?? document.getElementById("toasts").dataset.failed;
      const problem = sheet?.querySelector(".problem");
      if (!problem) return toast(message, "problem");
      problem.textContent = message;
      return problem.scrollIntoView({ block: "nearest" });
    }
    if (answer.body.table && answer.body.table !== table) {
      return location.assign(`/t/${answer.body.table}`);
    }
    if (source.nodeName === "FORM") source.reset();
    if (!source.hasAttribute("data-stay")) sheet?.close();
    await catchUp(answer.body.version);
  }

  async function send(source, fields) {
    if (document.body.hasAttribute("aria-busy")) return;
    document.body.setAttribute("aria-busy", "true");
    const settled = new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP_MS));
    const { to, method = "POST" } = source.dataset;
    const url = to?.startsWith("/") ? to : `/api/v1/tables/${table}/${to}`;
    try {
      await conclude(await (to ? request(method, url, fields) : sendCommand(fields)), source);
      await settled;
    } finally {
      document.body.removeAttribute("aria-busy");
    }
  }

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("button[data-send]");
    if (button && !(button.form && button.type === "submit")) {
      send(button, JSON.parse(button.dataset.send));
    }
  });

  document.addEventListener("submit", (event) => {
    if (!event.target.dataset.send) return;
    event.preventDefault();
    send(event.target, fieldsOf(event.target, event.submitter));
  });

  document.addEventListener("change", async ({ target }) => {
    if (!target.dataset.option) return;
    const options = { [target.dataset.option]: target.value.trim() || null };
    conclude(await sendCommand({ type: "configure", options }), target);
  });
}

function fieldsOf(form, submitter) {
  const fields = {
    ...JSON.parse(form.dataset.send),
    ...JSON.parse(submitter?.dataset.send ?? "{}"),
  };
  for (const control of form.elements) {
    const skipped = ["radio", "checkbox"].includes(control.type) && !control.checked;
    if (!control.name || !control.value || skipped) continue;
    const value = control.hasAttribute("data-json") ? JSON.parse(control.value) : control.value;
    // Controls named `deeds[]` make a list.
    const [, name, many] = control.name.match(/^(.*?)(\[\])?$/);
    fields[name] = many ? [...fields[name] ?? [], value] : value;
  }
  const [one, other] = submitter?.dataset.swap?.split(" ") ?? [];
  if (one) [fields[one], fields[other]] = [fields[other], fields[one]];
  return fields;
}

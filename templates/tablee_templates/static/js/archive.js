// Importing records, one after the other. One alone is opened; several each get a line.

import { failureOf, request } from "./request.js";

const chooser = document.querySelector("#import input");
const outcomes = document.querySelector("#import .outcomes");

chooser.addEventListener("change", importChosen);
// On a slow network, files may be chosen before this script has arrived.
if (chooser.files.length) importChosen();

async function importChosen() {
  const files = [...chooser.files];
  chooser.value = "";
  outcomes.replaceChildren();
  for (const file of files) {
    const line = outcomes.appendChild(document.createElement("li"));
    tell(line, file, chooser.dataset.reading);
    const answer = await upload(file);
    if (answer.table && files.length === 1) location.assign(`/t/${answer.table}`);
    tell(line, file, answer.message ?? chooser.dataset[answer.new ? "added" : "known"]);
    line.classList.toggle("problem", !answer.table);
  }
  if (files.length > 1) await refreshList();
}

async function upload(file) {
  // A server that stops reading a body may not get its refusal through.
  if (file.size > Number(chooser.dataset.most)) return { message: chooser.dataset.tooLarge };
  const answer = await request("POST", "/api/v1/records", file);
  return answer?.body ?? { message: failureOf(answer) };
}

function tell(line, file, message) {
  const name = document.createElement("b");
  name.textContent = file.name;
  line.replaceChildren(name, message);
}

/** Reloading would lose what was said of each file. */
async function refreshList() {
  const html = await (await fetch(location.href)).text();
  const fresh = new DOMParser().parseFromString(html, "text/html");
  for (const part of ["#found", "#tallies"]) {
    document.querySelector(part).replaceWith(fresh.querySelector(part));
  }
}

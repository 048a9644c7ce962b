// Adding a file that holds everything from another Tablée.

import { failureOf, request } from "./request.js";

const section = document.getElementById("moving");
const chooser = section.querySelector("input");
const bar = section.querySelector("progress");
const status = section.querySelector("[role=status]");
const problem = section.querySelector(".problem");
const outcome = section.querySelector(".outcome");
const words = status.dataset;

chooser.addEventListener("change", addChosen);
// On a slow network, a file may be chosen before this script has arrived.
if (chooser.files.length) addChosen();

async function addChosen() {
  const [file] = chooser.files;
  if (!file) return;
  showWork(true);
  const allowed = await request("POST", "/moving/size", { size: file.size });
  const answer = allowed?.ok ? await upload(file) : allowed;
  showWork(false);
  chooser.value = "";
  if (answer?.ok) showOutcome(answer.body);
  else problem.textContent = allowed?.ok && !answer ? words.cutShort : failureOf(answer);
}

/** Unlike `request`, it shows its progress, and waits for as long as a large file takes. */
function upload(file) {
  const sending = new XMLHttpRequest();
  sending.open("POST", "/api/v1/space/archive");
  sending.responseType = "json";
  sending.upload.onprogress = ({ loaded }) => bar.value = loaded / (file.size || 1);
  sending.upload.onload = () => {
    bar.removeAttribute("value");
    status.textContent = words.adding;
  };
  sending.send(file);
  return new Promise((resolve) => {
    sending.onloadend = () =>
      resolve(sending.response && { ok: sending.status === 200, body: sending.response });
  });
}

function showWork(working) {
  chooser.disabled = working;
  bar.hidden = !working;
  outcome.hidden = true;
  problem.textContent = "";
  status.textContent = working ? words.sending : "";
}

function showOutcome(brought) {
  const counts = [...outcome.querySelectorAll("[data-count]")];
  for (const line of counts) {
    line.hidden = !brought[line.dataset.count];
    line.querySelector("dd").textContent = brought[line.dataset.count];
  }
  outcome.querySelector("ul").replaceChildren(...brought.left_out.map(faultLine));
  outcome.hidden = counts.every((line) => line.hidden);
  const whole = outcome.hidden ? words.nothingNew : words.added;
  status.textContent = brought.faults ? words.partly : whole;
}

function faultLine({ name, message }) {
  const line = document.createElement("li");
  line.appendChild(document.createElement("b")).textContent = name;
  line.append(document.createElement("br"), message);
  return line;
}

// Restoring a backup and quitting. The server goes away after either.

import { failureOf, request } from "./request.js";

const RETRY_MS = 300;
const MOST_RETRIES = 600;
/** Trying the same file again would not help. */
const WRONG_FILE = ["not_a_backup", "backup_is_moving_file", "backup_too_new"];

const chooser = document.querySelector("input[data-most]");
const restoring = document.getElementById("restore");
const quitting = document.getElementById("quit");
const progress = restoring.querySelector("[role=status]");
const proceed = restoring.querySelector(".primary");

chooser.addEventListener("change", () => {
  const [file] = chooser.files;
  chooser.value = "";
  offer(file.name, "/machine/restore", file);
});

for (const button of document.querySelectorAll("[data-restore]")) {
  // An empty file as the body, since a request with a file is given longer.
  button.onclick = () => offer(button.dataset.name, button.dataset.restore, new Blob());
}

quitting.querySelector(".primary").addEventListener("click", async () => {
  const answer = await request("POST", "/machine/quit", {});
  if (!answer?.ok) return complain(quitting, failureOf(answer));
  quitting.close();
  for (const link of document.querySelectorAll(".bar a")) link.removeAttribute("href");
  document.querySelector(".bar .button").remove();
  document.querySelector("main").replaceChildren(document.getElementById("stopped").content);
});

function offer(name, url, file) {
  const tooLarge = file.size > Number(chooser.dataset.most);
  restoring.querySelector(".chosen").textContent = name;
  proceed.onclick = () => restore(url, file);
  showOffer(!tooLarge);
  restoring.showModal();
  complain(restoring, tooLarge ? chooser.dataset.tooLarge : "");
}

async function restore(url, file) {
  showWork(true);
  complain(restoring, "");
  const answer = await request("POST", url, file);
  if (answer?.ok && await signIn(answer.body.ticket)) return location.assign("/machine?restored");
  showWork(false);
  complain(restoring, answer?.ok ? progress.dataset.notBack : failureOf(answer));
  showOffer(!WRONG_FILE.includes(answer?.body.error));
}

/** Only the server that has started again takes the ticket. */
async function signIn(ticket) {
  for (let tries = 0; tries < MOST_RETRIES; tries++) {
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    // As a file, to be waited for: a server that is still starting spends the ticket all the same.
    const answer = await request("POST", "/ticket", new Blob([JSON.stringify({ ticket })]));
    // The link names the computer itself, and this may be the owner's phone.
    if (answer?.ok) return fetch(`/${new URL(answer.body.link).search}`);
  }
}

function showOffer(shown) {
  proceed.hidden = restoring.querySelector(".consequence").hidden = !shown;
}

function showWork(working) {
  progress.textContent = working ? progress.dataset.restoring : "";
  for (const button of restoring.querySelectorAll("button")) button.disabled = working;
}

function complain(sheet, message) {
  sheet.querySelector(".problem").textContent = message;
}

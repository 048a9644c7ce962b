// One person, one seat: a name that is already at the table is asked about, and someone whose
// request is not granted is told.

import { openSheet } from "./sheets.js";
import { stored } from "./storage.js";

const { compare } = new Intl.Collator(undefined, { sensitivity: "base", ignorePunctuation: true });

export function listenForNamesakes() {
  let asking = null;

  function askFirst(event) {
    const { target: form, submitter } = event;
    if (!form.matches("#join, #add-seat") || asking?.sure) return;
    const typed = form.elements.name.value.trim();
    const isNamesake = (seat) => compare(seat.dataset.name, typed) === 0;
    const seats = () => [...document.querySelectorAll("#namesake [data-name]")];
    if (!seats().some(isNamesake)) return;
    event.preventDefault();
    asking = { form, submitter };
    openSheet("namesake");
    // A host who adds someone else's name is not asking for that seat.
    const forOneself = (submitter?.dataset.to ?? form.dataset.to) === "seats";
    for (const seat of seats()) {
      seat.hidden = !isNamesake(seat);
      seat.querySelector("button").hidden = !forOneself;
    }
  }

  document.addEventListener("submit", askFirst, true);
  document.addEventListener("click", ({ target }) => {
    if (target.id !== "another") return;
    target.closest("dialog").close();
    asking.sure = true;
    const { form, submitter } = asking;
    form.dispatchEvent(new SubmitEvent("submit", { submitter, bubbles: true, cancelable: true }));
    asking = null;
  });
}

/** Returns a function to call whenever the page has changed. It works across a reload. */
export function requestWatcher(table) {
  const key = `asked:${table}`;
  let withdrawn = false;
  document.addEventListener("click", ({ target }) => withdrawn ||= target.id === "withdraw");

  return () => {
    const refused = document.getElementById("refused");
    if (document.getElementById("waiting")) {
      refused.hidden = true;
      return stored(() => localStorage.setItem(key, "yes"));
    }
    if (refused && !withdrawn && stored(() => localStorage.getItem(key))) refused.hidden = false;
    withdrawn = false;
    stored(() => localStorage.removeItem(key));
  };
}

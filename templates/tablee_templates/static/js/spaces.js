// The forms about spaces and keys, and the secret links that they show.
//
// A form with `data-call` sends its fields by that method. An answer with `html` takes the place of
// the page's content, so that no reload can send the form again or bring a link back. These wait
// for as long as it takes, unlike commands: a new key may be nowhere but in the answer.

import { toast } from "./news.js";
import { failureOf, request } from "./request.js";
import { stored } from "./storage.js";

async function call(form) {
  try {
    const response = await fetch(form.action, {
      method: form.dataset.call,
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(Object.fromEntries(new FormData(form))),
    });
    return { ok: response.ok, body: await response.json() };
  } catch {
    return null;
  }
}

async function send(form) {
  if (form.hasAttribute("data-sending")) return;
  form.setAttribute("data-sending", "");
  const answer = await call(form);
  if (!answer?.ok) {
    form.removeAttribute("data-sending");
    const problem = (form.closest("dialog") ?? form).querySelector(".problem");
    return problem
      ? problem.replaceChildren(failureOf(answer))
      : toast(failureOf(answer), "problem");
  }
  forgetIfLeaving(form);
  const then = form.dataset.then.replace("{id}", answer.body.id);
  if (answer.body.html) show(answer.body.html, then);
  else location.assign(then);
}

/** The next person at this computer must not find a draft of a class list or of answers. */
function forgetIfLeaving(form) {
  if (form.hasAttribute("data-leaves")) {
    stored(() => [localStorage.clear(), sessionStorage.clear()]);
  }
}

function show(html, then) {
  const main = document.querySelector("main");
  main.className = "narrow spaces";
  main.innerHTML = html;
  for (const link of main.querySelectorAll("[data-onward]")) link.href = then;
  history.replaceState(null, "", location.pathname + location.search);
  main.querySelector("h2").focus();
  scrollTo(0, 0);
  // The Back button would otherwise show the page as it was left.
  addEventListener("pagehide", () => main.replaceChildren());
  addEventListener("pageshow", () => location.reload());
}

/** Unlike `navigator.clipboard`, this works on a laptop's plain HTTP. */
function copy(button) {
  getSelection().selectAllChildren(button.closest(".slip, .showing").querySelector("code"));
  const copied = document.execCommand("copy");
  if (copied) toast(button.dataset.copy, "note");
  return copied;
}

async function noteKept(section) {
  await request("POST", section.dataset.kept, {});
  section.querySelector("[data-onward]").hidden = false;
  section.querySelector("[data-later]")?.remove();
}

document.addEventListener("submit", (event) => {
  if (!event.target.dataset.call) return forgetIfLeaving(event.target);
  event.preventDefault();
  send(event.target);
});

document.addEventListener("click", ({ target }) => {
  const way = target.closest("[data-keeps]");
  if (!way || (way.dataset.copy && !copy(way))) return;
  if (way.dataset.saved) toast(way.dataset.saved, "note");
  const section = way.closest("[data-kept]");
  if (section) noteKept(section);
});

// One sheet serves every row of the operator's list.
document.addEventListener("opened", ({ target: sheet, detail: button }) => {
  if (!button.dataset.action) return;
  const about = button.closest("li").querySelector("[data-about]");
  sheet.querySelector("[data-about]").replaceWith(about.cloneNode(true));
  sheet.querySelector("form").action = button.dataset.action;
});

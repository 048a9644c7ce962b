// Tapping cards into trays, one tray a meld. Each tray's cards are in the hidden input after it,
// as JSON, and its `.composer` gets an `input` event whenever they change.

/** For a tray that lengthens a meld: the cards already laid, and the end that grows. */
const bases = new WeakMap();

const traysOf = (composer) => [...composer.querySelectorAll(".tray")];
const isFull = (tray) => cardsIn(tray).length >= Number(tray.dataset.size);
const growsDown = (tray) => bases.get(tray)?.end === "low";

function cardsIn(tray) {
  return JSON.parse(tray.nextElementSibling.value || "[]");
}

/** The cards of each tray that has any. */
export function melds(composer) {
  return traysOf(composer).map(cardsIn).filter((cards) => cards.length);
}

export function allFull(composer) {
  return traysOf(composer).every(isFull);
}

export function clear(composer) {
  for (const tray of traysOf(composer)) fill(tray, []);
  select(traysOf(composer)[0]);
}

function selected(composer) {
  return composer.querySelector(".tray[aria-pressed=true]") ?? traysOf(composer)[0];
}

function select(chosen) {
  for (const tray of traysOf(chosen.closest(".composer"))) {
    tray.setAttribute("aria-pressed", tray === chosen);
  }
}

function fill(tray, cards) {
  const composer = tray.closest(".composer");
  const faces = cards.map((card) =>
    composer.querySelector(`[data-card="${card}"] .pc`).cloneNode(true)
  );
  const slots = Array.from(
    { length: Math.max(tray.dataset.size - cards.length, 0) },
    () => Object.assign(document.createElement("span"), { className: "pc slot" }),
  );
  const laid = bases.get(tray)?.faces ?? [];
  const shown = growsDown(tray) ? [slots, faces, laid] : [laid, faces, slots];
  tray.querySelector(".fan").replaceChildren(...shown.flat());
  tray.nextElementSibling.value = cards.length ? JSON.stringify(cards) : "";
  composer.dispatchEvent(new Event("input"));
}

function put(composer, card) {
  const tray = selected(composer);
  const wasFull = isFull(tray);
  fill(tray, growsDown(tray) ? [card, ...cardsIn(tray)] : [...cardsIn(tray), card]);
  // Someone who went back to a full tray means to lengthen it, so it keeps their taps.
  if (isFull(tray) && !wasFull) select(traysOf(composer).find((other) => !isFull(other)) ?? tray);
}

function erase(composer) {
  const tray = [selected(composer), ...traysOf(composer).reverse()].find((t) => cardsIn(t).length);
  if (!tray) return;
  fill(tray, growsDown(tray) ? cardsIn(tray).slice(1) : cardsIn(tray).slice(0, -1));
  select(tray);
}

function extend(button) {
  const tray = document.getElementById(button.dataset.open).querySelector(".tray");
  const faces = [...button.closest(".meld").querySelectorAll(".pc")].map((f) => f.cloneNode(true));
  for (const face of faces) face.classList.add("laid");
  bases.set(tray, { faces, end: button.dataset.extends });
  fill(tray, []);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const composer = button?.closest(".composer");
  if (button?.dataset.extends) extend(button);
  else if (!composer) return;
  else if (button.dataset.card) put(composer, button.dataset.card);
  else if (button.matches("[data-erase]")) erase(composer);
  else if (button.matches(".tray")) select(button);
});

// A sheet resets its forms as it opens.
document.addEventListener("reset", ({ target }) => {
  const composer = target.querySelector(".tray")?.closest(".composer");
  if (composer) clear(composer);
});

// A correction has put the cards that are recorded into the inputs.
document.addEventListener("recorded", ({ target }) => {
  for (const tray of traysOf(target)) fill(tray, cardsIn(tray));
});

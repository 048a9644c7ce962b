// A tree that grows as its cards' numbers are typed, or as a photo's reading fills it. What looks
// wrong is only marked: the server has the last word.

const ROOT = 1;
const FORKS = { descendant: 2, double: 2, single: 1, closing: 0 };

export class TreeEntry extends HTMLElement {
  #listening = null;
  #secretIsByHand = false;

  connectedCallback() {
    this.#listening = new AbortController();
    for (const type of ["wama:photo", "reset", "change"]) {
      this.closest("form").addEventListener(type, this, { signal: this.#listening.signal });
    }
    for (const type of ["input", "focusin", "keydown"]) this.addEventListener(type, this);
    // The catalogue may come later in the same push.
    queueMicrotask(() => this.#draw());
  }

  disconnectedCallback() {
    this.#listening.abort();
  }

  handleEvent(event) {
    const place = Number(event.target.closest("[data-place]")?.dataset.place);
    switch (event.type) {
      case "wama:photo":
        return this.#fill(event.detail);
      case "change":
        this.#secretIsByHand ||= event.target.name === "secret";
        return;
      case "reset":
        this.#secretIsByHand = false;
        // The fields are only reset after this event.
        return setTimeout(() => this.#draw());
      case "focusin":
        return event.target.select();
      case "keydown":
        if (event.key !== "Enter") return;
        event.preventDefault();
        this.#doubt(this.#doubtful.filter((other) => other !== place));
        return this.#advance(place);
      case "input":
        this.#doubt(this.#doubtful.filter((other) => other !== place));
        if (isWhole(event.target.value, place)) this.#advance(place);
    }
  }

  /** The places that a photo left unread or unsure, until someone has looked at them. */
  get #doubtful() {
    return JSON.parse(this.nextElementSibling.value);
  }

  #doubt(places) {
    this.nextElementSibling.value = JSON.stringify(places);
    this.#draw();
    this.nextElementSibling.dispatchEvent(new Event("input", { bubbles: true }));
  }

  get #places() {
    return [...this.querySelectorAll("[data-place]")].map((_, index) => ROOT + index);
  }

  #limb(place) {
    return this.querySelector(`[data-place="${place}"]`);
  }

  #input(place) {
    return this.#limb(place).querySelector(":scope > .spot input");
  }

  #fill({ places, secret }) {
    const read = new Map(places.map(({ place, card }) => [place, card]));
    for (const place of this.#places) this.#input(place).value = read.get(place) ?? "";
    // A photo with no secret objective keeps only one that was tapped, never another photo's.
    if (secret || !this.#secretIsByHand) {
      for (const choice of this.closest("form").querySelectorAll("[name=secret]")) {
        choice.checked = Boolean(secret) && choice.value === String(secret);
      }
      this.#secretIsByHand = false;
    }
    this.#doubt(places.filter((p) => p.doubtful || !p.card).map((p) => p.place));
  }

  #advance(from) {
    const next = this.#places.find((place) =>
      place > from && !this.#limb(place).hidden && !this.#input(place).value
    );
    if (next) this.#input(next).focus();
    else this.#input(from).blur();
  }

  /** Whether anything was typed or seen at a place or above it, which must then stay in sight. */
  #holds(place) {
    if (!this.#limb(place)) return false;
    return Boolean(this.#input(place).value) || this.#doubtful.includes(place) ||
      this.#holds(2 * place) || this.#holds(2 * place + 1);
  }

  #draw() {
    if (!this.isConnected) return;
    const form = this.closest("form");
    const cards = catalogue("cards");
    const owners = catalogue("owners");
    const typed = this.#places.map((place) => this.#input(place).value.trim());
    const numbers = typed.map((text) => text ? Number(text) : null);
    const opened = new Set([ROOT]);
    const problems = new Set();
    for (const place of this.#places) {
      const number = numbers[place - ROOT];
      const card = suits(cards[number], place) ? cards[number] : null;
      const forks = FORKS[card?.[2]] ?? 0;
      for (let fork = 0; fork < forks; fork++) opened.add(2 * place + fork);
      const seat = String(owners[number] ?? form.dataset.seat);
      const [problem] = Object.entries({
        doubtful: this.#doubtful.includes(place),
        unknown: number !== null && !card,
        taken: seat !== form.dataset.seat,
        twice: card && numbers.indexOf(number) !== numbers.lastIndexOf(number),
        floating: card && !opened.has(place),
      }).find(([, holds]) => holds) ?? [];
      if (problem) problems.add(this.dataset[problem]);
      this.#limb(place).hidden = !opened.has(place) && !this.#holds(place);
      paint(this.#limb(place), card, problem);
      // Anything but a number would be sent as an empty place.
      this.#input(place).setCustomValidity(card || number === null ? "" : this.dataset.unknown);
    }
    const warning = this.parentElement.querySelector(":scope > .warning");
    warning.textContent = [...problems].join(" ");
    warning.hidden = !problems.size;
    form.elements.cards.value = JSON.stringify(numbers);
  }
}

function catalogue(name) {
  return JSON.parse(document.getElementById("wama-cards").dataset[name]);
}

function suits(card, place) {
  return card && (card[2] === "descendant") === (place === ROOT);
}

/** Whether no further digit could follow, as after 42 or 07 but not after 7. */
function isWhole(text, place) {
  const cards = catalogue("cards");
  const longer = (number) => number.length > text.length && number.startsWith(text);
  return suits(cards[Number(text)], place) &&
    !Object.keys(cards).some((number) => longer(number) && suits(cards[number], place));
}

function paint(limb, card, problem) {
  const [name, colour, , points, picture] = card ?? [];
  const spot = limb.querySelector(":scope > .spot");
  const portrait = spot.querySelector("img");
  limb.classList.toggle("leafy", Boolean(card));
  spot.className = `spot ${colour ?? "free"}`;
  if (problem) spot.classList.add(problem === "doubtful" ? "doubtful" : "faulty");
  spot.title = name ?? "";
  spot.querySelector(".worth").textContent = points || "";
  portrait.hidden = !picture;
  if (picture) portrait.src = picture;
}

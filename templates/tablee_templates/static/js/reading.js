// Reading a question: aloud by the browser, and its answer only while a button is held.

export function listenForReading() {
  const page = document.documentElement;
  page.classList.toggle("speaks", "speechSynthesis" in globalThis);

  document.addEventListener("click", ({ target }) => {
    const text = target.closest("[data-say]")?.dataset.say;
    if (!text) return;
    speechSynthesis.cancel();
    speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { lang: "fr-FR" }));
  });

  function hold({ target, repeat }) {
    const button = target.closest("[data-hold]");
    if (!button || repeat) return;
    page.classList.add("holding");
    button.dispatchEvent(new Event("hold", { bubbles: true }));
  }

  document.addEventListener("pointerdown", hold);
  document.addEventListener(
    "keydown",
    (event) => [" ", "Enter"].includes(event.key) && hold(event),
  );
  for (const release of ["pointerup", "pointercancel", "keyup", "blur"]) {
    addEventListener(release, () => page.classList.remove("holding"));
  }
  // A long press would otherwise open the phone's own menu, and let go of the button.
  document.addEventListener("contextmenu", (event) => {
    if (event.target.closest("[data-hold]")) event.preventDefault();
  });
}

// Counting with the published box: each card's points are tapped in, or a subtotal is typed.

const MOST_FOR_A_CARD = 99;

export function listenForPoints() {
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-points]");
    if (!button) return;
    const { form, dataset: { points } } = button;
    const cards = points ? [...counted(form), Number(points)] : counted(form).slice(0, -1);
    form.elements.cards.value = JSON.stringify(cards);
    form.elements.subtotal.value = cards.length ? cards.reduce((sum, one) => sum + one) : "";
    form.elements.cards.dispatchEvent(new Event("input", { bubbles: true }));
  });

  document.addEventListener("input", ({ target, isTrusted }) => {
    const form = target.closest(".points-entry");
    if (!form) return;
    if (target.name === "subtotal") form.elements.cards.value = "";
    if (target.dataset.worth && isTrusted) form.elements[target.dataset.worth].checked = true;
    draw(form);
  });

  // The fields are only reset after this event.
  document.addEventListener("reset", ({ target }) => {
    if (target.matches(".points-entry")) setTimeout(draw, 0, target);
  });
}

function tapped(form) {
  return JSON.parse(form.elements.cards.value || "[]");
}

/** A card that is tapped after a typed subtotal is added to it. */
function counted(form) {
  const typed = Number(form.elements.subtotal.value);
  const goesOn = Number.isInteger(typed) && typed > 0 && typed <= MOST_FOR_A_CARD;
  return !tapped(form).length && goesOn ? [typed] : tapped(form);
}

function draw(form) {
  form.querySelector(".terms").textContent = tapped(form).join(" + ");
  for (const worth of form.querySelectorAll("[data-worth]")) {
    form.elements[worth.dataset.worth].value = worth.value;
  }
}

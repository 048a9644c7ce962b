// The bank's keypad: its buttons say who pays whom and how much, and offer only what makes sense.

/** As wide as a sum. The sentences take their room at once, so no key moves under the finger. */
const NO_SUM = "\u2060\u2007…\u2007\u2007\u2060";

/** The sum on show is the whole pot, which is taken and never paid in. */
let takingPot = false;

for (const type of ["input", "fill"]) {
  document.addEventListener(type, ({ target, detail }) => {
    const form = target.closest("#payment");
    if (!form) return;
    if (target.name === "amount" || (detail && !detail.reason)) forgetQuickSum(form);
    if (detail?.whole) takePot(form);
    explain(form);
  });
}

/** A banker pays it out, to themselves if they tapped the pot. Anyone else asks for it. */
function takePot(form) {
  takingPot = !form.hasAttribute("data-banks");
  if (takingPot) return;
  const { from, to } = form.elements;
  if (to.value === "pot") to.value = form.dataset.mine;
  from.value = "pot";
}

function forgetQuickSum(form) {
  takingPot = false;
  for (const reason of form.querySelectorAll(".reasons .shown-if-checked input")) {
    reason.checked = false;
  }
}

function explain(form) {
  const ticked = (name) => [...form.elements].find((one) => one.name === name && one.checked);
  const [payer, payee] = [ticked("from"), ticked("to")];
  const { mine } = form.dataset;
  const toPot = payee?.value === "pot";
  const [pay, ask, wholePot] = ["#pay", "#ask", "#whole-pot"].map((id) => form.querySelector(id));
  if (wholePot) wholePot.hidden = form.hasAttribute("data-banks") ? toPot && !mine : !toPot;
  // Enter presses a form's first button even when it is hidden, but not when it is disabled.
  pay.hidden = pay.disabled = takingPot;
  if (ask) ask.hidden = payee?.value === mine;
  ask?.classList.toggle("primary", takingPot);

  const amount = form.elements.amount.value.trim();
  const unit = JSON.parse(form.dataset.units)[amount === "1" ? 0 : 1];
  const values = {
    payer: payer?.dataset.name,
    payee: payee?.dataset.name,
    sum: `${amount || NO_SUM} ${unit}`.trim().replaceAll(" ", "\u00a0"),
  };
  const complete = Object.values(values).every(Boolean);
  for (const button of form.querySelectorAll("[data-says]")) {
    const sentence = button.dataset.says.replace(/{(\w+)}/g, (_, name) => values[name]);
    button.querySelector("small").textContent = complete ? sentence : "";
  }
}

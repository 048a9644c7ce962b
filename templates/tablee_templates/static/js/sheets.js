// What happens on the device alone: opening sheets, filling their forms, and the keypad.

const MOST_DIGITS = 10;

const openings = new WeakMap();

export function listenForSheets() {
  // A second tap unticks a choice that is not required.
  let wasTicked = null;
  document.addEventListener("pointerdown", ({ target }) => {
    wasTicked = target.matches("[type=radio]:checked:optional") ? target : null;
  });
  document.addEventListener("click", ({ target }) => {
    if (target === wasTicked) target.checked = false;
  });

  document.addEventListener("click", ({ target }) => {
    // A sheet's content covers it, so only a tap on its backdrop lands on it.
    if (target.nodeName === "DIALOG") return target.close();
    const button = target.closest("button");
    if (!button) return;
    const { open, close, focus, fill: values, key } = button.dataset;
    if (button.hasAttribute("data-print")) print();
    const sheet = open && openSheet(open);
    if (close !== undefined) button.closest("dialog").close();
    if (focus) document.getElementById(focus).focus();
    if (values) fill(sheet ? sheet.querySelector("form") : button.form, JSON.parse(values));
    if (key !== undefined) press(button.form.querySelector(".display input"), key);
  });
}

function openSheet(id) {
  const sheet = document.getElementById(id);
  document.querySelector("dialog[open]")?.close();
  sheet.querySelector(".problem").textContent = "";
  for (const form of sheet.querySelectorAll("form")) form.reset();
  openings.set(sheet, Symbol());
  sheet.showModal();
  return sheet;
}

/** Returns a function that says whether an element's sheet has since been opened anew. */
export function watchReopening(element) {
  const sheet = element.closest("dialog");
  const opening = openings.get(sheet);
  return () => openings.get(sheet) !== opening;
}

function fill(form, values) {
  for (const control of form.elements) {
    if (!(control.name in values)) continue;
    const value = String(values[control.name]);
    if (control.type === "radio") control.checked = control.value === value;
    else control.value = control.type === "hidden" ? value : grouped(value);
  }
}

function press(display, key) {
  const digits = display.value.replace(/\D/g, "");
  const typed = key ? digits + key : digits.slice(0, -1);
  display.value = grouped(typed.replace(/^0+/, "").slice(0, MOST_DIGITS));
}

function grouped(digits) {
  return digits.replace(/\B(?=(\d{3})+$)/g, " ");
}

// What a form sends: its own `data-send`, its button's, and the values of its controls.

export function fieldsOf(form, submitter) {
  const fields = {
    ...JSON.parse(form.dataset.send),
    ...JSON.parse(submitter?.dataset.send ?? "{}"),
  };
  for (const control of form.elements) {
    const skipped = isChoice(control) && !control.checked;
    if (!control.name || !control.value || skipped) continue;
    const typed = control.type === "number" ? Number(control.value) : control.value;
    const value = control.hasAttribute("data-json") ? JSON.parse(control.value) : typed;
    // Controls named `deeds[]` make a list, and those named `right.3` an object.
    const [, name, many, key] = control.name.match(/^(.*?)(?:(\[\])|\.(\w+))?$/);
    if (key) fields[name] = { ...fields[name], [key]: value };
    else fields[name] = many ? [...fields[name] ?? [], value] : value;
  }
  const [one, other] = submitter?.dataset.swap?.split(" ") ?? [];
  if (one) [fields[one], fields[other]] = [fields[other], fields[one]];
  return fields;
}

/** Notes what is entered in the forms of an element. The function returned puts it back. */
export function noteEntries(element) {
  const controls = () => [...element.querySelectorAll("input[name], select[name]")];
  const nameOf = ({ name, value }) => `${name}=${value}`;
  const ticked = new Map(controls().filter(isChoice).map((one) => [nameOf(one), one.checked]));
  const values = new Map(controls().map((control) => [control, control.value]));
  return () => {
    for (const control of controls()) {
      if (isChoice(control)) control.checked = ticked.get(nameOf(control)) ?? control.checked;
      else if (values.has(control) && values.get(control) !== control.value) {
        control.value = values.get(control);
      }
    }
  };
}

function isChoice(control) {
  return ["radio", "checkbox"].includes(control.type);
}

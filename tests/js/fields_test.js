import { deepStrictEqual as equal } from "node:assert";
import { enter, find, load, show, test } from "./page.js";

const { fieldsOf, noteEntries } = await load("fields");

function sent(controls) {
  show(`<form data-send='{"type":"pay","to":"bank"}'>${controls}</form>`);
  return fieldsOf(find("form"), find("button"));
}

test("a button adds to its form's command, and a control overrides both", () => {
  const button = `<button data-send='{"type":"request","amount":"1"}'></button>`;
  equal(sent(`<input name="amount" value="20">${button}`), {
    type: "request",
    to: "bank",
    amount: "20",
  });
});

test("what is empty, unnamed or not ticked is not sent", () => {
  const fields = sent(`<input name="to"><input value="x"><input type="checkbox" name="all">
    <input type="radio" name="from" value="pot" checked><input type="radio" name="from" value="b">`);
  equal(fields, { type: "pay", to: "bank", from: "pot" });
});

test("text stays text unless its control is marked as JSON", () => {
  const { reason, seat, owner } = sent(`<input name="reason" value="12">
    <input name="seat" value="0" data-json><input name="owner" value="null" data-json>`);
  equal([reason, seat, owner], ["12", 0, null]);
});

test("names with brackets make a list, and names with a dot an object", () => {
  const { deeds, right } = sent(`<input name="deeds[]" value="4" data-json>
    <input name="deeds[]" value="9" data-json>
    <input name="right.3" value="12 45"><input name="right.7" value="x">`);
  equal([deeds, right], [[4, 9], { 3: "12 45", 7: "x" }]);
});

test("a button may swap two fields", () => {
  const { from, to } = sent(`<input name="from" value="pot"><button data-swap="from to"></button>`);
  equal([from, to], ["bank", "pot"]);
});

test("entries are put back, and a tick follows its value to another control", () => {
  show(`<input name="amount"><input name="seat" id="a" type="checkbox" value="0">
    <input name="seat" id="b" type="checkbox" value="1">`);
  enter("[name=amount]", { value: "75" });
  enter("#a", { checked: true });
  const putBack = noteEntries(document.body);
  [find("[name=amount]").value, find("#a").value, find("#b").value] = ["", "1", "0"];
  document.body.insertAdjacentHTML(
    "beforeend",
    `<input name="seat" id="c" type="checkbox" value="2" checked><input name="new" value="n">`,
  );
  putBack();
  equal([find("[name=amount]").value, find("[name=new]").value], ["75", "n"]);
  equal(["#a", "#b", "#c"].map((id) => find(id).checked), [false, true, true]);
});

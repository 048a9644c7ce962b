import { deepStrictEqual as equal, ok } from "node:assert";
import { enter, find, load, show, test } from "./page.js";

const { formsInUse, morphChildren, refresh } = await load("morph");

function push(html) {
  const wanted = document.createElement("template");
  wanted.innerHTML = html;
  morphChildren(document.body, wanted.content);
}

const form = (label, marks = "", value = "") =>
  `<form data-send="{}" ${marks}><b>${label}</b><input name="amount" value="${value}"></form>`;
const shown = () => [find("b").textContent, find("input").value];

test("any page becomes any other", () => {
  const pages = [
    "",
    'text<p class="a" title="t">one</p>',
    '<p id="a">A</p><p id="b">B<i>!</i></p><p id="c">C</p>',
    '<p id="c">C</p>between<p>none</p><p id="a" class="b">a</p>',
    '<div id="b"><p id="a">A</p></div><p class="b">two</p>text',
  ];
  for (const before of pages) {
    for (const after of pages) {
      show(before);
      push(after);
      equal(document.body.innerHTML, after);
    }
  }
});

test("elements are kept, by their id or else by their place", () => {
  show('<h1>1</h1><p id="a">A</p><p id="b">B</p><p id="c">C</p>');
  const [title, a, , c] = document.body.children;
  push('<h1>2</h1><p id="new">N</p><p id="c">C</p><p id="a">a</p>');
  const now = [...document.body.children];
  equal([title, c, a].map((element) => now.indexOf(element)), [0, 2, 3]);
});

test("a button is replaced when it would send another kind of command", () => {
  const button = (type, square) => `<button data-send='${JSON.stringify({ type, square })}'>`;
  show(button("build", 1));
  const first = find("button");
  push(button("build", 2));
  ok(first.isConnected);
  push(button("sell", 2));
  ok(!first.isConnected);
});

test("the server neither folds what the reader unfolded, nor unfolds the rest", () => {
  show('<details id="a" open data-sending class="old"></details><details id="b"></details>');
  push('<details id="a"></details><details id="b" open></details>');
  equal(find("#a").getAttributeNames(), ["id", "open", "data-sending"]);
  equal(find("#b").getAttributeNames(), ["id"]);
});

test("a kept element stays as it is for as long as the server marks it so", () => {
  show("<b data-keep>mine</b>");
  push("<b data-keep>theirs</b>");
  equal(find("b").textContent, "mine");
  push("<b>theirs</b>");
  equal(find("b").textContent, "theirs");
});

test("an open sheet waits, and takes the latest news when it closes", () => {
  show("<dialog open>1</dialog>");
  push("<dialog>2</dialog>");
  push("<dialog>3</dialog>");
  equal(find("dialog").textContent, "1");
  find("dialog").close();
  equal(find("dialog").textContent, "3");
});

test("a touched form waits until it is reset", () => {
  show(form("old"));
  equal(formsInUse().length, 0);
  enter("input", { value: "75" });
  push(form("new"));
  equal([shown(), formsInUse().length], [["old", "75"], 1]);
  find("form").reset();
  equal([shown(), formsInUse().length], [["new", ""], 0]);
});

test("a touched form that is refreshed or live follows the table and keeps its entries", () => {
  for (const marks of ["", "data-live"]) {
    show(form("old", marks));
    enter("input", { value: "75" });
    push(form("new", marks, "10"));
    if (!marks) refresh(find("form"));
    equal(shown(), ["new", "75"]);
  }
});

test("a form that was left in a closed sheet is no longer in use", () => {
  show(`<dialog open>${form("old")}</dialog>`);
  enter("input", { value: "75" });
  find("dialog").close();
  push(`<dialog>${form("new", "", "10")}</dialog>`);
  equal(shown(), ["new", "10"]);
});

test("a field takes the server's value only if that is new and the cursor is elsewhere", () => {
  show('<input value="1">');
  enter("input", { value: "typed" });
  push('<input value="1">');
  equal(find("input").value, "typed");
  find("input").focus();
  push('<input value="2">');
  equal(find("input").value, "typed");
  find("input").blur();
  push('<input value="3">');
  equal(find("input").value, "3");
});

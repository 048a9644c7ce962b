// No page uses a feature that the oldest browsers we promise would lack.

import { equal, match, ok, throws } from "node:assert";
import { FILES, ON_A_TV, read } from "./compatibility/files.js";
import { markupFeatures } from "./compatibility/markup.js";
import { scriptFeatures } from "./compatibility/scripts.js";
import { styleFeatures } from "./compatibility/styles.js";
import { ANY_PAGE, lacking, TV_PAGE } from "./compatibility/support.js";

const READERS = { css: styleFeatures, js: scriptFeatures, html: markupFeatures };

/** A page works as well without these. */
const OPTIONAL = [
  // For a mouse, for looks or for comfort.
  /\.(cursor|resize|accent-color|overscroll-behavior|break-after|text-decoration\.dotted)\b/,
  /\.(autofocus|capture|user-select\.all)$/,
  // Meant for one browser.
  /\.-(webkit|moz)-/,
  // A grid knows it, and a flex box that does not falls back on `flex-start`.
  /\.(align|justify|place)-\w+\.start$/,
  // Our scripts look for these before they use them.
  /\.(wakeLock|vibrate|popover|showPopover|togglePopover)$/,
  // A member of our own objects bears this name.
  /\.command$/,
];

function faults(name, source, loadedOnTv) {
  const uses = READERS[name.split(".").pop()](source);
  return uses.flatMap(({ line, paths, prefixed, onTv = true }) => {
    const floor = loadedOnTv && onTv ? TV_PAGE : ANY_PAGE;
    const lacks = paths.map((path) => lacking(floor, path, { prefixed }));
    const works = lacks.some(({ length }) => !length) || OPTIONAL.some((one) => one.test(paths[0]));
    return works || !paths.length
      ? []
      : `${name}:${line} ${paths[0]} is not in ${lacks[0].join(", ")}`;
  });
}

Deno.test("styles, scripts and templates keep to what the oldest browsers have", () => {
  const found = FILES.flatMap((file) => faults(file, read(file), ON_A_TV.has(file)));
  ok(!found.length, `See "Old browsers" in docs/architecture.md.\n${found.join("\n")}`);
});

const TOO_NEW_FOR_PHONES = [
  ["css", "@container (min-width: 1em) { a { top: 0 } }", "container"],
  ["css", "@media (width < 1em) { a { top: 0 } }", "range_syntax"],
  ["css", "a { & b { top: 0 } }", "nesting"],
  ["css", "a { --size: 1cqw }", "container_query_length_units"],
  ["css", "a { color: color-mix(in srgb, red, blue) }", "color-mix"],
  ["css", "a { grid-template-rows: subgrid }", "subgrid"],
  ["css", "a { hyphens: auto }", "hyphens"],
  ["css", "/* Not on a TV. */ a { field-sizing: content }", "field-sizing"],
  ["js", "form.requestSubmit()", "requestSubmit"],
  ["js", "seats.toSorted()", "toSorted"],
  ["js", "Object.groupBy(seats, colour)", "groupBy"],
  ["js", "AbortSignal.timeout(1)", "timeout_static"],
  ["js", "seats.values().map(name)", "Iterator.map"],
  ["js", "/(?<!a)b/.test(text)", "lookbehind"],
  ["html", '<p class="{{ kind }}" inert>', "inert"],
];

const TOO_NEW_FOR_TVS = [
  ["css", ":is(a, b) { top: 0 }", "selectors.is"],
  ["css", "a:not(b, i) { top: 0 }", "selector_list"],
  ["css", "/* Not on a TV. */ a:has(b) { top: 0 } b:has(i) { top: 0 }", "selectors.has"],
  ["css", "a { aspect-ratio: 1 }", "aspect-ratio"],
  ["css", "a { justify-content: end }", "justify-content.end"],
  ["js", "seats.at(-1)", "Array.at"],
  ["js", "structuredClone(seats)", "structuredClone"],
  ["js", "await seats", "top_level"],
  ["js", "live.querySelector(`a:has(${tag})`)", "selectors.has"],
];

Deno.test("a feature that is too new would be found", () => {
  for (const [kind, source, feature] of TOO_NEW_FOR_PHONES) {
    match(faults(kind, source, false).join(), new RegExp(feature));
  }
  for (const [kind, source, feature] of TOO_NEW_FOR_TVS) {
    equal(faults(kind, source, false).join(), "");
    match(faults(kind, source, true).join("\n"), new RegExp(`^.*${feature}.*$`));
  }
  throws(() => faults("js", "/[a--b]/v", false), SyntaxError);
});

Deno.test("what a TV loads is followed through templates and imports", () => {
  const loaded = [
    "al_masjid/static/style.css",
    "static/css/class-board.css",
    "wama/static/tree.js",
  ];
  for (const file of [...loaded, "static/js/morph.js"]) ok(ON_A_TV.has(file), file);
  ok(!ON_A_TV.has("static/css/editor.css"));
});

// The features that a script uses. Values have no types, so a member is known by its name alone.

import { parse } from "acorn";
import { ancestor, simple } from "acorn-walk";
import { selectorFeatures } from "./styles.js";
import { entry, pathsByName } from "./support.js";

const BUILTINS = "javascript.builtins";
const MEMBERS = pathsByName(BUILTINS, 2, pathsByName("api", 2));
/** What a page's scripts mostly hold. A name that only other interfaces have is taken for ours. */
const COMMON =
  /^(javascript\.builtins\.(Array|String|Map|Set|RegExp|Promise)|api\.(Navigator|Document|Node|Element|HTML\w*Element|(Mouse|Pointer|Keyboard|Submit)?Event|Blob|Response|URL\w*|CanvasRenderingContext2D))\.\w+$/;
const TAKES_SELECTOR = ["querySelector", "querySelectorAll", "closest", "matches"];
const GIVES_ITERATOR = ["keys", "values", "entries", "matchAll"];

/** Lists `{ line, paths }`. A use works if any of its `paths` does. Newer syntax throws. */
export function scriptFeatures(source) {
  const found = [];
  const tree = parse(source, { ecmaVersion: 2022, sourceType: "module", locations: true });
  const visitors = Object.entries(FEATURES).map(([type, featuresOf]) => [type, (node, lineage) => {
    for (const paths of featuresOf(node, lineage)) {
      found.push({ line: node.loc.start.line, paths: [paths].flat() });
    }
  }]);
  ancestor(tree, Object.fromEntries(visitors));
  return found;
}

const FEATURES = {
  *Identifier({ name }, [program]) {
    if (declaredIn(program).has(name)) return;
    yield [`api.${name}`, `api.Window.${name}`, `${BUILTINS}.${name}`].filter(entry);
  },
  *MemberExpression({ object, property: { name }, computed }) {
    if (computed) return;
    const statics = [`${BUILTINS}.${object.name}.${name}`, `api.${object.name}.${name}_static`];
    if (statics.some(entry)) yield statics.filter(entry);
    else if (givesIterator(object)) yield `${BUILTINS}.Iterator.${name}`;
    else if (MEMBERS.get(name)?.some((path) => COMMON.test(path))) yield bearers(object, name);
  },
  *CallExpression({ callee, arguments: [first] }) {
    if (!TAKES_SELECTOR.includes(callee.property?.name)) return;
    const text = first.value ?? first.quasis?.map(({ value }) => value.raw).join(" ");
    yield* selectorFeatures(text ?? "");
  },
  *Literal({ regex }) {
    if (/\(\?<[=!]/.test(regex?.pattern)) {
      yield "javascript.regular_expressions.lookbehind_assertion";
    }
    if (regex?.flags.includes("d")) yield `${BUILTINS}.RegExp.hasIndices`;
  },
  *AwaitExpression(_, lineage) {
    if (!lineage.some((node) => node.async)) yield "javascript.operators.await.top_level";
  },
  *StaticBlock() {
    yield "javascript.classes.static.initialization_blocks";
  },
};

const declared = new WeakMap();

function declaredIn(program) {
  if (declared.has(program)) return declared.get(program);
  const names = new Set();
  simple(program, {
    VariablePattern: ({ name }) => names.add(name),
    ImportSpecifier: ({ local }) => names.add(local.name),
  });
  declared.set(program, names);
  return names;
}

/** `navigator.share` is the navigator's, and `thing.share` may be anyone's. */
function bearers(object, name) {
  const own = `api.${{ navigator: "Navigator", document: "Document" }[object.name]}.${name}`;
  return entry(own) ? [own] : MEMBERS.get(name);
}

function givesIterator({ callee }) {
  return GIVES_ITERATOR.includes(callee?.property?.name) && callee.object.name !== "Object";
}

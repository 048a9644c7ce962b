// The features that a stylesheet uses.

import { generate, parse, walk } from "css-tree";
import { pathsByName } from "./support.js";

const FUNCTIONS = pathsByName("css.types", 3);
const UNITS = [
  [/^cq/, "container_query_length_units"],
  [/^[dls]v/, "viewport_percentage_units_dynamic"],
];
/** A comment that ends so frees the next rule from the TV's floor. */
const NOT_ON_A_TV = /Not on a TV\. \*\/\s*$/;

/** Lists `{ line, paths, prefixed, onTv }`. A use works if any of its `paths` does. */
export function styleFeatures(source) {
  const found = [];
  const tree = parse(source, {
    positions: true,
    parseCustomProperty: true,
    onParseError(error) {
      throw error;
    },
  });
  walk(tree, function (node) {
    if (this.atrule?.name === "font-face") return;
    if (this.atrulePrelude && this.atrule.name === "supports") return;
    const onTv = !(this.rule && NOT_ON_A_TV.test(source.slice(0, this.rule.loc.start.offset)));
    const prefixed = node.type === "Declaration" &&
      generate(this.block ?? node).includes(`-webkit-${node.property}:`);
    for (const paths of featuresOf(node, this)) {
      found.push({ line: node.loc.start.line, paths: [paths].flat(), prefixed, onTv });
    }
  });
  return found;
}

/** The same for a selector that a script passes to the browser. */
export function selectorFeatures(selector) {
  return [...selector.matchAll(/:([a-z-]+)/g)].map(([, name]) => `css.selectors.${name}`);
}

function* featuresOf(node, { rule, declaration }) {
  switch (node.type) {
    case "Atrule":
    case "Rule":
      if (rule) yield "css.selectors.nesting";
      if (node.name) yield `css.at-rules.${node.name}`;
      break;
    case "Feature":
      yield `css.at-rules.media.${node.name}`;
      break;
    case "FeatureRange":
      yield "css.at-rules.media.range_syntax";
      break;
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      yield `css.selectors.${node.name}`;
      if (node.name === "not" && /[ ,>+~]/.test(generate(node).replace(/".*?"/g, ""))) {
        yield "css.selectors.not.selector_list";
      }
      break;
    case "Nth":
      if (node.selector) yield "css.selectors.nth-child.of_syntax";
      break;
    case "Declaration":
      yield `css.properties.${node.property}`;
      break;
    case "Identifier":
      if (declaration) yield `css.properties.${declaration.property}.${node.name}`;
      break;
    case "Function":
      if (FUNCTIONS.has(node.name)) yield FUNCTIONS.get(node.name);
      break;
    case "Dimension":
      yield `css.types.length.${UNITS.find(([some]) => some.test(node.unit))?.[1] ?? node.unit}`;
  }
}

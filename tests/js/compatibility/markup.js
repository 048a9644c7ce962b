// The elements and attributes that a template uses.

import { entry } from "./support.js";

/** Lists `{ line, paths }`, as for styles and scripts. */
export function markupFeatures(source) {
  const html = source.replace(/{{.*?}}|{%.*?%}|{#.*?#}/gs, (code) => code.replace(/./g, " "));
  return [...html.matchAll(/<([a-z]+)\b([^>]*)>/g)].flatMap(({ 1: tag, 2: inside, index }) => {
    const line = html.slice(0, index).split("\n").length;
    const attributes = inside.replace(/".*?"|'.*?'/gs, "").match(/[a-z-]+/g) ?? [];
    const paths = attributes.flatMap((name) => [
      `html.elements.${tag}.${name}`,
      `html.global_attributes.${name}`,
    ]);
    return [`html.elements.${tag}`, ...paths].filter(entry).map((path) => ({
      line,
      paths: [path],
    }));
  });
}

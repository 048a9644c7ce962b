// What MDN's compatibility data says of the oldest browsers that docs/guide.md promises.

import data from "browser-compat-data" with { type: "json" };

export { data };

export const ANY_PAGE = { safari_ios: "15.4", chrome: "108", firefox: "126" };
export const TV_PAGE = { ...ANY_PAGE, chrome: "87" };

const { compare } = new Intl.Collator("en", { numeric: true });

/** A feature's entry, by a path such as `css.selectors.has`. */
export function entry(path) {
  return path.split(".").reduce((node, key) => node?.[key], data)?.__compat;
}

/** The browsers of this floor that lack a feature. None lacks one that MDN does not list. */
export function lacking(floor, path, { prefixed = false } = {}) {
  const support = entry(path)?.support;
  if (!support) return [];
  const works = (version) => ({ version_added: added, version_removed: removed, ...way }) =>
    added && compare(added.replace("≤", ""), version) <= 0 &&
    !(removed && compare(removed, version) <= 0) &&
    !way.flags && !way.alternative_name && (prefixed || !way.prefix);
  return Object.entries(floor)
    .filter(([browser, version]) => ![support[browser]].flat().some(works(version)))
    .map(([browser, version]) => `${data.browsers[browser].name} ${version}`);
}

/** For each name, the paths of the features under `root` that bear it. */
export function pathsByName(root, depth, found = new Map()) {
  const node = root.split(".").reduce((parent, key) => parent[key], data);
  for (const name of Object.keys(node).filter((key) => key !== "__compat")) {
    found.set(name, [...found.get(name) ?? [], `${root}.${name}`]);
    if (depth > 1) pathsByName(`${root}.${name}`, depth - 1, found);
  }
  return found;
}

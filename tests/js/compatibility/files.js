// Our styles, scripts and templates, and which of them a TV loads.

const ROOT = new URL("../../../templates/tablee_templates/", import.meta.url);

/** The templates that name styles and scripts on a TV's way: home, a table, a class's projector. */
const TV_TEMPLATES =
  /^(screens\/(base|home|error|table\/page|classes\/(frame|dashboard))|\w+\/screens\/parts)\.html$/;

function* filesIn(folder) {
  for (const { name, isDirectory } of Deno.readDirSync(new URL(folder, ROOT))) {
    if (isDirectory) yield* filesIn(`${folder}${name}/`);
    else yield folder + name;
  }
}

export const read = (file) => Deno.readTextFileSync(new URL(file, ROOT));

export const FILES = [...filesIn("")].filter((file) =>
  /\b(static\/.*\.(css|js)|screens\/.*\.html)$/.test(file)
);

/** A static file's address under /static/, without its suffix. */
const address = (file) => file.replace("static/", "").replace("_", "-").replace(/\.\w+$/, "");

function named(template) {
  const names = [...read(template).matchAll(/"(?:\/static\/)?([\w-]+\/[\w/-]+)(?:\.\w+)?"/g)];
  return FILES.filter((file) => names.some(([, name]) => name === address(file)));
}

function imported(script) {
  const base = `file:///static/${address(script)}`;
  const urls = [...read(script).matchAll(/(?:from|import) "(.+?)\.js"/g)]
    .map(([, name]) => new URL(name, base).pathname);
  return FILES.filter((file) => file.endsWith(".js") && urls.includes(`/static/${address(file)}`));
}

export const ON_A_TV = new Set([
  "static/js/main.js",
  "static/js/classes/main.js",
  ...FILES.filter((file) => file.endsWith("palette.css")),
  ...FILES.filter((file) => TV_TEMPLATES.test(file)).flatMap(named),
]);
for (const file of ON_A_TV) imported(file).forEach((other) => ON_A_TV.add(other));

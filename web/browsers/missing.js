/** The names of what some browser in `oldest.json` lacks, from MDN's compatibility data. */
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
const { api, javascript, css, html } = require("@mdn/browser-compat-data");
const oldest = require("./oldest.json");

const atMost = (version, limit) => version.replace("≤", "").localeCompare(limit, "en", { numeric: true }) <= 0;

function has({ __compat }) {
  return Object.entries({ ...oldest, safari_ios: oldest.safari }).every(([browser, version]) =>
    [__compat?.support[browser] ?? []].flat().some((since) => {
      const { version_added: added, version_removed: removed, flags, prefix, alternative_name: other } = since;
      return added && atMost(added, version) && !(removed && atMost(removed, version)) && !flags && !prefix && !other;
    }),
  );
}

/** What is not standard is left out. It is not in TypeScript's types, and its many names would match by chance. */
function isMissing(feature) {
  const status = feature.__compat?.status;
  return status?.standard_track && !status.experimental && !status.deprecated && !has(feature);
}

const parts = (feature) => Object.entries(feature).filter(([name]) => /^[a-z][\w-]*$/i.test(name));
const missingIn = (feature) => parts(feature).flatMap(([name, part]) => (isMissing(part) ? [name] : []));

const classes = [...parts(api), ...parts(javascript.builtins)];
const members = classes.flatMap(([owner, feature]) =>
  parts(feature).map(([key, member]) => {
    // The data marks a web API's static members. For a built-in, only the specification's address tells.
    const onClass = owner in api ? key.endsWith("_static") : !/prototype/.test(member.__compat?.spec_url);
    return { owner, name: key.replace("_static", ""), onClass, member, isNew: has(feature) && isMissing(member) };
  }),
);
const oldNames = new Set(members.filter(({ member }) => has(member)).map(({ name }) => name));
const added = members.filter(({ isNew, name }) => isNew && !name.includes("_"));

export const script = {
  globals: [...missingIn(api), ...missingIn(javascript.builtins), ...missingIn(api.Window)],
  statics: added.filter(({ onClass }) => onClass).map(({ owner, name }) => [owner, name]),
  /** A name that any older class has too is left out, since a name alone cannot tell the two apart. */
  members: [...new Set(added.filter(({ onClass, name }) => !onClass && !oldNames.has(name)).map(({ name }) => name))],
  attributes: missingIn(html.global_attributes),
  elements: missingIn(html.elements),
  lookbehind: isMissing(javascript.regular_expressions.lookbehind_assertion),
};

/** The data describes these units in groups. */
const UNITS = {
  container_query_length_units: "cq(w|h|i|b|min|max)",
  viewport_percentage_units_dynamic: "dv(w|h|i|b|min|max)",
  viewport_percentage_units_large: "lv(w|h|i|b|min|max)",
  viewport_percentage_units_small: "sv(w|h|i|b|min|max)",
};

export const style = {
  properties: missingIn(css.properties),
  values: parts(css.properties)
    .map(([name, property]) => [name, has(property) ? missingIn(property) : []])
    .filter(([, values]) => values.length),
  functions: [css.types, css.types.color, css.types.image, css.types.gradient].flatMap(missingIn),
  units: missingIn(css.types.length).map((name) => UNITS[name] ?? name),
  selectors: missingIn(css.selectors),
  atRules: missingIn(css["at-rules"]),
};

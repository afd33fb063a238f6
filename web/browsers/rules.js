/** ESLint rules that refuse what the oldest supported browsers lack. Syntax needs none: the build rewrites it. */
import { script, style } from "./missing.js";

const message = "A browser in browsers/oldest.json lacks this. If it does no harm, say why in browsers/allowed.js.";
const anyOf = (names, except = []) => `/^(${names.filter((name) => !except.includes(name)).join("|")})$/`;
const refuse = (selectors) => ["error", ...selectors.map((selector) => ({ selector, message }))];

/** `globalThis.name`, `thing.name?.()` and `thing.name?.more` are the ways to use what may be missing. */
export function scriptRules({ allowed = [], forbidden = [] } = {}) {
  const globals = script.globals.filter((name) => !allowed.includes(name)).map((name) => ({ name, message }));
  const unguarded = ":not([optional=true] > .callee, [optional=true] > .object)";
  const lookbehind = "/\\(\\?<[=!]/";
  return {
    "no-restricted-globals": ["error", ...forbidden, ...globals],
    "no-restricted-properties": [
      "error",
      ...script.statics
        .filter(([object, property]) => !allowed.includes(`${object}.${property}`))
        .map(([object, property]) => ({ object, property, message })),
    ],
    "no-restricted-syntax": refuse([
      `MemberExpression[computed=false][property.name=${anyOf(script.members, allowed)}]${unguarded}`,
      `JSXAttribute[name.name=${anyOf(script.attributes, allowed)}i]`,
      `JSXOpeningElement[name.name=${anyOf(script.elements)}]`,
      ...(script.lookbehind ? [`Literal[raw=${lookbehind}]`, `TemplateElement[value.raw=${lookbehind}]`] : []),
    ]),
  };
}

/** Inside `@supports`, anything may be used. */
export function styleRules({ allowed = [] } = {}) {
  const selectors = [
    `Declaration[property=${anyOf(style.properties, allowed)}]`,
    ...style.values
      .filter(([property]) => !allowed.includes(property))
      .map(([property, values]) => `Declaration[property="${property}"] Identifier[name=${anyOf(values, allowed)}]`),
    `Function[name=${anyOf(style.functions, allowed)}]`,
    `Dimension[unit=${anyOf(style.units)}]`,
    `PseudoClassSelector[name=${anyOf(style.selectors, allowed)}]`,
    `PseudoElementSelector[name=${anyOf(style.selectors, allowed)}]`,
    `Atrule[name=${anyOf(style.atRules, allowed)}]`,
  ];
  return { "no-restricted-syntax": refuse(selectors.map((each) => `${each}:not(Atrule[name="supports"] *)`)) };
}

/** Makes the styles' `:has()` work in a browser that lacks it. The build writes a second copy of each such rule. */
export async function supplyHas(): Promise<void> {
  if (CSS.supports("selector(:has(a))")) return;
  const { default: follow } = await import("css-has-pseudo/browser");
  // It follows the standard attributes by itself. These are the others that our rules with `:has()` name.
  follow(document, { observedAttributes: ["aria-current", "aria-expanded", "data-floors", "data-why"] });
}

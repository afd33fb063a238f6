/** Lints the built page, which holds our dependencies' code too. The workers may need more, and the page tests for that. */
import { defineConfig } from "eslint/config";
import { IN_BUNDLE } from "./allowed.js";
import { scriptRules } from "./rules.js";

export default defineConfig(
  { ignores: ["**/worker-*.js"] },
  { linterOptions: { noInlineConfig: true }, rules: scriptRules({ allowed: IN_BUNDLE }) },
);

import css from "@eslint/css";
import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import ts from "typescript-eslint";
import { IN_SOURCE, IN_STYLES } from "./browsers/allowed.js";
import { scriptRules, styleRules } from "./browsers/rules.js";

export default defineConfig(
  { ignores: ["src/host/openapi.d.ts"] },
  { files: ["**/*.{js,ts,tsx}"], extends: [js.configs.recommended, ts.configs.strict] },
  {
    files: ["{src,bench,build,service-worker}/**/*.{ts,tsx}"],
    ignores: ["**/*.test.ts"],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
  },
  // Only the transports, the download of a ready file and the look for a new release use the network.
  {
    files: ["src/**/*.{ts,tsx}"],
    ignores: ["**/*.test.ts"],
    rules: scriptRules({ allowed: IN_SOURCE, forbidden: ["fetch", "WebSocket"] }),
  },
  {
    files: ["src/host/{http,print,socket,upgrade}.ts", "src/host/device/*.ts"],
    rules: scriptRules({ allowed: IN_SOURCE }),
  },
  {
    files: ["src/**/*.css"],
    plugins: { css },
    language: "css/css",
    rules: styleRules({ allowed: IN_STYLES }),
  },
);

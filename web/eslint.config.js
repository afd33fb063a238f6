import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import ts from "typescript-eslint";

export default defineConfig(
  { ignores: ["src/host/openapi.d.ts"] },
  js.configs.recommended,
  ts.configs.strict,
  {
    files: ["{src,bench}/**/*.{ts,tsx}"],
    ignores: ["**/*.test.ts"],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
  },
  // Only the HTTP transport talks to the server.
  { ignores: ["src/host/{http,socket}.ts"], rules: { "no-restricted-globals": ["error", "fetch", "WebSocket"] } },
);

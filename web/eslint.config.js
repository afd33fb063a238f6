import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import ts from "typescript-eslint";

export default defineConfig(
  { ignores: ["src/host/openapi.d.ts"] },
  js.configs.recommended,
  ts.configs.strict,
  {
    files: ["{src,bench,build,service-worker}/**/*.{ts,tsx}"],
    ignores: ["**/*.test.ts"],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
  },
  // Only the transports, and the download of a ready file, use the network.
  {
    ignores: ["src/host/{http,print,socket}.ts", "src/host/device/*"],
    rules: { "no-restricted-globals": ["error", "fetch", "WebSocket"] },
  },
);

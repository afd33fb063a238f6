import { defineConfig } from "vite";

export default defineConfig({
  publicDir: false,
  build: { rolldownOptions: { output: { entryFileNames: "[name].mjs" } } },
});

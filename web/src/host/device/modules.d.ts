declare module "virtual:pyodide" {
  export const files: Record<"wasm" | "stdlib", { url: string; size: number }>;
  export const lockFile: string;
}

declare module "pyodide/pyodide.asm.mjs" {
  const create: NonNullable<import("pyodide").PyodideConfig["createPyodideModule"]>;
  export default create;
}

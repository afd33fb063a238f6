/** Tests of the browser's WebAssembly. Each runs a small module, since Safari 15 has it but may not use it under our policy. */
function runs(base64: string): boolean {
  try {
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    return Boolean(new WebAssembly.Instance(new WebAssembly.Module(bytes)));
  } catch {
    return false;
  }
}

/** `(module (type (func (param externref))))`: reference types, which the physics engine and the code reader need. */
export const runsWasm = runs("AGFzbQEAAAABBQFgAW8A");

/** `(module (tag (param externref)) (func try catch_all end))`: Pyodide needs exceptions too. */
export const runsWasmExceptions = runs("AGFzbQEAAAABCAJgAW8AYAAAAwIBAQ0DAQAACggBBgAGQBkLCw==");

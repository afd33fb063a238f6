/** Writes the page's types from the server's OpenAPI document. */
import { renameSync, writeFileSync } from "node:fs";
import { pid } from "node:process";
import { pathToFileURL } from "node:url";
import generate, { astToString } from "openapi-typescript";

const options = { rootTypes: true, rootTypesNoSchemaPrefix: true, defaultNonNullable: false };
// The linter and the type checker may run this at the same time. Neither must see a half-written file.
const draft = `node_modules/.openapi-${pid}`;
writeFileSync(draft, astToString(await generate(pathToFileURL("openapi.json"), options)));
renameSync(draft, "src/host/openapi.d.ts");

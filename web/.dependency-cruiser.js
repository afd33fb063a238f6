/** The page's layers, from the top. A layer may import only itself and the layers under it. */
const LAYERS = ["app", "screens", "games", "table", "stage", "ui", "host", "lib"];

const rule = (name, from, to, more) => ({ name, severity: "error", from, to, ...more });
const folders = (...names) => ({ path: `^src/(${names.join("|")})/` });

export default {
  forbidden: [
    ...LAYERS.slice(1).map((layer, i) =>
      rule(`${layer}-imports-down`, folders(layer), folders(...LAYERS.slice(0, i + 1))),
    ),
    rule("every-file-in-a-layer", {}, { path: "^src/", pathNot: folders(...LAYERS).path }),
    rule("no-circles-of-files", {}, { circular: true }),
    rule("no-circles-of-folders", {}, { circular: true }, { scope: "folder" }),
    rule("games-stand-alone", folders("games/[^/]+"), { path: "^src/games/", pathNot: "^src/$1/" }),
    rule("transport-stays-in-host", { pathNot: "^src/host/" }, { path: "^src/host/(http|socket)\\.ts$" }),
  ],
  options: { tsPreCompilationDeps: true, includeOnly: "^src/" },
};

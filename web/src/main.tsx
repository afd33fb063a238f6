import { render } from "preact";
import { App } from "./app/App";
import { supplyHas } from "./app/has";
import { startOffline } from "./host/offline";
import { reloadIfOutdated } from "./host/upgrade";
import "./lib/keys";
import { language, setLanguage } from "./lib/texts";
// Where two rules are equally specific, the later sheet wins.
import "@fontsource-variable/nunito/wght.css";
import "./ui/base.css";
import "./screens/home/home.css";
import "./table/table.css";
import "./table/people/people.css";

// Vite reports each script or style sheet that an `import()` fails to load.
addEventListener("vite:preloadError", () => void reloadIfOutdated());
void startOffline();
void Promise.all([setLanguage(language.value), supplyHas()]).then(() => {
  render(<App />, document.getElementById("app") ?? document.body);
  document.getElementById("unopened")?.remove();
});

import { render } from "preact";
import { App } from "./app/App";
import { startOffline } from "./host/offline";
import "./lib/keys";
import { language, setLanguage } from "./lib/texts";
// Where two rules are equally specific, the later sheet wins.
import "@fontsource-variable/nunito/wght.css";
import "./ui/base.css";
import "./screens/home/home.css";
import "./table/table.css";
import "./table/people/people.css";

void startOffline();
await setLanguage(language.value);
render(<App />, document.getElementById("app") ?? document.body);

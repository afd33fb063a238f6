import "@fontsource-variable/nunito/wght.css";
import "./ui/base.css";
import "./screens/home/home.css";
import "./table/table.css";
import "./table/people/people.css";
import "./lib/keys";
import { render } from "preact";
import { App } from "./app/App";
import { language, setLanguage } from "./lib/texts";

await setLanguage(language.value);
render(<App />, document.getElementById("app") ?? document.body);

import "@fontsource-variable/nunito/wght.css";
import "./styles/base.css";
import "./styles/home.css";
import "./styles/table.css";
import "./app/keys";
import { render } from "preact";
import { App } from "./app/App";
import { language, setLanguage } from "./app/texts";

await setLanguage(language.value);
render(<App />, document.getElementById("app") ?? document.body);

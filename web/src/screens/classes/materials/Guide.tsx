/** How to run a class on this site, on one page. */
import { settings } from "../../../host/settings";
import { hasText, t } from "../../../lib/texts";
import { Button } from "../../../ui/Icon";
import { Section } from "../../../ui/Section";
import "./handout.css";
import { names } from "./names";

const STEPS = ["class", "cards", "work", "pupils", "answers", "report"];
const NOTES = ["keep", "privacy", "trouble", "front"];

export function Guide() {
  const named = names();
  // A text that depends on where the class lives has a version for each way.
  const say = (key: string): string =>
    t(hasText(`guide.${key}`) ? `guide.${key}` : `guide.${key}.${settings.server ? "server" : "device"}`, named);
  return (
    <Section title={t("guide.title")} back="#/teach">
      <div class="handout-bar">
        <Button icon="print" class="primary" label={t("unit.print")} onClick={() => print()} />
      </div>
      <article class="handout">
        <header>
          <div>
            <p class="handout-kicker">{`${location.host}${location.pathname}`.replace(/\/$/, "")}</p>
            <h2>{t("guide.heading")}</h2>
            <p>
              {t("guide.intro")} {say("way")}
            </p>
          </div>
        </header>
        <ol class="handout-steps">
          {STEPS.map((step, index) => (
            <li key={step}>
              <p class="handout-number" aria-hidden="true">
                {index + 1}
              </p>
              <div>
                <h3>{t(`guide.${step}.title`)}</h3>
                <p>{say(step)}</p>
              </div>
            </li>
          ))}
        </ol>
        <div class="handout-notes">
          {NOTES.map((note) => (
            <section key={note}>
              <h3>{t(`guide.${note}.title`)}</h3>
              <p>{say(note)}</p>
            </section>
          ))}
        </div>
        <p class="note">{t("unit.foot")}</p>
      </article>
    </Section>
  );
}

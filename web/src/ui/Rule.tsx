import type { ComponentChildren } from "preact";
import { t } from "../lib/texts";

/** One illustrated step of a rules page, worded by `topic.title` and `topic.text`. */
export function Rule({ topic, children }: { topic: string; children: ComponentChildren }) {
  return (
    <section class="rule">
      <div class="figure" aria-hidden="true">
        {children}
      </div>
      <div>
        <h3>{t(`${topic}.title`)}</h3>
        <p>{t(`${topic}.text`)}</p>
      </div>
    </section>
  );
}

/** What the printed rules leave open, each with the reason for our choice. */
export function Rulings({ keys }: { keys: string[] }) {
  return (
    <section class="rulings">
      <h3>{t("rules.rulings")}</h3>
      <p class="note">{t("rules.rulings-note")}</p>
      <ul>
        {keys.map((key) => (
          <li key={key}>{t(key)}</li>
        ))}
      </ul>
    </section>
  );
}

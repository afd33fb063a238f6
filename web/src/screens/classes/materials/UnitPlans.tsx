/** The lesson plans of the six-week unit. Each prints on one page. */
import { towerOf, type Bearing } from "../../../games/angles/geometry";
import { settings } from "../../../host/settings";
import { listOf, t } from "../../../lib/texts";
import { Choice } from "../../../ui/Choice";
import { Button, Icon } from "../../../ui/Icon";
import { Section } from "../../../ui/Section";
import { Drawing } from "../../learn/Drawing";
import { painted } from "../../learn/taskState";
import "./handout.css";
import { names } from "./names";
import WEEKS from "./weeks.json";

type Week = (typeof WEEKS)[number];

const ICONS = { class: "person", board: "board", halves: "flip", pairs: "tower" } as const;
const NOTES = ["say", "watch", "easier", "harder"];

function Plan({ number, week: { screen, tasks, steps, tower, facing } }: { number: number; week: Week }) {
  const named = names();
  const say = (key: string): string => t(`unit.${number}.${key}`, named);
  const minutes = (count: number): number => steps.slice(0, count).reduce((sum, step) => sum + step.minutes, 0);
  return (
    <article class="handout">
      <header>
        <div>
          <p class="handout-kicker">{t("unit.kicker", { number, minutes: minutes(steps.length) })}</p>
          <h2>{say("title")}</h2>
          <p>
            <b>{t("unit.aim")}</b> {say("aim")}
          </p>
          <p>
            <b>{t("unit.need")}</b> {t("unit.need.always")} {say("need")}
          </p>
          <p>
            <b>{t("unit.screen")}</b> {listOf(screen.map((activity) => named[activity] ?? activity))}.{" "}
            {tasks && t("unit.tasks", { tasks })} {!settings.server && t("unit.hand-in")}
          </p>
        </div>
        <figure>
          <Drawing
            blocks={painted(towerOf(tower)).map((block) => ({ ...block, dotted: true }))}
            facing={facing as Bearing}
            labels="NESW"
          />
          <figcaption>{say("picture")}</figcaption>
        </figure>
      </header>
      <ol class="handout-steps">
        {steps.map((step, index) => (
          <li key={index}>
            <p class="handout-time">{t("unit.minutes", { from: minutes(index), to: minutes(index + 1) })}</p>
            <div>
              <h3>
                <Icon name={ICONS[step.where as keyof typeof ICONS]} />
                {t(`unit.where.${step.where}`, { minutes: step.minutes / 2 })}
              </h3>
              {step.where === "halves" ? (
                ["tablets", "tables"].map((half) => (
                  <p key={half}>
                    <b>{t(`unit.half.${half}`)}</b> {say(`${index + 1}.${half}`)}
                  </p>
                ))
              ) : (
                <p>{say(`${index + 1}`)}</p>
              )}
            </div>
          </li>
        ))}
      </ol>
      <div class="handout-notes">
        {NOTES.map((note) => (
          <section key={note}>
            <h3>{t(`unit.${note}`)}</h3>
            <p>{say(note)}</p>
          </section>
        ))}
      </div>
      <p class="note">
        {t("unit.options", named)}
        <br />
        {t("unit.foot")}
      </p>
    </article>
  );
}

export function UnitPlans({ week = "", back }: { week?: string; back: string }) {
  const numbers = WEEKS.map((_, index) => String(index + 1));
  const shown = ["all", ...numbers].includes(week) ? week : "1";
  return (
    <Section title={t("unit.title")} back={back}>
      <div class="handout-bar">
        <Choice
          label={t("unit.week")}
          value={shown}
          choices={[...numbers.map((value) => ({ value, label: value })), { value: "all", label: t("unit.all") }]}
          onChange={(to) => location.replace(`#/teach/unit/${to}`)}
        />
        <Button icon="print" class="primary" label={t("unit.print")} onClick={() => print()} />
        <a class="button" href="#/teach/board">
          <Icon name="board" />
          {t("board.title")}
        </a>
        <a class="button" href="#/print">
          <Icon name="save" />
          {t("unit.kit")}
        </a>
      </div>
      {WEEKS.map(
        (each, index) => ["all", numbers[index]].includes(shown) && <Plan key={index} number={index + 1} week={each} />,
      )}
    </Section>
  );
}

/** Where a puzzle is chosen: today's, an earlier day's, or a new one of any kind. */
import { useEffect, useState } from "preact/hooks";
import { GAMES } from "../../games/games";
import type { PuzzleKind } from "../../host/types";
import { saveJson } from "../../lib/saving";
import { t } from "../../lib/texts";
import { Boxes, type Box } from "../../ui/Boxes";
import { Dialog } from "../../ui/Dialog";
import { Button, Icon } from "../../ui/Icon";
import { Section } from "../../ui/Section";
import { dailyName, daysBefore, dayWords, today } from "./days";
import { eraseProgress, hasSolved, solved, streak } from "./progress";
import { freshLink, levelWords } from "./words";

const LEVELS = { tower: ["easy", "medium", "hard"], stacko: ["1", "2", "3"], angles: ["1", "2", "3"] } as const;
const COLOURS = ["#e9b872", "#4f9d8f", "#d9694a", "#7d8fc9", "#f0d9a8"];
/** Four flat blocks that fill a floor. */
const FLOOR = "0001011122232333";
/** The box, with the last block still above its place. */
const NEARLY_FULL = [0, 1, 2, 3, 4, 5].flatMap((y) =>
  [...FLOOR].map((block, cell): Box => {
    const [x, z] = y % 2 ? [cell % 4, cell >> 2] : [cell >> 2, cell % 4];
    const lift = y === 5 && block === "3" ? 1.6 : 0;
    return { at: [x, y + lift, z], size: [1, 1, 1], colour: COLOURS[(Number(block) + 2 * y) % 5] ?? "" };
  }),
);
const PICTURES: Record<PuzzleKind, Box[]> = { tower: NEARLY_FULL, stacko: GAMES.stacko.art, angles: GAMES.angles.art };

export function Lobby() {
  const [day, setDay] = useState(today);
  // A tab may be left open overnight.
  useEffect(() => {
    const timer = setInterval(() => setDay(today()), 5000);
    return () => clearInterval(timer);
  }, []);
  return (
    <Section title={t("home.puzzles")}>
      <Daily day={day} />
      <div class="puzzle-kinds">
        {(Object.keys(LEVELS) as PuzzleKind[]).map((kind) => (
          <Offer key={kind} kind={kind} />
        ))}
      </div>
      <SavedProgress day={day} />
    </Section>
  );
}

function Daily({ day }: { day: string }) {
  const [other, setOther] = useState(daysBefore(day, 7));
  const done = hasSolved(dailyName(day));
  const open = (event: Event): void => {
    event.preventDefault();
    location.hash = `#/puzzles/${dailyName(other)}`;
  };
  return (
    <section class="puzzle-card puzzle-daily">
      <div>
        <h2>{t("puzzle.daily")}</h2>
        <p class="note">{dayWords(day, { dateStyle: "full" })}</p>
        <p class="puzzle-streak">
          <Icon name="star" /> {t("puzzle.streak", { count: streak(solved.value, day) })}
        </p>
        <a class={done ? "button" : "button primary"} href={`#/puzzles/${dailyName(day)}`}>
          {done && <Icon name="check" />} {t(done ? "puzzle.daily.done" : "puzzle.daily.play")}
        </a>
      </div>
      <div>
        <h3>{t("puzzle.earlier")}</h3>
        <ol class="puzzle-days">
          {[6, 5, 4, 3, 2, 1].map((back) => (
            <Day key={back} day={daysBefore(day, back)} />
          ))}
        </ol>
        <form onSubmit={open}>
          <input
            type="date"
            required
            aria-label={t("puzzle.other-day")}
            min="2000-01-01"
            max={day}
            value={other}
            onInput={(event) => setOther(event.currentTarget.value)}
          />
          <button>{t("puzzle.open-day")}</button>
        </form>
      </div>
    </section>
  );
}

function Day({ day }: { day: string }) {
  const done = hasSolved(dailyName(day));
  return (
    <li>
      <a class={done ? "button puzzle-done" : "button"} href={`#/puzzles/${dailyName(day)}`} title={dayWords(day)}>
        <small>{dayWords(day, { weekday: "short" })}</small> {dayWords(day, { day: "numeric" })}
        {done && <Icon name="check" />}
        {done && <span class="unseen">{t("puzzle.is-solved")}</span>}
      </a>
    </li>
  );
}

function Offer({ kind }: { kind: PuzzleKind }) {
  const count = solved.value.filter(({ name }) => name.startsWith(`${kind}-`)).length;
  return (
    <section class="puzzle-card puzzle-offer" aria-labelledby={`puzzle-${kind}`}>
      <Boxes boxes={PICTURES[kind]} />
      <div>
        <h2 id={`puzzle-${kind}`}>{t(`puzzle.kind.${kind}`)}</h2>
        <p>{t(`puzzle.about.${kind}`)}</p>
        {count > 0 && <p class="note">{t("puzzle.count", { count })}</p>}
      </div>
      <div class="puzzle-row">
        {LEVELS[kind].map((level) => (
          <button key={level} onClick={() => (location.hash = freshLink(kind, level))}>
            {levelWords(kind, level)}
          </button>
        ))}
      </div>
    </section>
  );
}

function SavedProgress({ day }: { day: string }) {
  const [asking, setAsking] = useState(false);
  const entries = solved.value;
  const save = (): void => saveJson(`teeter-puzzles-${day}.json`, { streak: streak(entries, day), solved: entries });
  const erase = (): void => {
    eraseProgress();
    setAsking(false);
  };
  return (
    <section class="puzzle-keeping">
      <p class="note">
        {t("puzzle.count", { count: entries.length })} {t("puzzle.kept")}
      </p>
      <Button
        icon="save"
        label={t("puzzle.export")}
        aria-disabled={!entries.length}
        onClick={() => entries.length && save()}
      />
      <button aria-disabled={!entries.length} onClick={() => setAsking(entries.length > 0)}>
        {t("puzzle.erase")}
      </button>
      {asking && (
        <Dialog title={t("puzzle.erase")} onClose={() => setAsking(false)}>
          <p>{t("puzzle.erase.warning")}</p>
          <button class="primary" onClick={erase}>
            {t("puzzle.erase.yes")}
          </button>
          <button onClick={() => setAsking(false)}>{t("puzzle.erase.no")}</button>
        </Dialog>
      )}
    </section>
  );
}

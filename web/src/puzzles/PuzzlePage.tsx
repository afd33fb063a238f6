/** One puzzle, on its game's own board. */
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { GAMES, type BoardComponent } from "../app/games";
import { t } from "../app/texts";
import { Preferences } from "../table/Menu";
import { LinkAlert, Log } from "../table/TablePage";
import { explain } from "../table/words";
import { LinkField, useAddress } from "../together/Invite";
import { Dialog } from "../ui/Dialog";
import { Icon, IconButton } from "../ui/Icon";
import { RulesDialog } from "../ui/RulesDialog";
import { LanguagePicker } from "../ui/Settings";
import { useOpening } from "../ui/useOpening";
import { fetchPuzzle, PASSING } from "./api";
import { Controls } from "./Controls";
import { dayOf, dayWords } from "./days";
import { Line } from "./line";
import { hasSolved, movesLeftIn } from "./progress";
import { Solving } from "./solving";
import { levelWords } from "./words";

interface Opened {
  session: Solving;
  Board: BoardComponent;
}

async function open(name: string): Promise<Opened> {
  const puzzle = await fetchPuzzle(name);
  const line = new Line(name, puzzle);
  await line.resume(movesLeftIn(name));
  return { session: new Solving(line), Board: await GAMES[puzzle.position.game].board() };
}

export function PuzzlePage({ name }: { name: string }): JSX.Element {
  const { opened, problem } = useOpening(() => open(name), PASSING);
  if (opened) return <Table {...opened} />;
  return (
    <main class="waiting">
      <p role="status">{problem ? explain(problem) : t("puzzle.opening")}</p>
      <a class="button" href="#/puzzles">
        {t("puzzle.all")}
      </a>
    </main>
  );
}

function Table({ session, Board }: Opened): JSX.Element {
  const [dialog, setDialog] = useState<"menu" | "rules" | null>(null);
  const close = (): void => setDialog(null);
  const { name, puzzle, moves } = session.line;
  const { kind, level, goal, position } = puzzle;
  const status = session.status.value;
  const day = dayOf(name);
  const title = `${t(kind === "tower" ? "puzzle.kind.tower" : `game.${kind}`)} · ${levelWords(kind, level)}`;
  const going = session.line.status === "playing" && moves.length > 0;
  const task = going
    ? t(`puzzle.going.${kind === "tower" ? "tower" : "win"}`, { count: goal - moves.length })
    : t(`puzzle.task.${kind}`, { count: goal });

  useLayoutEffect(() => session.connect(), []);
  useEffect(() => void (document.title = `${title} · Teeter`), [title]);

  return (
    <main
      class="table puzzle"
      data-version={session.shown.value.version}
      data-ready={session.current.value}
      data-status={status}
    >
      <header class="bar">
        <a class="button icon-button" href="#/puzzles" aria-label={t("puzzle.all")} title={t("puzzle.all")}>
          <Icon name="back" />
        </a>
        <div class="puzzle-title">
          <h1>
            {title}
            {hasSolved(name) && <Icon name="check" />}
            {hasSolved(name) && <span class="unseen">{t("puzzle.is-solved")}</span>}
          </h1>
          <p aria-live="polite">{day && !going ? `${dayWords(day, { dateStyle: "medium" })} · ${task}` : task}</p>
        </div>
        <IconButton icon="menu" label={t("table.menu")} onClick={() => setDialog("menu")} />
      </header>
      <Board session={session} />
      <Controls session={session} />
      <Log session={session} />
      <LinkAlert session={session} />
      {dialog === "rules" && <RulesDialog game={position.game} onClose={close} />}
      {dialog === "menu" && (
        <Dialog title={t("table.menu")} onClose={close}>
          <p>{t(`puzzle.about.${kind}`)}</p>
          <div class="menu">
            <button onClick={() => setDialog("rules")}>
              <Icon name="book" /> {t("rules")}
            </button>
            <LanguagePicker />
          </div>
          <Link name={name} />
          <Preferences game={position.game} />
        </Dialog>
      )}
    </main>
  );
}

function Link({ name }: { name: string }): JSX.Element {
  const { address } = useAddress();
  return (
    <section class="puzzle-link">
      <h3>{t("puzzle.link")}</h3>
      <LinkField link={`${address}#/puzzles/${name}`} label={t("puzzle.link")} />
    </section>
  );
}

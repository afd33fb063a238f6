/** One puzzle, on its game's own board. */
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { GAMES, type BoardComponent } from "../../games/games";
import { explain, TEMPORARY } from "../../host/client";
import { fetchPuzzle, fetchSeeds } from "../../host/puzzles";
import type { Problem } from "../../host/types";
import { t } from "../../lib/texts";
import { Preferences } from "../../table/Menu";
import { LinkField } from "../../table/people/Invite";
import { RulesDialog } from "../../table/RulesDialog";
import { ConnectionAlert, Log } from "../../table/Status";
import { CompileProgress } from "../../ui/CompileProgress";
import { Dialog } from "../../ui/Dialog";
import { BackLink, Button, Icon, IconButton } from "../../ui/Icon";
import { LanguagePicker } from "../../ui/Settings";
import { useAddress } from "../../ui/useAddress";
import { useLate } from "../../ui/useLate";
import { useLoad } from "../../ui/useLoad";
import { useTapGuard } from "../../ui/useTapGuard";
import { Controls } from "./Controls";
import { dayOf, dayWords } from "./days";
import { findUnfinished, freshName, hasSolved, shown, solved } from "./progress";
import { PuzzleTable } from "./puzzleTable";
import { PuzzleSession } from "./session";
import { levelWords } from "./words";

interface Opened {
  session: PuzzleSession;
  Board: BoardComponent;
}

async function open(name: string): Promise<Opened> {
  const puzzle = await fetchPuzzle(name);
  const table = new PuzzleTable(name, puzzle);
  await table.resume(findUnfinished(name)?.moves ?? []);
  const game = GAMES[puzzle.position.game];
  return { session: new PuzzleSession(game, table), Board: await game.loadBoard() };
}

export function PuzzlePage({ name }: { name: string }) {
  const { opened, problem } = useLoad(() => open(name), TEMPORARY);
  return opened ? <PuzzleScreen {...opened} /> : <Waiting problem={problem} />;
}

/** Goes on to a new puzzle's address. The seed is in that, so the same link always gives the same puzzle. */
export function FreshPuzzle({ level }: { level: string }) {
  const { opened: seeds, problem } = useLoad(fetchSeeds, TEMPORARY);
  useEffect(() => {
    const used = [...solved.peek().map(({ name }) => name), ...shown.peek()];
    if (seeds !== undefined) location.replace(`#/puzzles/${freshName(level, seeds, used)}`);
  }, [seeds]);
  return <Waiting problem={problem} />;
}

function Waiting({ problem }: { problem?: Problem }) {
  const late = useLate();
  const failed = problem && problem.reason !== "too-many-requests";
  return (
    <main class="waiting">
      <p role="status">{failed ? explain(problem) : t(late ? "problem.late" : "puzzle.opening")}</p>
      <CompileProgress />
      <a class="button" href="#/puzzles">
        {t("puzzle.all")}
      </a>
    </main>
  );
}

function PuzzleScreen({ session, Board }: Opened) {
  const [dialog, setDialog] = useState<"menu" | "rules" | null>(null);
  const close = (): void => setDialog(null);
  const closeAnd = (act: () => void) => (): void => {
    close();
    act();
  };
  const guard = useTapGuard(dialog);
  const { name, puzzle, moves } = session.table;
  const { kind, level, goal } = puzzle;
  const status = session.status.value;
  const day = dayOf(name);
  const title = `${t(kind === "tower" ? "puzzle.kind.tower" : `game.${kind}`)} · ${levelWords(kind, level)}`;
  const going = session.table.status === "playing" && moves.length > 0;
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
        <BackLink href="#/puzzles" label={t("puzzle.all")} />
        <div class="puzzle-title">
          <h1>
            {title}
            {hasSolved(name) && <Icon name="check" />}
            {hasSolved(name) && <span class="unseen">{t("puzzle.is-solved")}</span>}
          </h1>
          <p aria-live="polite">{day && !going ? `${dayWords(day, { dateStyle: "medium" })} · ${task}` : task}</p>
          {puzzle.reused_day && !going && (
            <p class="note">{t("puzzle.reused", { day: dayWords(puzzle.reused_day, { dateStyle: "medium" }) })}</p>
          )}
        </div>
        <IconButton icon="menu" label={t("table.menu")} onClick={() => setDialog("menu")} />
      </header>
      <Board session={session} />
      <Controls session={session} />
      <Log session={session} />
      <ConnectionAlert session={session} />
      {dialog === "rules" && <RulesDialog game={session.game} onClose={close} />}
      {dialog === "menu" && (
        <Dialog title={t("table.menu")} onClose={close}>
          <p>{t(`puzzle.about.${kind}`)}</p>
          <div class="menu">
            <Button icon="first" label={t("puzzle.restart")} onClick={closeAnd(() => session.rewind(0))} />
            <Button icon="book" label={t("rules")} onClick={() => setDialog("rules")} />
            <LanguagePicker />
          </div>
          {session.canHelp.value && (
            <section class="puzzle-link">
              <Button icon="eye" label={t("puzzle.solution")} onClick={guard(closeAnd(() => void session.reveal()))} />
              {!hasSolved(name) && <p class="note">{t("puzzle.solution.note")}</p>}
            </section>
          )}
          <Link name={name} />
          <Preferences game={session.game} />
        </Dialog>
      )}
    </main>
  );
}

function Link({ name }: { name: string }) {
  const { address } = useAddress();
  return (
    <section class="puzzle-link">
      <h3>{t("puzzle.link")}</h3>
      <LinkField link={`${address}#/puzzles/${name}`} label={t("puzzle.link")} />
    </section>
  );
}

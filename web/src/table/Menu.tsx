import { useState } from "preact/hooks";
import { problemOf } from "../host/client";
import { muted, noWebGl, prefersFlat, showTips } from "../lib/prefs";
import { t } from "../lib/texts";
import { Dialog } from "../ui/Dialog";
import { Button, Icon } from "../ui/Icon";
import { LanguagePicker, Switch } from "../ui/Settings";
import { changePlayer } from "./changePlayer";
import type { Game } from "./game";
import { hasHelpingHand } from "./plans";
import { PlayerFace } from "./PlayerFace";
import { RulesDialog } from "./RulesDialog";
import { saveGame } from "./savedGame";
import type { Session } from "./session";

function HelpingHands({ session }: { session: Session }) {
  const view = session.latest.value;
  if (view.over || !view.you.length || !hasHelpingHand(view.options)) return null;
  return (
    <fieldset class="helping-hands">
      <legend>{t("help.title")}</legend>
      {view.you.map((seat) => (
        <label key={seat} class="switch">
          <span>
            <PlayerFace view={view} seat={seat} />
            <bdi>{session.name(seat)}</bdi>
          </span>
          <input
            type="checkbox"
            checked={view.players[seat]?.help}
            onChange={(event) => void changePlayer(session, seat, { help: event.currentTarget.checked })}
          />
        </label>
      ))}
    </fieldset>
  );
}

function EarlierGames({ session }: { session: Session }) {
  const { id, game_number } = session.latest.value;
  const numbers = Array.from({ length: game_number - 1 }, (_, index) => index + 1);
  if (!numbers.length) return null;
  return (
    <nav class="earlier-games" aria-labelledby="earlier-games">
      <h3 id="earlier-games">{t("menu.games")}</h3>
      {numbers.map((number) => (
        <a key={number} class="button" href={`#/table/${id}/game/${number}`}>
          {t("menu.game", { number })}
        </a>
      ))}
    </nav>
  );
}

interface Props {
  session: Session;
  onPeople: () => void;
  onClose: () => void;
}

export function Menu({ session, onPeople, onClose }: Props) {
  const [page, setPage] = useState<"menu" | "rules" | "resign">("menu");
  const view = session.latest.value;
  const { game, inClass } = session;
  const earlier = session.api.game;
  const hidden = !view.over && !!game.hidesCards?.(view);
  const closing = (work: () => Promise<void>) => (): void => {
    onClose();
    work().catch((error: unknown) => session.refuse(problemOf(error)));
  };

  if (page === "rules") return <RulesDialog game={game} onClose={onClose} />;
  if (page === "resign") {
    return (
      <Dialog key={page} title={t("table.resign")} onClose={onClose}>
        <p>{t("table.resign-warning")}</p>
        {view.you.map((seat) => (
          <button
            key={seat}
            class={seat === view.to_move || view.you.length === 1 ? "primary" : ""}
            onClick={closing(() => session.resign(seat))}
          >
            {t("table.resign-as", { name: session.name(seat) })}
          </button>
        ))}
        <button onClick={onClose}>{t("table.play-on")}</button>
      </Dialog>
    );
  }
  const rules = <Button icon="book" label={t("rules")} onClick={() => setPage("rules")} />;
  const resign = !view.over && view.you.length > 0 && (
    <Button icon="flag" label={t("table.resign")} onClick={() => setPage("resign")} />
  );
  if (inClass) {
    return (
      <Dialog key={page} title={t("table.menu")} onClose={onClose}>
        <div class="menu">
          {rules}
          {resign}
        </div>
        <div>
          <Switch label={t("mute")} on={muted} />
          <Switch label={t("table.hints")} on={inClass.tips} />
        </div>
      </Dialog>
    );
  }
  return (
    <Dialog key={page} title={t("table.menu")} onClose={onClose}>
      <HelpingHands session={session} />
      <div class="menu">
        {rules}
        {!session.onDevice && !earlier && <Button icon="person" label={t("people.title")} onClick={onPeople} />}
        {view.moves.length > 0 && (
          <Button
            icon="previous"
            label={t("moves.list")}
            onClick={() => {
              onClose();
              session.lookAt(view.moves.length);
            }}
          />
        )}
        <Button icon="save" label={t("table.save")} disabled={hidden} onClick={closing(() => saveGame(session))} />
        {!session.onDevice && game.hasPlan?.(view) && (
          <a class="button" href={`#/print/plan/${view.id}${earlier ? `/${earlier}` : ""}`}>
            <Icon name="print" /> {t("table.plan")}
          </a>
        )}
        {resign}
        <LanguagePicker />
      </div>
      {hidden && <p class="note">{t("problem.record-hidden")}</p>}
      <EarlierGames session={session} />
      <Preferences game={game} />
    </Dialog>
  );
}

export function Preferences({ game }: { game: Game }) {
  return (
    <>
      {game.Preferences && <game.Preferences />}
      <div>
        <Switch label={t("mute")} on={muted} />
        <Switch label={t("table.hints")} on={showTips[game.name]} />
        {noWebGl.value ? (
          <p class="note">{t("table.no-webgl")}</p>
        ) : (
          <Switch label={t("table.flat")} on={prefersFlat} />
        )}
      </div>
    </>
  );
}

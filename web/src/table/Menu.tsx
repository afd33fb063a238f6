import { useState } from "preact/hooks";
import { problemOf } from "../host/client";
import { muted, noWebGl, prefersFlat, showTips } from "../lib/prefs";
import { dated, saveJson } from "../lib/saving";
import { t } from "../lib/texts";
import { Dialog } from "../ui/Dialog";
import { Button, Icon } from "../ui/Icon";
import { LanguagePicker, Switch } from "../ui/Settings";
import type { Game } from "./game";
import { MoveList } from "./Moves";
import { RulesDialog } from "./RulesDialog";
import type { Session } from "./session";

async function saveRecord(session: Session): Promise<void> {
  const record = { ...(await session.api.record()), bots: session.latest.peek().seats.map((seat) => seat.bot) };
  saveJson(dated(record.game, "json"), record);
}

interface Props {
  session: Session;
  onPeople: () => void;
  onClose: () => void;
}

export function Menu({ session, onPeople, onClose }: Props) {
  const [page, setPage] = useState<"menu" | "rules" | "resign">("menu");
  const view = session.latest.value;
  const { game } = session;
  const hidden = game.hidesRecord?.(view) ?? false;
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
  return (
    <Dialog key={page} title={t("table.menu")} onClose={onClose}>
      <div class="menu">
        <Button icon="book" label={t("rules")} onClick={() => setPage("rules")} />
        <Button icon="save" label={t("table.save")} disabled={hidden} onClick={closing(() => saveRecord(session))} />
        <Button
          icon="flag"
          label={t("table.resign")}
          disabled={view.over || !view.you.length}
          onClick={() => setPage("resign")}
        />
        {!session.onDevice && <Button icon="person" label={t("people.title")} onClick={onPeople} />}
        {!session.onDevice && game.hasPlan?.(view) && (
          <a class="button" href={`#/print/plan/${view.id}`}>
            <Icon name="print" /> {t("table.plan")}
          </a>
        )}
        <LanguagePicker />
      </div>
      {hidden && <p class="note">{t("problem.record-hidden")}</p>}
      <Preferences game={game} />
      {view.moves.length > 0 && (
        <section>
          <h3>{t("moves.list")}</h3>
          <MoveList session={session} onPick={onClose} />
        </section>
      )}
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

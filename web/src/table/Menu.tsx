import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { problemOf } from "../api/client";
import type { GameName } from "../api/types";
import { hints, muted, noWebGl, prefersFlat } from "../app/prefs";
import { dated, saveJson } from "../app/saving";
import { t } from "../app/texts";
import { AnglesStyle } from "../home/Setup";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { RulesDialog } from "../ui/RulesDialog";
import { LanguagePicker, Switch } from "../ui/Settings";
import { MoveList } from "./Moves";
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

export function Menu({ session, onPeople, onClose }: Props): JSX.Element {
  const [page, setPage] = useState<"menu" | "rules" | "resign">("menu");
  const view = session.latest.value;
  const hidden = view.game === "angles" && view.options.hand === "pile" && !view.over;
  const closing = (work: () => Promise<void>) => (): void => {
    onClose();
    work().catch((error: unknown) => session.refuse(problemOf(error)));
  };

  if (page === "rules") return <RulesDialog game={view.game} onClose={onClose} />;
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
        <button onClick={() => setPage("rules")}>
          <Icon name="book" /> {t("rules")}
        </button>
        <button disabled={hidden} onClick={closing(() => saveRecord(session))}>
          <Icon name="save" /> {t("table.save")}
        </button>
        <button disabled={view.over || !view.you.length} onClick={() => setPage("resign")}>
          <Icon name="flag" /> {t("table.resign")}
        </button>
        <button onClick={onPeople}>
          <Icon name="person" /> {t("people.title")}
        </button>
        {view.game === "angles" && view.board.blocks.length > 0 && (
          <a class="button" href={`#/print/plan/${view.id}`}>
            <Icon name="print" /> {t("table.plan")}
          </a>
        )}
        <LanguagePicker />
      </div>
      {hidden && <p class="note">{t("problem.record-hidden")}</p>}
      <Preferences game={view.game} />
      {view.moves.length > 0 && (
        <section>
          <h3>{t("moves.list")}</h3>
          <MoveList session={session} onPick={onClose} />
        </section>
      )}
    </Dialog>
  );
}

export function Preferences({ game }: { game: GameName }): JSX.Element {
  return (
    <>
      {game === "angles" && <AnglesStyle />}
      <div>
        <Switch label={t("mute")} on={muted} />
        <Switch label={t("table.hints")} on={hints[game]} />
        {noWebGl.value ? (
          <p class="note">{t("table.no-webgl")}</p>
        ) : (
          <Switch label={t("table.flat")} on={prefersFlat} />
        )}
      </div>
    </>
  );
}

import { useState } from "preact/hooks";
import { GAMES } from "../../games/games";
import { isDeviceTable, isOutOfReach } from "../../host/client";
import { settings } from "../../host/settings";
import { languageTag, listOf, t } from "../../lib/texts";
import { forgetTable, tables, type KnownTable } from "../../table/knownTables";
import { seatName } from "../../table/words";
import { Boxes } from "../../ui/Boxes";
import { Dialog } from "../../ui/Dialog";
import { IconButton } from "../../ui/Icon";

/** Where a game is kept, if that is not where this page keeps its games. */
function placeOf(id: string): string | undefined {
  if (isOutOfReach(id)) return t("device.kept-on-server");
  return settings.server && isDeviceTable(id) ? t("device.kept-here") : undefined;
}

function Rows({ list, onForget }: { list: KnownTable[]; onForget: (id: string) => void }) {
  const date = new Intl.DateTimeFormat(languageTag(), { dateStyle: "medium", timeStyle: "short" });
  return (
    <ul>
      {list.map(
        ({ id, seen }) =>
          seen && (
            <li key={id}>
              <a href={isOutOfReach(id) ? undefined : `#/table/${id}`}>
                <Boxes boxes={GAMES[seen.game].art} />
                <span>
                  <strong>
                    {t(`game.${seen.game}`)} · {listOf(seen.seats.map((_, seat) => seatName(seen.seats, seat)))}
                  </strong>
                  <span class="note">
                    {t("home.moves", { count: seen.moves })} · {date.format(seen.at)}
                  </span>
                  {placeOf(id) && <span class="note">{placeOf(id)}</span>}
                </span>
              </a>
              <IconButton icon="close" label={t("home.forget")} onClick={() => onForget(id)} />
            </li>
          ),
      )}
    </ul>
  );
}

/** The unfinished games, and below them a collapsed list of the finished ones. */
export function Resume() {
  const [forgetting, setForgetting] = useState<string>();
  const open = tables.value.filter(({ seen }) => seen && !seen.over);
  const finished = tables.value.filter(({ seen }) => seen?.over);
  return (
    <div class="resume">
      {open.length > 0 && (
        <section aria-labelledby="resume">
          <h2 id="resume">{t("home.resume")}</h2>
          <Rows list={open} onForget={setForgetting} />
        </section>
      )}
      {finished.length > 0 && (
        <details>
          <summary>{t("home.finished", { number: finished.length })}</summary>
          <Rows list={finished} onForget={setForgetting} />
        </details>
      )}
      {forgetting && (
        <Dialog title={t("home.forget")} onClose={() => setForgetting(undefined)}>
          <p>{t(isDeviceTable(forgetting) ? "device.forget-warning" : "home.forget-warning")}</p>
          <button
            class="primary"
            onClick={() => {
              forgetTable(forgetting);
              setForgetting(undefined);
            }}
          >
            {t("home.forget-confirm")}
          </button>
        </Dialog>
      )}
    </div>
  );
}

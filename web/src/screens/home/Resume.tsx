import { useState } from "preact/hooks";
import { isDeviceTable, isOutOfReach } from "../../host/client";
import { settings } from "../../host/settings";
import { languageTag, listOf, t } from "../../lib/texts";
import { forgetTable, tables, type KnownTable } from "../../table/knownTables";
import { seatNames } from "../../table/words";
import { Avatar } from "../../ui/Avatar";
import { Dialog } from "../../ui/Dialog";
import { Icon, IconButton } from "../../ui/Icon";

const MOST_FACES = 3;

export function movesWords(count: number): string {
  return count ? t("home.moves", { count }) : t("home.no-moves");
}

/** Where a game is kept, if that is not where this page keeps its games. */
function placeOf(id: string): string | undefined {
  if (isOutOfReach(id)) return t("device.kept-on-server");
  return settings.server && isDeviceTable(id) ? t("device.kept-here") : undefined;
}

function Rows({ list, onForget }: { list: KnownTable[]; onForget: (id: string) => void }) {
  const date = new Intl.DateTimeFormat(languageTag(), { day: "numeric", month: "short" });
  return (
    <ul>
      {list.map(
        ({ id, seen }) =>
          seen && (
            <li key={id}>
              <a href={isOutOfReach(id) ? undefined : `#/table/${id}`}>
                <span class="faces">
                  {seen.players
                    ?.slice(0, MOST_FACES)
                    .map(
                      ({ animal, colour }, seat) =>
                        !seen.seats[seat]?.open && (
                          <Avatar key={seat} animal={animal} colour={colour} bot={Boolean(seen.seats[seat]?.bot)} />
                        ),
                    ) ?? <Icon name="person" />}
                </span>
                <span>
                  <strong>
                    {t(`game.${seen.game}`)} · {listOf(seatNames(seen))}
                  </strong>
                  <span class="note">{placeOf(id) ?? `${movesWords(seen.moves)} · ${date.format(seen.at)}`}</span>
                </span>
              </a>
              <IconButton icon="close" label={t("home.forget")} onClick={() => onForget(id)} />
            </li>
          ),
      )}
    </ul>
  );
}

/** The unfinished games in one row, or the finished ones in a collapsed list. */
export function Resume({ finished = false }: { finished?: boolean }) {
  const [forgetting, setForgetting] = useState<string>();
  const list = tables.value.filter(({ seen, inClass }) => !inClass && seen?.over === finished);
  if (!list.length) return null;
  return (
    <div class="resume">
      {finished ? (
        <details class="folded">
          <summary>{t("home.finished", { number: list.length })}</summary>
          <Rows list={list} onForget={setForgetting} />
        </details>
      ) : (
        <section aria-labelledby="resume">
          <h2 id="resume">{t("home.resume")}</h2>
          <Rows list={list} onForget={setForgetting} />
        </section>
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

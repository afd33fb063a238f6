import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { forget, tables, type KnownTable } from "../app/tables";
import { languageTag, listOf, t } from "../app/texts";
import { seatName } from "../table/words";
import { Boxes } from "../ui/Boxes";
import { Dialog } from "../ui/Dialog";
import { IconButton } from "../ui/Icon";
import { ART } from "./art";

function Rows({ list, onForget }: { list: KnownTable[]; onForget: (id: string) => void }): JSX.Element {
  const date = new Intl.DateTimeFormat(languageTag(), { dateStyle: "medium", timeStyle: "short" });
  return (
    <ul>
      {list.map(
        ({ id, seen }) =>
          seen && (
            <li key={id}>
              <a href={`#/table/${id}`}>
                <Boxes boxes={ART[seen.game]} />
                <span>
                  <strong>
                    {t(`game.${seen.game}`)} · {listOf(seen.seats.map((_, seat) => seatName(seen.seats, seat)))}
                  </strong>
                  <span class="note">
                    {t("home.moves", { count: seen.moves })} · {date.format(seen.at)}
                  </span>
                </span>
              </a>
              <IconButton icon="close" label={t("home.forget")} onClick={() => onForget(id)} />
            </li>
          ),
      )}
    </ul>
  );
}

/** The games to go on with, and folded away under them the finished ones. */
export function Resume(): JSX.Element {
  const [doomed, setDoomed] = useState<string>();
  const open = tables.value.filter(({ seen }) => seen && !seen.over);
  const finished = tables.value.filter(({ seen }) => seen?.over);
  return (
    <div class="resume">
      {open.length > 0 && (
        <section aria-labelledby="resume">
          <h2 id="resume">{t("home.resume")}</h2>
          <Rows list={open} onForget={setDoomed} />
        </section>
      )}
      {finished.length > 0 && (
        <details>
          <summary>{t("home.finished", { number: finished.length })}</summary>
          <Rows list={finished} onForget={setDoomed} />
        </details>
      )}
      {doomed && (
        <Dialog title={t("home.forget")} onClose={() => setDoomed(undefined)}>
          <p>{t("home.forget-warning")}</p>
          <button
            class="primary"
            onClick={() => {
              forget(doomed);
              setDoomed(undefined);
            }}
          >
            {t("home.forget-confirm")}
          </button>
        </Dialog>
      )}
    </div>
  );
}

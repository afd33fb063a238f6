import { useState } from "preact/hooks";
import { readRecords } from "../../host/tables";
import { BOT_LEVELS, type GameRecord } from "../../host/types";
import { language, listOf, t } from "../../lib/texts";
import { openNewTable } from "../../table/newTable";
import { Dialog } from "../../ui/Dialog";
import { FileButton } from "../../ui/FileButton";

const MOST_MEGABYTES = 8;
const MOST_LISTED = 200;

/** Continues a saved game. A game that this page saved also has `bots`, the level of each seat that a bot had. */
function resume(record: GameRecord & { bots?: unknown }): Promise<void> {
  const bots: unknown[] = Array.isArray(record.bots) ? record.bots : [];
  const seats = record.players.map((name, seat) => {
    const bot = BOT_LEVELS.find((level) => level === bots[seat]);
    return bot ? { bot } : { name };
  });
  return openNewTable({ record, seats });
}

interface Props {
  /** Runs a request and shows what goes wrong with it. */
  request: (work: () => Promise<void>) => void;
  onError: (message: string) => void;
}

/** Opens a saved game at a new table. The host reads the file, so that it is read as `teeter replay` would. */
export function OpenRecord({ request, onError }: Props) {
  const [several, setSeveral] = useState<GameRecord[]>();

  function open(file: File): void {
    if (file.size > MOST_MEGABYTES * 2 ** 20) return onError(t("home.too-large", { file: file.name }));
    request(async () => {
      const [record, ...others] = await readRecords(file, language.value);
      if (record && others.length) setSeveral([record, ...others]);
      else if (record) await resume(record);
    });
  }

  return (
    <>
      <FileButton label={t("home.open")} onFile={open} />
      {several && (
        <Dialog title={t("home.which")} onClose={() => setSeveral(undefined)}>
          {several.length > MOST_LISTED && <p>{t("home.first-of", { shown: MOST_LISTED, total: several.length })}</p>}
          {several.slice(0, MOST_LISTED).map((record, index) => (
            <button
              key={index}
              onClick={() => {
                setSeveral(undefined);
                request(() => resume(record));
              }}
            >
              {index + 1}. {t(`game.${record.game}`)} · {listOf(record.players)} ·{" "}
              {t("home.moves", { count: record.moves.length })}
            </button>
          ))}
        </Dialog>
      )}
    </>
  );
}

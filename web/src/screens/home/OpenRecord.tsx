import { useState } from "preact/hooks";
import { readRecords } from "../../host/tables";
import type { GameRecord } from "../../host/types";
import { language, listOf, t } from "../../lib/texts";
import { openNewTable } from "../../table/newTable";
import { tableFor } from "../../table/savedGame";
import { Dialog } from "../../ui/Dialog";
import { FileButton } from "../../ui/FileButton";
import { movesWords } from "./Resume";

const MOST_MEGABYTES = 8;
const MOST_LISTED = 200;

const resume = (record: GameRecord): Promise<void> => openNewTable(tableFor(record));

/** The key of the sentence for a file that cannot be a saved game. The host finds every other fault. */
async function faultOf(file: File): Promise<string | undefined> {
  // Without zeros and the bytes of a byte order mark, JSON starts alike in UTF-8 and UTF-16.
  const bytes = new Uint8Array(await file.slice(0, 256).arrayBuffer());
  const start = String.fromCharCode(...bytes.filter((byte) => byte > 0 && byte < 128)).trim();
  if (/^\{\s*"format":\s*"Teeter backup/.test(start)) return "home.is-backup";
  if (/^[^[{]/.test(start)) return file.type.startsWith("image/") ? "home.is-picture" : "home.not-a-game";
  return file.size > MOST_MEGABYTES * 2 ** 20 ? "home.too-large" : undefined;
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
    request(async () => {
      const fault = await faultOf(file);
      if (fault) return onError(t(fault, { file: file.name }));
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
              {index + 1}. {t(`game.${record.game}`)} · {listOf(record.players)} · {movesWords(record.moves.length)}
            </button>
          ))}
        </Dialog>
      )}
    </>
  );
}

import type { JSX } from "preact";
import type { StackoView } from "../api/types";
import { flat } from "../app/prefs";
import { t } from "../app/texts";
import { Icon } from "../ui/Icon";

export function Replay({ view, onReplay }: { view: StackoView; onReplay: () => void }): JSX.Element | null {
  if (view.board.last?.to !== null || flat.value) return null;
  return (
    <button onClick={onReplay}>
      <Icon name="eye" /> {t("stacko.replay")}
    </button>
  );
}

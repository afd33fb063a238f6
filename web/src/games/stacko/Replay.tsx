import type { StackoView } from "../../host/types";
import { flat } from "../../lib/prefs";
import { t } from "../../lib/texts";
import { Button } from "../../ui/Icon";

export function Replay({ view, onReplay }: { view: StackoView; onReplay: () => void }) {
  if (view.board.last?.to !== null || flat.value) return null;
  return <Button icon="eye" label={t("stacko.replay")} onClick={onReplay} />;
}

import { t } from "../lib/texts";
import { Dialog } from "../ui/Dialog";
import type { Game } from "./game";

export function RulesDialog({ game, onClose }: { game: Game; onClose: () => void }) {
  return (
    <Dialog wide title={t("rules.title", { game: t(`game.${game.name}`) })} onClose={onClose}>
      <game.Rules />
    </Dialog>
  );
}

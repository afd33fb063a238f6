import type { JSX } from "preact";
import type { GameName } from "../api/types";
import { GAMES } from "../app/games";
import { t } from "../app/texts";
import { Dialog } from "./Dialog";

export function RulesDialog({ game, onClose }: { game: GameName; onClose: () => void }): JSX.Element {
  const { Rules } = GAMES[game];
  return (
    <Dialog wide title={t("rules.title", { game: t(`game.${game}`) })} onClose={onClose}>
      <Rules />
    </Dialog>
  );
}

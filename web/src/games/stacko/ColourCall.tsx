import type { ComponentChildren } from "preact";
import type { Colour } from "../../host/types";
import { t } from "../../lib/texts";
import { useTapGuard } from "../../ui/useTapGuard";
import { Face } from "./Face";
import { COLOURS } from "./faces";

/** The four colours that the Wild can name. */
export function ColourCall({
  hinted,
  chosen,
  onCall,
  children,
}: {
  hinted?: Colour;
  /** By hand, the colour is named before the block is laid, and can be changed until then. */
  chosen?: Colour | null;
  onCall: (colour: Colour) => void;
  children?: ComponentChildren;
}) {
  const guard = useTapGuard();
  return (
    <div class="stacko-colours" role="toolbar" aria-label={t("stacko.name-colour")}>
      {COLOURS.map((colour) => (
        <button
          key={colour}
          data-colour={colour}
          data-hinted={colour === hinted || undefined}
          aria-pressed={chosen === undefined ? undefined : colour === chosen}
          onClick={guard(() => onCall(colour))}
        >
          <Face face={colour} />
          {t(`stacko.colour.${colour}`)}
        </button>
      ))}
      {children}
    </div>
  );
}

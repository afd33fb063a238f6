import type { ComponentChildren } from "preact";
import type { Colour } from "../../host/types";
import { t } from "../../lib/texts";
import { Face } from "./Face";
import { COLOURS } from "./faces";

/** The four colours that the Wild can name. */
export function ColourCall({
  hinted,
  onCall,
  children,
}: {
  hinted?: Colour;
  onCall: (colour: Colour) => void;
  children?: ComponentChildren;
}) {
  return (
    <div class="stacko-colours" role="toolbar" aria-label={t("stacko.name-colour")}>
      {COLOURS.map((colour) => (
        <button
          key={colour}
          data-colour={colour}
          data-hinted={colour === hinted || undefined}
          onClick={() => onCall(colour)}
        >
          <Face face={colour} />
          {t(`stacko.colour.${colour}`)}
        </button>
      ))}
      {children}
    </div>
  );
}

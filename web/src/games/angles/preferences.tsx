/** How this browser plays Angles, at whichever table. */
import * as v from "valibot";
import { showTips } from "../../lib/prefs";
import { stored, storedFlag } from "../../lib/storage";
import { OptionChoice } from "../../ui/Choice";

const STYLES = ["guided", "book"] as const;
const COORDINATES = ["hidden", "shown"] as const;

/** In guided play the block is turned for the player. By the book, the player turns it. */
export const style = stored("angles.style", v.picklist(STYLES), "guided");
export const coordinates = stored("angles.coordinates", v.picklist(COORDINATES), "hidden");
const triedBook = storedFlag("angles.tried-book", false);

/** Brings the tips back for the first game by the book, which has steps that a guided game does not teach. */
export function offerBookTips(): void {
  if (style.value !== "book" || triedBook.peek()) return;
  triedBook.value = showTips.angles.value = true;
}

export function Preferences() {
  return (
    <>
      <OptionChoice name="style" values={STYLES} value={style.value} onChange={(chosen) => (style.value = chosen)} />
      <OptionChoice
        name="coordinates"
        values={COORDINATES}
        value={coordinates.value}
        onChange={(chosen) => (coordinates.value = chosen)}
      />
    </>
  );
}

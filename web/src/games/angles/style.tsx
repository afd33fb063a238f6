import * as v from "valibot";
import { stored } from "../../lib/storage";
import { OptionChoice } from "../../ui/Choice";

const STYLES = ["guided", "book"] as const;

/** In guided play the block is turned for the player. By the book, the player turns it. */
export const style = stored("angles.style", v.picklist(STYLES), "guided");

export function StyleChoice() {
  return (
    <OptionChoice name="style" values={STYLES} value={style.value} onChange={(chosen) => (style.value = chosen)} />
  );
}

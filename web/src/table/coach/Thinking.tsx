import { t } from "../../lib/texts";
import { useLate } from "../../ui/useLate";

export function Thinking() {
  return (
    <span class="thinking" aria-live="polite">
      {t(useLate() ? "coach.still-thinking" : "coach.thinking")}
    </span>
  );
}

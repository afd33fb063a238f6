import type { Nickname } from "../../host/types";
import { nameOf } from "../../lib/nicknames";

export function Name({ pupil }: { pupil: Nickname }) {
  return (
    <span class="class-name">
      <span aria-hidden="true">{pupil.emoji}</span>
      {nameOf(pupil)}
    </span>
  );
}

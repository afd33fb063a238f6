import type { JSX } from "preact";
import type { Nickname } from "./api";
import { nameOf } from "./words";

export function Name({ pupil }: { pupil: Nickname }): JSX.Element {
  return (
    <span class="class-name">
      <span aria-hidden="true">{pupil.emoji}</span>
      {nameOf(pupil)}
    </span>
  );
}

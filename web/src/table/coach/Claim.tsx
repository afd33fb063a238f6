import { Icon } from "../../ui/Icon";

/** A proof is solid and ticked, and an estimate is dashed, like their lines in the graph. */
export function Claim({ text, proved }: { text: string; proved: boolean }) {
  return text ? (
    <span class={proved ? "claim proved" : "claim estimate"}>
      {proved && <Icon name="check" />}
      {text}
    </span>
  ) : null;
}

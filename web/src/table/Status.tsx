import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { explain } from "../host/client";
import { watchProblem } from "../host/device/transport";
import { t } from "../lib/texts";
import { Session } from "./session";

export function Log({ session }: { session: Session }) {
  return (
    <div class="unseen" role="log">
      {session.log.value.map(({ key, text }) => (
        <p key={key}>{text}</p>
      ))}
    </div>
  );
}

export function ConnectionAlert({ session }: { session: Session }) {
  const [connection, retryReason] = [session.connection.value, session.retryReason.value ?? watchProblem.value];
  const text =
    connection === "full"
      ? t("table.crowded")
      : session.cutOff.value
        ? t(retryReason ? "table.unsent" : "table.reconnecting")
        : retryReason && explain(retryReason);
  return <div role="alert">{text && <p class="offline">{text}</p>}</div>;
}

/** Holds the buttons at the end of a game. It takes the focus itself, so that one Enter too many presses none of them. */
export function Result({ children }: { children: ComponentChildren }) {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (document.activeElement === document.body) element.current?.focus({ preventScroll: true });
  }, []);
  return (
    <div class="result" ref={element} tabIndex={-1}>
      {children}
    </div>
  );
}

/** A few fixed, friendly words. There is no free text, since children play. */
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { REACTIONS } from "../api/types";
import { t } from "../app/texts";
import type { Session } from "../table/session";
import { Dialog } from "../ui/Dialog";
import { IconButton } from "../ui/Icon";

export function ReactionButton({ session }: { session: Session }): JSX.Element {
  const [open, setOpen] = useState(false);
  return (
    <>
      <IconButton icon="speak" label={t("reaction.title")} onClick={() => setOpen(true)} />
      {open && (
        <Dialog title={t("reaction.title")} onClose={() => setOpen(false)}>
          <div class="result">
            {REACTIONS.map((name) => (
              <button
                key={name}
                onClick={() => {
                  session.company.react(name);
                  setOpen(false);
                }}
              >
                {t(`reaction.${name}`)}
              </button>
            ))}
          </div>
        </Dialog>
      )}
    </>
  );
}

export function Bubbles({ session }: { session: Session }): JSX.Element {
  return (
    <div class="bubbles" aria-live="polite">
      {session.company.reactions.value.map(({ seat, name }) => (
        <p key={`${seat} ${name}`}>
          <bdi class="note">{session.name(seat)}</bdi> <strong>{t(`reaction.${name}`)}</strong>
        </p>
      ))}
    </div>
  );
}

/** A few fixed, friendly words. There is no free text, since children play. */
import { useState } from "preact/hooks";
import { REACTIONS } from "../../host/types";
import { t } from "../../lib/texts";
import { Dialog } from "../../ui/Dialog";
import { IconButton } from "../../ui/Icon";
import type { Session } from "../session";

export function ReactionButton({ session }: { session: Session }) {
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
                  session.live.react(name);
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

export function Bubbles({ session }: { session: Session }) {
  return (
    <div class="bubbles" aria-live="polite">
      {session.live.reactions.value.map(({ seat, name }) => (
        <p key={`${seat} ${name}`}>
          <bdi class="note">{session.name(seat)}</bdi> <strong>{t(`reaction.${name}`)}</strong>
        </p>
      ))}
    </div>
  );
}

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { t } from "../app/texts";
import { Alert } from "../ui/Alert";
import { Dialog } from "../ui/Dialog";
import { useAttempt } from "../ui/useAttempt";

interface Props {
  label: string;
  warning: string;
  onSure: () => Promise<void> | void;
}

/** A button for what cannot be undone: it asks first. */
export function Sure({ label, warning, onSure }: Props): JSX.Element {
  const [asking, setAsking] = useState(false);
  const { attempt, error } = useAttempt();
  return (
    <>
      <button onClick={() => setAsking(true)}>{label}</button>
      {asking && (
        <Dialog title={label} onClose={() => setAsking(false)}>
          <p>{warning}</p>
          <Alert text={error} />
          <div class="class-bar">
            <button onClick={() => setAsking(false)}>{t("class.cancel")}</button>
            <button class="primary" onClick={() => attempt(async () => onSure())}>
              {label}
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}

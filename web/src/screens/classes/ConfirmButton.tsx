import { useState } from "preact/hooks";
import type { Problem } from "../../host/types";
import { t } from "../../lib/texts";
import { Alert } from "../../ui/Alert";
import { Dialog } from "../../ui/Dialog";
import { useRequest } from "../../ui/useRequest";

interface Props {
  label: string;
  warning: string;
  onConfirm: () => Promise<void> | void;
  words?: (problem: Problem) => string;
}

/** A button that asks for confirmation first, for an action that cannot be undone. */
export function ConfirmButton({ label, warning, onConfirm, words }: Props) {
  const [asking, setAsking] = useState(false);
  const { request, error } = useRequest(words);
  return (
    <>
      <button onClick={() => setAsking(true)}>{label}</button>
      {asking && (
        <Dialog title={label} onClose={() => setAsking(false)}>
          <p>{warning}</p>
          <Alert text={error} />
          <div class="class-bar">
            <button onClick={() => setAsking(false)}>{t("class.cancel")}</button>
            <button class="primary" onClick={() => request(async () => onConfirm())}>
              {label}
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}

import { useState } from "preact/hooks";
import { dated, saveJson } from "../../lib/saving";
import { t } from "../../lib/texts";
import { Dialog } from "../../ui/Dialog";
import { Button } from "../../ui/Icon";
import "./course.css";
import type { Attempt } from "./lessons";

function save(attempts: Attempt[]): void {
  saveJson(dated("teeter-course", "json"), { format: 1, attempts });
}

/** Lets a learner take their progress away as a file, or erase it. */
export function ProgressButtons({ attempts, onErase }: { attempts: Attempt[]; onErase: () => void }) {
  const [asking, setAsking] = useState(false);
  const erase = (): void => {
    setAsking(false);
    onErase();
  };
  return (
    <div class="learn-keeping">
      <Button icon="save" label={t("learn.export")} disabled={!attempts.length} onClick={() => save(attempts)} />
      <Button icon="close" label={t("learn.erase")} onClick={() => setAsking(true)} />
      {asking && (
        <Dialog title={t("learn.erase")} onClose={() => setAsking(false)}>
          <p>{t("learn.erase.ask")}</p>
          <div class="learn-keeping">
            <button onClick={() => setAsking(false)}>{t("learn.erase.no")}</button>
            <button class="primary" onClick={erase}>
              {t("learn.erase.yes")}
            </button>
          </div>
        </Dialog>
      )}
    </div>
  );
}

/** Lets a learner take their progress away as a file, load it again, or erase it. */
import { useState } from "preact/hooks";
import { t } from "../../lib/texts";
import { Alert } from "../../ui/Alert";
import { Dialog } from "../../ui/Dialog";
import { FileButton } from "../../ui/FileButton";
import { Button } from "../../ui/Icon";
import "./course.css";
import type { Attempt } from "./lessons";
import { MOST_MEGABYTES, ProgressError, readProgress, saveProgress } from "./progressFile";

interface Props {
  attempts: Attempt[];
  /** Returns how many of the attempts were new. */
  onLoad: (attempts: Attempt[]) => number;
  onErase: () => void;
}

export function ProgressButtons({ attempts, onLoad, onErase }: Props) {
  const [outcome, setOutcome] = useState<{ news?: string; error?: string }>({});
  const load = async (file: File): Promise<void> => {
    try {
      const added = onLoad(await readProgress(file));
      setOutcome({ news: added ? t("learn.load.done", { added }) : t("learn.load.nothing") });
    } catch (error) {
      const { reason, number } = error instanceof ProgressError ? error : { reason: "unread", number: 0 };
      setOutcome({
        error: `${t(`learn.load.${reason}`, { number, limit: MOST_MEGABYTES })} ${t("learn.load.unchanged")}`,
      });
    }
  };
  const [asking, setAsking] = useState(false);
  const erase = (): void => {
    setAsking(false);
    setOutcome({});
    onErase();
  };
  return (
    <div class="learn-keeping">
      <Button
        icon="save"
        label={t("learn.export")}
        disabled={!attempts.length}
        onClick={() => saveProgress(attempts)}
      />
      <FileButton label={t("learn.load")} onFile={(file) => void load(file)} />
      <Button icon="close" label={t("learn.erase")} onClick={() => setAsking(true)} />
      <p role="status">{outcome.news}</p>
      <Alert text={outcome.error} />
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

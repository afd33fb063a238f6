import { useState } from "preact/hooks";
import { t } from "../../lib/texts";
import { Alert } from "../../ui/Alert";
import { Dialog } from "../../ui/Dialog";
import { FileButton } from "../../ui/FileButton";
import { Button } from "../../ui/Icon";

const load = () => import("../backup/backup");

function Actions() {
  const [{ working, done, error }, setState] = useState<{ working?: boolean; done?: string; error?: string }>({});

  async function run(work: (backup: Awaited<ReturnType<typeof load>>) => Promise<string>): Promise<void> {
    if (working) return;
    setState({ working: true });
    const backup = await load().catch(() => undefined);
    if (!backup) return setState({ error: t("backup.not-loaded") });
    try {
      setState({ done: await work(backup) });
    } catch (failure) {
      setState({ error: backup.explainFailure(failure) });
    }
  }

  return (
    <>
      <p>{t("backup.about")}</p>
      <p>{t("backup.private")}</p>
      <Button class="primary" icon="save" label={t("backup.save")} onClick={() => void run(({ save }) => save())} />
      <FileButton label={t("backup.restore")} onFile={(file) => void run(({ restore }) => restore(file))} />
      <p class="note">{t("backup.merges")}</p>
      <p role="status">
        <strong>{working ? t("backup.working") : done}</strong>
      </p>
      <Alert text={error} />
    </>
  );
}

/** A button that opens the dialog for saving and restoring a backup. */
export function Backup() {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button icon="save" label={t("backup.title")} onClick={() => setOpen(true)} />
      {open && (
        <Dialog title={t("backup.title")} onClose={() => setOpen(false)}>
          <Actions />
        </Dialog>
      )}
    </>
  );
}

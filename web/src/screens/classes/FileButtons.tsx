/** The buttons that save and open a class file. */
import { useState } from "preact/hooks";
import { t } from "../../lib/texts";
import { Alert } from "../../ui/Alert";
import { FileButton } from "../../ui/FileButton";
import { Button } from "../../ui/Icon";
import { useRequest } from "../../ui/useRequest";
import { openClassFile, saveClassFile } from "./classFile";
import { notice } from "./notice";
import type { TaughtClass } from "./taught";
import { teacherWords } from "./words";

export function SaveClassFile({ mine }: { mine: TaughtClass }) {
  const { request, error } = useRequest(teacherWords);
  async function save(): Promise<void> {
    await saveClassFile(mine);
    notice.value = { id: mine.id, text: t("teach.file.saved") };
  }
  return (
    <>
      <Button icon="save" label={t("teach.file.save")} onClick={() => request(save)} />
      <Alert text={error} />
    </>
  );
}

export function OpenClassFile() {
  const { request, error } = useRequest(teacherWords);
  const [working, setWorking] = useState(false);
  async function open(file: File): Promise<void> {
    setWorking(true);
    const { id, added, skipped } = await openClassFile(file).finally(() => setWorking(false));
    const left = skipped.length ? t("teach.file.skipped", { numbers: skipped.join(", ") }) : "";
    notice.value = { id, text: `${t("teach.file.opened", { count: added })} ${left}` };
    location.hash = `#/teach/${id}`;
  }
  return (
    <>
      <FileButton label={t("teach.file.open")} onFile={(file) => request(() => open(file))} />
      {working && <p role="status">{t("section.opening")}</p>}
      <Alert text={error} />
    </>
  );
}

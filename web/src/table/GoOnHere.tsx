import { deviceCanStart } from "../host/away";
import { delay } from "../lib/sleep";
import { t } from "../lib/texts";
import { Alert } from "../ui/Alert";
import { useLoad } from "../ui/useLoad";
import { useRequest } from "../ui/useRequest";
import { copyOf, goOnHere } from "./copies";

/** A shorter break in the connection brings no offer. */
const PATIENCE_MS = 1500;

/** While a table's server is away, offers to go on with its game on this device. */
export function GoOnHere({ id }: { id: string }) {
  const waited = useLoad(() => delay(PATIENCE_MS).then(() => true), []).opened;
  const { request, error } = useRequest();
  const copy = copyOf(id);
  if (!waited || !deviceCanStart.value || !copy) return null;
  return (
    <section class="server-away">
      <p role="status">
        {t("device.server-away")} {copy.shuffled && t("device.shuffled")}
      </p>
      <button class="primary" onClick={() => request(() => goOnHere(copy))}>
        {t("device.go-on")}
      </button>
      <Alert text={error} />
    </section>
  );
}

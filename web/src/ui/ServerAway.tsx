import { useEffect } from "preact/hooks";
import { awaitServer, deviceCanStart, serverAway } from "../host/away";
import { onDevice } from "../host/client";
import { t } from "../lib/texts";

/** Offers play on this device while the page's server is away. It asks the server again whenever `failure` changes. */
export function ServerAway({ failure }: { failure?: string }) {
  useEffect(awaitServer, [failure]);
  if (!serverAway.value || !deviceCanStart.value) return null;
  return (
    <section class="server-away">
      <p role="status">{t(onDevice.value ? "device.chosen" : "device.server-away")}</p>
      {!onDevice.value && (
        <button class="primary" onClick={() => (onDevice.value = true)}>
          {t("device.choose")}
        </button>
      )}
    </section>
  );
}

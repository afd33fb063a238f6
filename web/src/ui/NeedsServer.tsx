import { settings } from "../host/settings";
import { t } from "../lib/texts";

/** Says what the device cannot do, and where to get it. */
export function NeedsServer() {
  return <p class="note needs-server">{t(settings.server ? "device.until-server" : "device.get-server")}</p>;
}

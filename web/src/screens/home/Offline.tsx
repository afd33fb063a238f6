/** Says whether Teeter works here with no connection, and offers to keep it or install it. */
import { install, isInstalled, keep, kept } from "../../host/offline";
import { t } from "../../lib/texts";
import { Button, Icon } from "../../ui/Icon";
import "./offline.css";

/** An iPhone or iPad installs an app only from its Share menu. Only Apple's browsers have `standalone`. */
const installsByHand = (): boolean => "standalone" in navigator && navigator.maxTouchPoints > 0 && !isInstalled();

export function Offline() {
  const state = kept.value;
  if (!state) return null;
  return (
    <div class="kept" data-kept={state}>
      <p class="note" aria-live="polite">
        {state === "yes" && <Icon name="check" />}
        {state !== "no" && t(`offline.kept.${state}`)}
      </p>
      {install.value && <Button icon="plus" label={t("offline.install")} onClick={install.value} />}
      {(state === "no" || state === "failed") && (
        <Button icon="save" label={t("offline.keep")} onClick={() => void keep()} />
      )}
      {installsByHand() && <p class="note">{t("offline.install.apple")}</p>}
    </div>
  );
}

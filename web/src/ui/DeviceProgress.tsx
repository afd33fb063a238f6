import { deviceProgress, deviceWaiting } from "../host/device/transport";
import { t } from "../lib/texts";

/** Shown for as long as something waits for Python to start. */
export function DeviceProgress() {
  const progress = deviceProgress.value;
  const waiting = deviceWaiting.value > 0 && progress !== null && progress < 1;
  return (
    <div aria-live="polite">
      {waiting && (
        <label class="device-progress">
          {t("device.starting")}
          <progress value={progress} />
        </label>
      )}
    </div>
  );
}

import { uploadsWaiting } from "../host/client";
import { t } from "../lib/texts";

/** Shown for as long as the server has no place for a large file. */
export function UploadWait() {
  return (
    <div aria-live="polite">
      {uploadsWaiting.value > 0 && (
        <label class="device-progress">
          {t("problem.too-many-uploads")}
          <progress />
        </label>
      )}
    </div>
  );
}

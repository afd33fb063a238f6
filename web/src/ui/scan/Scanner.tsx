/** Takes in a link in three ways: by the live camera, from a photo, or pasted. */
import { useRef, useState } from "preact/hooks";
import { explain, problemOf } from "../../host/client";
import { t } from "../../lib/texts";
import { Alert } from "../Alert";
import { FileButton } from "../FileButton";
import { Button } from "../Icon";
import { Camera } from "./Camera";
import { codesIn, NO_READER } from "./decoder";
import { routesIn } from "./routes";
import "./scan.css";

interface Props {
  label: string;
  /** Gets what follows `#/`, or the whole text if it is no link. Several are given one after another. */
  onRoute: (route: string) => void | Promise<void>;
}

export function Scanner({ label, onRoute }: Props) {
  const [live, setLive] = useState(false);
  const [pasted, setPasted] = useState("");
  const [reading, setReading] = useState(false);
  const [error, setError] = useState<string>();
  const latest = useRef(onRoute);
  latest.current = onRoute;
  // Over plain HTTP, a browser gives a page no camera.
  const canFilm = "mediaDevices" in navigator;

  /** Whether every route was taken. One that fails does not hold up the others. */
  async function take(...texts: string[]): Promise<boolean> {
    let taken = true;
    setError(undefined);
    for (const route of texts.flatMap(routesIn)) {
      try {
        await latest.current(route);
      } catch (failure) {
        taken = false;
        setError(explain(problemOf(failure)));
      }
    }
    return taken;
  }

  async function readPhoto(file: File): Promise<void> {
    const photo = await createImageBitmap(file).catch(console.warn);
    if (!photo) return setError(t("scan.no-picture"));
    const codes = await codesIn(photo, photo.width, photo.height).catch(console.warn);
    photo.close();
    if (codes?.length) await take(...codes);
    else setError(t(codes ? "scan.no-code" : NO_READER));
  }

  async function readPasted(): Promise<void> {
    if (!routesIn(pasted).length) setError(t("scan.empty"));
    else if (await take(pasted)) setPasted((now) => (now === pasted ? "" : now));
  }

  function work(task: () => Promise<void>): void {
    setError(undefined);
    setReading(true);
    void task().finally(() => setReading(false));
  }

  function film(on: boolean, failure?: string): void {
    setLive(on);
    setError(failure && t(failure));
  }

  return (
    <div class="scanner" role="group" aria-label={label} aria-busy={reading}>
      {live && <Camera onCode={async (text) => void (await take(text))} onStop={(failure) => film(false, failure)} />}
      <div class="scan-ways">
        {canFilm && (
          <Button
            type="button"
            class={live ? undefined : "primary"}
            icon={live ? "close" : "camera"}
            label={t(live ? "scan.stop" : "scan.camera")}
            onClick={() => film(!live)}
          />
        )}
        <FileButton label={t("scan.photo")} accept="image/*" onFile={(file) => work(() => readPhoto(file))} />
      </div>
      {!canFilm && <p class="note">{t("scan.photo-only")}</p>}
      <div class="scan-paste">
        <textarea
          rows={2}
          value={pasted}
          aria-label={t("scan.paste")}
          placeholder={t("scan.paste")}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          onInput={(event) => setPasted(event.currentTarget.value)}
        />
        <button type="button" onClick={() => work(readPasted)}>
          {t(reading ? "scan.reading" : "scan.read")}
        </button>
      </div>
      <Alert text={error} />
    </div>
  );
}

/** The live picture. The camera runs only while this is on screen and the page is in sight. */
import { useEffect, useRef, useState } from "preact/hooks";
import { delay } from "../../lib/sleep";
import { t } from "../../lib/texts";
import { Button } from "../Icon";
import { codesIn, NO_READER } from "./decoder";

const PAUSE_MS = 120;

const FAILURES: Record<string, string> = { NotAllowedError: "scan.refused", NotFoundError: "scan.absent" };

interface Props {
  /** Hears of each code once. The next one waits for it. */
  onCode: (text: string) => Promise<void>;
  /** `failure` is the key of a text. */
  onStop: (failure?: string) => void;
}

export function Camera(props: Props) {
  const latest = useRef(props);
  latest.current = props;
  const video = useRef<HTMLVideoElement>(null);
  const seen = useRef(new Set<string>());
  const [facingMode, setFacingMode] = useState("environment");
  const [running, setRunning] = useState<{ mirrored: boolean; several: boolean }>();
  const [inSight, setInSight] = useState(!document.hidden);

  useEffect(() => {
    const look = (): void => setInSight(!document.hidden);
    document.addEventListener("visibilitychange", look);
    return () => document.removeEventListener("visibilitychange", look);
  }, []);

  useEffect(() => {
    const view = video.current;
    if (!inSight || !view) return;
    let on = true;
    const fail = (failure: string): void => void (on && latest.current.onStop(failure));
    const opening = navigator.mediaDevices.getUserMedia({ video: { facingMode, width: 1280, height: 720 } });

    const show = async (stream: MediaStream): Promise<void> => {
      const devices = await navigator.mediaDevices.enumerateDevices();
      if (!on) return;
      const [track] = stream.getVideoTracks();
      track?.addEventListener("ended", () => fail("scan.busy"));
      view.srcObject = stream;
      await view.play();
      const several = devices.filter(({ kind }) => kind === "videoinput").length > 1;
      setRunning({ mirrored: track?.getSettings().facingMode !== "environment", several });
    };

    const read = async (): Promise<void> => {
      for (; on; await delay(PAUSE_MS)) {
        for (const text of view.videoWidth ? await codesIn(view, view.videoWidth, view.videoHeight) : []) {
          if (!on || seen.current.has(text)) continue;
          seen.current.add(text);
          await latest.current.onCode(text);
        }
      }
    };

    opening.then(show).then(
      () => read().catch(() => fail(NO_READER)),
      (error: Error) => fail(FAILURES[error.name] ?? "scan.busy"),
    );
    return () => {
      on = false;
      opening.then((stream) => stream.getTracks().forEach((track) => track.stop())).catch(console.warn);
    };
  }, [facingMode, inSight]);

  return (
    <div class="scan-camera">
      <video
        ref={video}
        class={running?.mirrored ? "mirrored" : undefined}
        aria-label={t("scan.view")}
        muted
        playsInline
      />
      <p class="note">{t("scan.aim")}</p>
      {running?.several && (
        <Button
          type="button"
          icon="flip"
          label={t("scan.switch")}
          onClick={() => setFacingMode(facingMode === "user" ? "environment" : "user")}
        />
      )}
    </div>
  );
}

/** Keeps the app on this device through the service worker, and takes a new release when no tab is in use. */
import { signal } from "@preact/signals";
import { deviceSupported, deviceWaiting } from "./device/transport";
import { settings } from "./settings";

/** How often the first screen looks whether a downloaded release can be taken. */
const LOOK_MS = 1000;

/** Browsers allow a service worker only over HTTPS and on localhost. */
const allowed = deviceSupported && !!settings.release && "serviceWorker" in navigator && "locks" in navigator;

/** How far the app is kept on this device. It is null where it cannot be kept, and until that is known. */
export const kept = signal<"no" | "saving" | "yes" | "failed" | null>(null);

/** Opens the browser's dialog for installing the app. It is null unless the browser offers one. */
export const install = signal<(() => void) | null>(null);

export function isInstalled(): boolean {
  return matchMedia("(display-mode: standalone)").matches;
}

const scope = (): string => new URL(".", location.href).href;
const atFirstScreen = (): boolean => !/^#\/\w/.test(location.hash);
/** Every tab of this site that is past the first screen shares this lock. */
const lockName = (): string => `teeter in use at ${scope()}`;

let registration: ServiceWorkerRegistration | undefined;
let releaseLock: (() => void) | undefined;
/** Whether the service worker holds another release than this page is from. */
let outdated = false;

/** Downloads the whole app in the background, or its new release if there is one. */
export async function keep(): Promise<void> {
  // If the service worker already has this page, it says in a moment whether all is kept.
  if (kept.peek() === "failed" || !navigator.serviceWorker.controller) kept.value = "saving";
  try {
    registration = await navigator.serviceWorker.register("sw.js");
  } catch {
    kept.value = "failed";
    return;
  }
  const { active, installing, waiting } = registration;
  if (active) {
    // A new release can take over only while the old one is idle, so the old one gets no needless work.
    if (!waiting || kept.peek() !== "yes") active.postMessage("check");
    // This fails with no connection, and the release that is here stays.
    if (navigator.onLine) await registration.update().catch(() => undefined);
    return;
  }
  const first = installing ?? waiting;
  if (!first) kept.value = "failed";
  else first.onstatechange = () => first.state === "redundant" && !registration?.active && (kept.value = "failed");
}

function markUse(): void {
  if (atFirstScreen()) {
    releaseLock?.();
    releaseLock = undefined;
  } else if (!releaseLock) {
    const left = new Promise<void>((resolve) => (releaseLock = resolve));
    void navigator.locks.request(lockName(), { mode: "shared" }, () => left);
  }
}

function takeNewRelease(): void {
  if (!atFirstScreen() || deviceWaiting.peek() || document.querySelector("dialog[open], input:focus")) return;
  if (outdated) return location.reload();
  // A release that takes over deletes every file but its own, even those of a still newer one that is on its way.
  const waiting = !registration?.installing && registration?.waiting;
  if (waiting) {
    void navigator.locks.request(lockName(), { ifAvailable: true }, (lock) => lock && waiting.postMessage("take-over"));
  }
}

function followWorker(workers: ServiceWorkerContainer): void {
  const own = () => workers.controller?.scriptURL === `${scope()}sw.js`;
  let controlled = own();
  workers.oncontrollerchange = () => {
    // The files of this page's release are gone, so it must not go on.
    if (controlled) return location.reload();
    controlled = own();
    if (controlled) workers.controller?.postMessage("check");
  };
  workers.onmessage = ({ data }: MessageEvent<{ release: string; whole: boolean }>) => {
    kept.value = data.whole ? "yes" : "failed";
    outdated = controlled && data.whole && data.release !== settings.release;
  };
}

export async function startOffline(): Promise<void> {
  if (!allowed) return;
  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault();
    install.value = () => {
      install.value = null;
      void (event as Event & { prompt(): Promise<unknown> }).prompt();
    };
  });
  addEventListener("appinstalled", () => {
    install.value = null;
    void keep();
  });
  let earlier;
  try {
    earlier = await navigator.serviceWorker.getRegistration();
  } catch {
    return; // The browser is set to store nothing for this site.
  }
  followWorker(navigator.serviceWorker);
  markUse();
  addEventListener("hashchange", markUse);
  setInterval(takeNewRelease, LOOK_MS);
  // An installed app can stay open for weeks, so it does not wait for a reload to look for a release.
  for (const event of ["hashchange", "online", "visibilitychange"]) {
    addEventListener(event, () => kept.peek() !== "no" && atFirstScreen() && !document.hidden && void keep());
  }
  // A page that has a server needs no Python of its own, so it downloads none unless the person wants that.
  if (!settings.server || isInstalled() || earlier?.scope === scope()) await keep();
  else kept.value = "no";
}

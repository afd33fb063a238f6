/** For a server's page: whether the server is away, and whether this device could take its place. */
import { computed, signal } from "@preact/signals";
import { onDevice, problemOf } from "./client";
import { deviceProgress } from "./device/transport";
import { kept } from "./offline";
import { settings } from "./settings";
import { serverReach } from "./tables";

const ASK_AGAIN_MS = 3000;

export const serverAway = signal(false);

/** Asks the server until it answers, or until the returned function is called. New games then go to it again. */
export function awaitServer(): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let wanted = true;
  async function ask(): Promise<void> {
    const away = await serverReach().then(
      () => false,
      (error: unknown) => problemOf(error).reason === "offline",
    );
    if (!wanted) return;
    serverAway.value = away;
    if (away) timer = setTimeout(() => void ask(), ASK_AGAIN_MS);
    else onDevice.value = false;
  }
  if (settings.server) void ask();
  return () => {
    wanted = false;
    clearTimeout(timer);
  };
}

/** Whether Python is running here, or could start with no network. */
export const deviceCanStart = computed(() => kept.value === "yes" || deviceProgress.value === 1);

/** Tells someone who has left the page for a moment from someone who has gone. */
import type { Presence } from "../host/types";

/** Long enough to send an invitation from another app. */
export const BACK_SOON_MS = 120_000;

export interface Attendance extends Presence {
  /** Who has been here within BACK_SOON_MS. It is null until this device has watched for that long. */
  lately: Pick<Presence, "seats" | "host"> | null;
}

/** Returns a function that takes each new presence. `show` is called whenever the attendance may have changed. */
export function trackAttendance(show: (attendance: Attendance) => void): (presence: Presence) => void {
  let recent: Presence[] = [];
  let watchedEnough = false;
  let latest: Presence;

  function update(): void {
    const lately = { seats: recent.flatMap(({ seats }) => seats), host: recent.some(({ host }) => host) };
    show({ ...latest, lately: watchedEnough ? lately : null });
  }

  return (presence) => {
    latest = presence;
    recent.push(presence);
    update();
    setTimeout(() => {
      recent = recent.slice(recent.indexOf(presence));
      watchedEnough = true;
      update();
    }, BACK_SOON_MS);
  };
}

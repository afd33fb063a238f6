/**
 * Carries a moment from the page to the worker. Each has a `performance.now()` of its own, which may stop while the
 * device sleeps, so not even `timeOrigin` relates the two. Both read the same `Date.now()`.
 */

/** No message is this long on its way, unless the device slept or its date was set meanwhile. */
const OLDEST_MS = 1000;

export function toSharedTime(own: number): number {
  return Date.now() - (performance.now() - own);
}

export function toOwnTime(shared: number): number {
  const age = Date.now() - shared;
  return performance.now() - (age > 0 && age < OLDEST_MS ? age : 0);
}

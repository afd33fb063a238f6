/** Waits so that the player can see or read something. Reduced motion does not shorten the wait. */
export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** Time to see or read something. Unlike motion, it is kept when motion is reduced. */
export function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

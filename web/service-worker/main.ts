/** Keeps one release's files on the device, and answers the page from them. Any other request goes to the network. */
import { PrecacheController, PrecacheRoute } from "workbox-precaching";
import { registerRoute } from "workbox-routing";

/** `teeter.site.page` writes this line above the built script. */
declare const RELEASE: { name: string; files: { url: string; revision: string | null; integrity: string }[] };
declare const self: ServiceWorkerGlobalScope;

// Each file is checked against its digest, so a stale or cut download fails the whole installation.
// The cache is named after this site's address, and no other cache is ever deleted.
const precache = new PrecacheController();
precache.precache(RELEASE.files);
registerRoute(new PrecacheRoute(precache, { ignoreURLParametersMatching: [/.*/], cleanURLs: false }));

// The first visit then works offline without a reload.
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

/** Fetches any file that has left the cache, which another site on this origin can clear. Says whether all are there. */
async function repair(event: ExtendableEvent): Promise<boolean> {
  for (const { url, integrity } of RELEASE.files) {
    if (await precache.matchPrecache(url)) continue;
    const params = { cacheKey: precache.getCacheKeyForURL(url), integrity };
    await Promise.allSettled(precache.strategy.handleAll({ event, request: new Request(url), params }));
    if (!(await precache.matchPrecache(url))) return false;
  }
  return true;
}

self.addEventListener("message", (event) => {
  if (event.data === "take-over") event.waitUntil(self.skipWaiting());
  if (event.data === "check") {
    event.waitUntil(repair(event).then((whole) => event.source?.postMessage({ release: RELEASE.name, whole })));
  }
});

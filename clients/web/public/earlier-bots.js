// Part of the service worker. Version 1's weights are not downloaded with the page, since only a
// match begun with them needs them. A device that has them keeps them, to finish it offline.
const KEPT = "earlier-bots";
const KEY = "weights-1.bin";

const isVersion1 = ({ url }) => /\/weights-1[-.]/.test(url);

/** The last worker's files are cleared away once this one is active. */
async function inherit() {
  for (const name of await caches.keys()) {
    const cache = await caches.open(name);
    const weights = (await cache.keys()).find(isVersion1);
    if (weights) return (await caches.open(KEPT)).put(KEY, await cache.match(weights));
  }
}

async function keptOrFetched(request) {
  const cache = await caches.open(KEPT);
  const kept = await cache.match(KEY);
  if (kept) return kept;
  const response = await fetch(request);
  // A hotspot's sign-in page may answer for any file.
  const isWeights = response.ok && !response.headers.get("Content-Type")?.includes("html");
  if (isWeights) await cache.put(KEY, response.clone()).catch(() => {});
  return response;
}

// If the copy fails, so does the update, and the last worker goes on serving the match.
self.addEventListener("install", (event) => event.waitUntil(inherit()));
self.addEventListener("fetch", (event) => {
  if (isVersion1(event.request)) event.respondWith(keptOrFetched(event.request));
});

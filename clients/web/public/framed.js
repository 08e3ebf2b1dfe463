// Part of the service worker. A cached page keeps the list of who may frame it, which the operator
// may since have changed, so a frame asks the server first.
const PATIENCE_MS = 4000;

self.addEventListener("fetch", (event) => {
  if (event.request.destination !== "iframe") return;
  const fresh = fetch(event.request);
  const cached = async () => (await caches.match("index.html", { ignoreSearch: true })) ?? fresh;
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS)).then(cached);
  const served = fresh.then((response) => (response.status < 500 ? response : cached()), cached);
  event.respondWith(Promise.race([served, late]));
});

// Part of the service worker. A pasted link is a page of the server's that leads on to this one.
// With a poor signal or none, the worker leads on instead, and the cached page keeps trying.
const LINK = /^(daily|(join|replay)\/[^/]+)$/;
const LINK_PATIENCE_MS = 2000;

function screenOf(address) {
  const [link, page] = [new URL(address), new URL(self.registration.scope)];
  const path = link.pathname.slice(page.pathname.length);
  if (!LINK.test(path)) return null;
  const [hand, trick] = ["hand", "trick"].map((name) => link.searchParams.get(name));
  page.hash = ["", path, ...(hand ? [hand, trick ?? 0] : [])].join("/");
  return page.href;
}

self.addEventListener("fetch", (event) => {
  const screen = event.request.mode === "navigate" && screenOf(event.request.url);
  if (!screen) return;
  const onward = () => Response.redirect(screen);
  const late = new Promise((resolve) => setTimeout(resolve, LINK_PATIENCE_MS)).then(onward);
  const served = fetch(event.request).then((page) => (page.status < 500 ? page : onward()), onward);
  event.respondWith(Promise.race([served, late]));
});

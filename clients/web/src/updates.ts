// The service worker. A new one takes over only on the first screen, with no match open anywhere.
import { persist } from "hearts-client";
import { holdings } from "./hearts";
import { arrival } from "./portal";
import { isMatchOpenInAnyTab, route } from "./route";
import { Signal } from "./signal";

export const isCached = new Signal(false);
/** Set while the first screen shows something that a reload would lose. */
export const isReloadUnwelcome = new Signal(false);

export async function registerWorker(): Promise<void> {
  const workers = await usableWorkers();
  if (!workers || import.meta.env.DEV) return;
  let isOutdated = false;
  void workers.ready.then(() => isCached.set(true));
  const registration = await persist(() => installed(workers));
  let hasController = workers.controller !== null;

  async function updateIfIdle(): Promise<void> {
    const isInMatch = await isMatchOpenInAnyTab();
    if (route.value.length || arrival.value || isReloadUnwelcome.value || holdings.value?.isUnsaved)
      return;
    if (isOutdated) location.reload();
    else if (!isInMatch) registration.waiting?.postMessage({ type: "SKIP_WAITING" });
  }

  const watchInstall = (): void =>
    registration.installing?.addEventListener("statechange", updateIfIdle);
  registration.addEventListener("updatefound", watchInstall);
  workers.addEventListener("controllerchange", () => {
    isOutdated = hasController;
    hasController = true;
    void updateIfIdle();
  });
  // Later than the route itself, so that the match just left has let go of its lock.
  route.watch(() => setTimeout(updateIfIdle, 300));
  isReloadUnwelcome.watch(updateIfIdle);
  document.addEventListener("visibilitychange", () => registration.update().catch(() => {}));
  watchInstall();
  void updateIfIdle();
}

/** Plain HTTP has none, and they are refused wherever site data is blocked. */
async function usableWorkers(): Promise<ServiceWorkerContainer | null> {
  try {
    await navigator.serviceWorker.getRegistration();
    return navigator.serviceWorker;
  } catch {
    return null;
  }
}

/** One dropped file fails a first install, and the browser does not try again. */
async function installed(workers: ServiceWorkerContainer): Promise<ServiceWorkerRegistration> {
  const registration = await workers.register("sw.js");
  const first = registration.active ? null : (registration.installing ?? registration.waiting);
  while (first && first.state !== "activated") {
    if (first.state === "redundant") throw new Error("the worker was not installed");
    await new Promise((resolve) => first.addEventListener("statechange", resolve, { once: true }));
  }
  return registration;
}

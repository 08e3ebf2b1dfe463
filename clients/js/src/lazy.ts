import { HeartsError } from "./errors.js";
import { within } from "./waiting.js";

const PATIENCE_MS = 45_000;

/** Imports a part of offline play once, and tries afresh at the next call if that fails. */
export function lazily<Module, T>(
  load: () => Promise<Module>,
  prepare: (module: Module) => T | Promise<T>,
): () => Promise<T> {
  let loading: Promise<T> | undefined;
  let failedUrl: string | undefined;
  const loadModule = (): Promise<Module> =>
    // Chromium never retries a module that failed, except under another address.
    failedUrl
      ? import(/* @vite-ignore */ /* webpackIgnore: true */ `${failedUrl}?retry=${Date.now()}`)
      : load().catch((error) => {
          failedUrl = /http\S+\.js/.exec(`${error}`)?.[0];
          throw error;
        });
  return () => {
    loading ??= within(PATIENCE_MS, loadModule().then(prepare)).catch((error) => {
      loading = undefined;
      throw new HeartsError("no_engine", `Offline play could not be loaded. ${error}`);
    });
    return loading;
  };
}

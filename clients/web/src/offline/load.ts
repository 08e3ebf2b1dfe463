import { Fault, within } from "../api/http";
import type { Engine } from "./engine";

const PATIENCE_MS = 45_000;

let loading: Promise<Engine> | null = null;
let failedUrl: string | undefined;

async function importEngine(): Promise<typeof import("./engine")> {
  // Chromium never retries a module that failed, except under another address.
  if (failedUrl) return import(/* @vite-ignore */ `${failedUrl}?retry=${Date.now()}`);
  return import("./engine").catch((error) => {
    failedUrl = /http\S+\.js/.exec(`${error}`)?.[0];
    throw error;
  });
}

/** The rules and the bots are a chunk of their own, fetched in the background. */
export function loadEngine(): Promise<Engine> {
  loading ??= within(
    PATIENCE_MS,
    importEngine().then(({ createEngine }) => createEngine()),
  ).catch(() => {
    loading = null;
    throw new Fault("no_engine");
  });
  return loading;
}

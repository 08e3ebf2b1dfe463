import { Fault } from "../api/http";
import type { Engine } from "./engine";

let loading: Promise<Engine> | null = null;

/** The rules and the bots are a chunk of their own, fetched in the background. */
export function loadEngine(): Promise<Engine> {
  loading ??= import("./engine")
    .then(({ createEngine }) => createEngine())
    .catch(() => {
      loading = null;
      throw new Fault("no_engine");
    });
  return loading;
}

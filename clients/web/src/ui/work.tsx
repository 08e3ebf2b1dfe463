import { codeOf, HeartsError } from "hearts-client";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useSignal } from "../signal";
import { known, t } from "../text";
import { Button } from "./controls";
import { Problem } from "./frames";
import { Loader, type Progress } from "./loader";

export interface Action {
  run(work: () => Promise<unknown>): void;
  isBusy: boolean;
  problem: string | null;
}

/** The code, or for a refused name its narrower cause, if this page has words for that. */
function causeOf(error: unknown): string {
  const cause = `${codeOf(error)}.${error instanceof HeartsError && error.reason}`;
  return known(`error.${cause}`, "error.unknown") === "error.unknown" ? codeOf(error) : cause;
}

/** Work that a tap starts. A second tap meanwhile does nothing. */
export function useAction(): Action {
  const [state, setState] = useState({ isBusy: false, problem: null as string | null });
  const isRunning = useRef(false);
  const run = async (work: () => Promise<unknown>): Promise<void> => {
    if (isRunning.current) return;
    isRunning.current = true;
    setState({ isBusy: true, problem: null });
    const problem = await work().then(() => null, causeOf);
    isRunning.current = false;
    setState({ isBusy: false, problem });
  };
  return { ...state, run };
}

export interface Loading<T> extends Progress<T> {
  /** Forgets the value, and loads it again. */
  retry(): void;
  /** Loads it again, and keeps the old value meanwhile. */
  refresh(): void;
}

/**
 * `key` says what is loaded: under a new one, the old value is gone at once. A new `version` is a
 * refresh of the same thing. An outage is retried by itself.
 */
export function useLoaded<T>(load: () => Promise<T>, key: string, version?: unknown): Loading<T> {
  const latest = useRef(load);
  latest.current = load;
  const loader = useMemo(() => new Loader(async () => latest.current()), [key]);
  const progress = useSignal(loader.progress);
  const refresh = (): void => loader.refresh();
  useLayoutEffect(() => loader.watch(), [loader]);
  useLayoutEffect(refresh, [loader, version]);
  return { ...progress, refresh, retry: () => loader.retry() };
}

export const Waiting = (): JSX.Element => (
  <p class="muted centred waiting" role="status">
    {t("loading")}
  </p>
);

/** Why a load failed, if it did, with a way to try again where that could help. */
export function Failure({ of }: { of: Loading<unknown> }): JSX.Element | null {
  if (!of.problem) return null;
  return (
    <div class="stack" data-testid="load-failed">
      <Problem code={of.problem} />
      {!of.isFinal && (
        <Button onClick={of.value === undefined ? of.retry : of.refresh}>{t("retry")}</Button>
      )}
    </div>
  );
}

export function Loaded<T>({
  from,
  children,
}: {
  from: Loading<T>;
  children(value: T): ComponentChildren;
}): JSX.Element {
  return (
    <>
      {from.value !== undefined ? children(from.value) : !from.problem && <Waiting />}
      <Failure of={from} />
    </>
  );
}

/** Whole seconds from now until `seconds` after `since`, a time by `performance.now`. */
export function useCountdown(seconds: number | null | undefined, since: number): number | null {
  const [, setTicks] = useState(0);
  const isRunning = typeof seconds === "number";
  useEffect(() => {
    const timer = isRunning ? setInterval(() => setTicks((ticks) => ticks + 1), 500) : undefined;
    return () => clearInterval(timer);
  }, [isRunning]);
  return isRunning ? Math.max(0, Math.ceil(seconds - (performance.now() - since) / 1000)) : null;
}

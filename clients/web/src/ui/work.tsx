import { codeOf } from "hearts-client";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../text";
import { Button } from "./controls";
import { Problem } from "./frames";

export interface Action {
  run(work: () => Promise<unknown>): void;
  isBusy: boolean;
  problem: string | null;
}

/** Work that a tap starts. A second tap meanwhile does nothing. */
export function useAction(): Action {
  const [state, setState] = useState({ isBusy: false, problem: null as string | null });
  const isRunning = useRef(false);
  const run = async (work: () => Promise<unknown>): Promise<void> => {
    if (isRunning.current) return;
    isRunning.current = true;
    setState({ isBusy: true, problem: null });
    const problem = await work().then(() => null, codeOf);
    isRunning.current = false;
    setState({ isBusy: false, problem });
  };
  return { ...state, run };
}

export interface Loading<T> {
  value?: T;
  problem?: string;
  retry(): void;
}

/** Loads again whenever `key` changes, and keeps the old value until the new one has come. */
export function useLoaded<T>(load: () => Promise<T>, key: string): Loading<T> {
  const [state, setState] = useState<{ value?: T; problem?: string }>({});
  const [tries, setTries] = useState(0);
  useEffect(() => {
    let isCurrent = true;
    load().then(
      (value) => isCurrent && setState({ value }),
      (error) => isCurrent && setState({ problem: codeOf(error) }),
    );
    return () => {
      isCurrent = false;
    };
  }, [key, tries]);
  const retry = (): void => {
    setState({});
    setTries(tries + 1);
  };
  return { ...state, retry };
}

export function Loaded<T>({
  from,
  children,
}: {
  from: Loading<T>;
  children(value: T): ComponentChildren;
}): JSX.Element {
  if (from.value !== undefined) return <>{children(from.value)}</>;
  if (!from.problem)
    return (
      <p class="muted centred" role="status">
        {t("loading")}
      </p>
    );
  return (
    <>
      <Problem code={from.problem} />
      <Button onClick={from.retry}>{t("retry")}</Button>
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

// State that is kept with this page of the browser's history, and so outlasts a reload and Back.
import { useState } from "preact/hooks";

export const recall = <T>(name: string): T | undefined => history.state?.kept?.[name];

export function keep(name: string, value: unknown): void {
  try {
    const { state } = history;
    history.replaceState({ ...state, kept: { ...state?.kept, [name]: value } }, "");
  } catch {
    // Safari refuses more than a hundred in ten seconds.
  }
}

export function useKept<T>(name: string, initial: T): [T, (value: T) => void] {
  const [value, setValue] = useState<T>(() => recall(name) ?? initial);
  const change = (next: T): void => {
    setValue(() => next);
    keep(name, next);
  };
  return [value, change];
}

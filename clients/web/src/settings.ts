import { hearts } from "./hearts";
import { Signal } from "./signal";

export const LANGUAGES = ["km", "en"] as const;
export const SPEEDS = ["slow", "normal", "fast", "instant"] as const;
export const THEMES = ["auto", "light", "dark"] as const;

export interface Settings {
  lang: (typeof LANGUAGES)[number];
  speed: (typeof SPEEDS)[number];
  theme: (typeof THEMES)[number];
  sound: boolean;
  fourColours: boolean;
  confirmPlay: boolean;
  autoPlay: boolean;
  onDevice: boolean;
}

const chosen = hearts.remembered<Partial<Settings>>("settings");

function initial(): Settings {
  const [saved, query] = [chosen.get() ?? {}, new URLSearchParams(location.search)];
  const oneOf = <T extends string>(known: readonly T[], ...wishes: unknown[]): T | undefined =>
    wishes.find((wish): wish is T => known.includes(wish as T));
  const preferred = [...navigator.languages, navigator.language].map((tag) => tag.slice(0, 2));
  // Most browsers list English as a last resort, which is no preference for it.
  const fallback = preferred[0] === "en" ? "en" : "km";
  return {
    lang: oneOf(LANGUAGES, query.get("lang"), saved.lang) ?? fallback,
    speed: oneOf(SPEEDS, query.get("speed"), saved.speed) ?? "normal",
    theme: oneOf(THEMES, saved.theme) ?? "auto",
    sound: saved.sound !== false,
    fourColours: saved.fourColours === true,
    confirmPlay: saved.confirmPlay === true,
    autoPlay: saved.autoPlay === true,
    onDevice: saved.onDevice === true,
  };
}

export const settings = new Signal(initial());

export function changeSetting<K extends keyof Settings>(name: K, value: Settings[K]): void {
  // Left in the address, it would undo the choice at the next reload.
  const address = new URL(location.href);
  address.searchParams.delete(name);
  history.replaceState(history.state, "", address);
  chosen.set({ ...chosen.get(), [name]: value });
  settings.set({ ...settings.value, [name]: value });
}

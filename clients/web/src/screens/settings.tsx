import { parseCards } from "hearts-client/rules";
import type { JSX } from "preact";
import { changeSetting, LANGUAGES, SPEEDS, settings, THEMES } from "../settings";
import { useSignal } from "../signal";
import { t } from "../text";
import { CardRow } from "../ui/card";
import { Choice, Toggle } from "../ui/controls";
import { Page } from "../ui/frames";

const SWITCHES = ["sound", "confirmPlay", "autoPlay", "fourColours"] as const;

export function SettingsForm(): JSX.Element {
  const current = useSignal(settings);
  return (
    <div class="tiles">
      <div class="stack">
        <Choice
          label={t("settings.lang")}
          options={LANGUAGES}
          value={current.lang}
          text={(lang) => t(`settings.lang.${lang}`)}
          onChange={(lang) => changeSetting("lang", lang)}
        />
        <Choice
          label={t("settings.speed")}
          options={SPEEDS}
          value={current.speed}
          text={(speed) => t(`settings.speed.${speed}`)}
          onChange={(speed) => changeSetting("speed", speed)}
        />
        <Choice
          label={t("settings.theme")}
          options={THEMES}
          value={current.theme}
          text={(theme) => t(`settings.theme.${theme}`)}
          onChange={(theme) => changeSetting("theme", theme)}
        />
      </div>
      <div class="panel">
        {SWITCHES.map((name) => (
          <Toggle
            key={name}
            label={t(`settings.${name}`)}
            isOn={current[name]}
            onChange={(isOn) => changeSetting(name, isOn)}
          />
        ))}
        <CardRow cards={parseCards(["9C", "9D", "9H", "9S"])} />
      </div>
    </div>
  );
}

export const SettingsScreen = (): JSX.Element => (
  <Page title={t("settings")} isWide>
    <SettingsForm />
  </Page>
);

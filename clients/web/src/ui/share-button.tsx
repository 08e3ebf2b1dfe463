import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../text";
import { Button } from "./controls";
import { copy } from "./copy";
import { offerFocus } from "./focus";
import { Dialog } from "./frames";

interface Props {
  label: string;
  text?: string | undefined;
  url?: string | undefined;
  kind?: "primary" | "quiet";
  testId?: string;
  /** For one that takes the place of the button that was pressed. */
  isFocused?: boolean;
}

/** Opens the phone's share sheet, or else copies, or else shows the words to copy by hand. */
export function ShareButton({ label, text, url, kind, testId, isFocused }: Props): JSX.Element {
  const words = useRef<HTMLElement>(null);
  useLayoutEffect(() => (isFocused ? offerFocus(words.current?.parentElement) : undefined), []);
  const whole = [text, url].filter(Boolean).join("\n");
  const [copied, setCopied] = useState<string | null>(null);
  const [isByHand, setByHand] = useState(false);
  const copyWhole = async (): Promise<void> =>
    (await copy(whole)) ? setCopied(whole) : setByHand(true);
  // Some apps drop the text that comes with a `url`, so there the link is part of the text.
  const shared = text ? { text: whole } : { title: t("app.name"), url };
  // A frame may share only if its portal allows that.
  const share = (): unknown =>
    navigator.share?.(shared).catch(({ name }): unknown => name === "AbortError" || copyWhole()) ??
    copyWhole();
  return (
    <>
      <Button kind={kind} testId={testId} onClick={share}>
        <span ref={words} aria-live="polite">
          {copied === whole ? t(text ? "share.copied" : "room.copied") : label}
        </span>
      </Button>
      {isByHand && (
        <Dialog title={label} onClose={() => setByHand(false)}>
          <p>{t("share.by_hand")}</p>
          <textarea
            readOnly
            rows={whole.split("\n").length + 2}
            value={whole}
            aria-label={label}
            data-testid="copy-by-hand"
            onFocus={({ currentTarget }) => currentTarget.select()}
          />
        </Dialog>
      )}
    </>
  );
}

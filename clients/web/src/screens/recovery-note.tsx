import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { lapsed } from "../hearts";
import { MISSING, recoveryCode } from "../recovery";
import { useSignal } from "../signal";
import { t } from "../text";
import { Button } from "../ui/controls";
import { copy } from "../ui/copy";

/** The recovery code until it is acknowledged, or word that it never arrived. */
export function RecoveryNote({ onMake }: { onMake(): void }): JSX.Element | null {
  const [code, isLapsed] = [useSignal(recoveryCode), useSignal(lapsed)];
  const [tried, setTried] = useState({ code: MISSING, isCopied: false });
  if (code === null || isLapsed) return null;
  const acknowledge = (): void => recoveryCode.keep(null);
  if (code === MISSING) {
    return (
      <div class="note stack" data-testid="recovery-missing">
        <p>{t("account.code_missing")}</p>
        <div class="pair">
          <Button kind="primary" onClick={onMake}>
            {t("account.new_code")}
          </Button>
          <Button onClick={acknowledge}>{t("close")}</Button>
        </div>
      </div>
    );
  }
  const copyCode = async (): Promise<void> => setTried({ code, isCopied: await copy(code) });
  return (
    <div class="note stack recovery">
      <p>{t("account.keep_code")}</p>
      <code class="code" translate={false} data-testid="recovery-code">
        {code}
      </code>
      {tried.code === code && (
        <p role="status">{t(tried.isCopied ? "account.copied" : "account.not_copied")}</p>
      )}
      <div class="pair">
        <Button kind="primary" testId="copy-recovery-code" onClick={copyCode}>
          {t("account.copy")}
        </Button>
        <Button testId="recovery-code-saved" onClick={acknowledge}>
          {t("account.code_saved")}
        </Button>
      </div>
    </div>
  );
}

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { hearts } from "../../hearts";
import { t } from "../../text";
import { Button } from "../../ui/controls";
import { copy } from "../../ui/copy";
import { QrCode } from "../../ui/qr-code";

export function Invitation({ code }: { code: string }): JSX.Element {
  const url = `${hearts.url}/#/join/${code}`;
  const [isCopied, setCopied] = useState(false);
  const copyLink = (): unknown => copy(url).then(setCopied);
  // A frame may share only if its portal allows that.
  const share = (): unknown =>
    navigator
      .share?.({ title: t("app.name"), url })
      .catch(({ name }) => name === "AbortError" || copyLink()) ?? copyLink();
  return (
    <section class="panel invitation">
      <QrCode text={url} label={t("room.qr")} />
      <p>
        {t("friends.code")}
        <code class="code" data-testid="table-code" translate={false}>
          {code.slice(0, 4)} {code.slice(4)}
        </code>
      </p>
      <Button onClick={share}>{t(isCopied ? "room.copied" : "room.share")}</Button>
      <input readOnly value={url} aria-label={t("room.link")} data-testid="table-link" />
    </section>
  );
}

import type { JSX } from "preact";
import { hearts } from "../../hearts";
import { t } from "../../text";
import { QrCode } from "../../ui/qr-code";
import { ShareButton } from "../../ui/share-button";

export function Invitation({ code }: { code: string }): JSX.Element {
  const url = `${hearts.url}/join/${code}`;
  return (
    <section class="panel invitation">
      <QrCode text={url} label={t("room.qr")} />
      <p>
        {t("friends.code")}
        <code class="code" data-testid="table-code" translate={false}>
          {code.slice(0, 4)} {code.slice(4)}
        </code>
      </p>
      <ShareButton label={t("room.share")} url={url} />
      <input readOnly value={url} aria-label={t("room.link")} data-testid="table-link" />
    </section>
  );
}

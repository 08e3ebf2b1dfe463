import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { hearts } from "../hearts";
import { t } from "../text";
import { Button } from "../ui/controls";
import { Dialog, Problem } from "../ui/frames";
import { ShareButton } from "../ui/share-button";
import { useAction } from "../ui/work";

export interface Moment {
  hand: number;
  /** The pass or the deal is 0. */
  trick: number;
  name: string;
}

interface Props {
  matchId: string;
  /** Where the link opens, if not at the start. */
  at?: Moment;
}

/** Makes a finished match's link, or takes it back. */
export function ShareMatch(props: Props): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button testId={props.at ? "share-moment" : "share-match"} onClick={() => setOpen(true)}>
        {t(props.at ? "share.moment" : "share.match")}
      </Button>
      {isOpen && (
        <Dialog title={t("share.match")} onClose={() => setOpen(false)}>
          <Link {...props} />
        </Dialog>
      )}
    </>
  );
}

/** Another device may have made or ended the link, so this one remembers nothing and offers both. */
function Link({ matchId, at }: Props): JSX.Element {
  const [token, setToken] = useState<string | null>(null);
  const [isTakenBack, setTakenBack] = useState(false);
  const action = useAction();
  const query = at ? `?hand=${at.hand}&trick=${at.trick}` : "";
  const url = token && `${hearts.url}/replay/${token}${query}`;
  const make = async (): Promise<void> => {
    setTakenBack(false);
    setToken((await hearts.share(matchId)).token);
  };
  const takeBack = async (): Promise<void> => {
    // Even with no answer, the link may be dead.
    setToken(null);
    await hearts.unshare(matchId);
    setTakenBack(true);
  };
  return (
    <div class="stack" aria-busy={action.isBusy}>
      <p>{t("share.about")}</p>
      {at && <p class="muted">{t("share.opens_at", { moment: at.name })}</p>}
      {url ? (
        <>
          <input
            readOnly
            value={url}
            aria-label={t("share.link")}
            data-testid="replay-link"
            onFocus={({ currentTarget }) => currentTarget.select()}
          />
          <ShareButton isFocused kind="primary" label={t("room.share")} url={url} />
        </>
      ) : (
        <Button kind="primary" testId="make-link" onClick={() => action.run(make)}>
          {t(action.isBusy ? "loading" : "share.make")}
        </Button>
      )}
      <Problem code={action.problem} />
      {isTakenBack && (
        <p class="note good" role="status">
          {t("share.taken_back")}
        </p>
      )}
      <Button kind="quiet" testId="take-link-back" onClick={() => action.run(takeBack)}>
        {t(url ? "share.take_back" : "share.take_back.earlier")}
      </Button>
    </div>
  );
}

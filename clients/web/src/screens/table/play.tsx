import {
  HEARTS,
  heartsBroken,
  isStandard,
  QUEEN_OF_SPADES,
  SEATS,
  SPADES,
} from "hearts-client/rules";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { bookmarkOf, mark } from "../../table/bookmark";
import type { Director, Latest, Show } from "../../table/director";
import type { Scene } from "../../table/scene";
import { isShared, type Terms } from "../../table/terms";
import { errorText, seatName, t } from "../../text";
import { SuitSign } from "../../ui/card";
import { Dialog } from "../../ui/frames";
import { Icon, IconButton, type IconName } from "../../ui/icon";
import { useKept } from "../../ui/kept";
import { PendingBadge } from "../../ui/pending-badge";
import { houseLines } from "../rules-list";
import { useChoosing } from "./choosing";
import { useCommentary } from "./commentary";
import { Hand } from "./hand";
import { Menu } from "./menu";
import { modeText } from "./mode";
import { Notices } from "./notices";
import { IN_PLAY, Phrases } from "./phrases";
import { Plate } from "./plate";
import { Prompt } from "./prompt";
import { Reconnecting } from "./reconnecting";
import { HandScore, type NameOf, ScoreSheet } from "./sheet";
import { TrickCards } from "./trick";

type Opened = "menu" | "sheet" | "last" | "say" | null;

interface Props {
  director: Director;
  show: Show;
  terms: Terms;
  latest: Latest;
  scene: Scene;
}

export function Play({ director, show, terms, latest, scene }: Props): JSX.Element {
  const [open, setOpen] = useKept<Opened>("dialog", null);
  const commentary = useCommentary(director);
  const choosing = useChoosing(director, scene, show.canMove, commentary.notify);
  const nameOf: NameOf = (seat) => seatName(seat, scene.seat, latest.players);
  const close = (): void => setOpen(null);
  const { board } = scene;
  const { rules } = board;
  const [last, direction] = [board.finished[board.finished.length - 1], scene.passDirection];
  const isCounted = rules.hands !== null && scene.handNo <= rules.hands;
  const hasUndo = terms.kind === "practice" && !terms.isOnline;
  const undo = (): void =>
    director.table.canUndo
      ? director.goBack("undo")
      : commentary.notify({ kind: "refused", text: errorText("nothing_to_undo") });
  const isTrickOver = show.fullTrick !== "gone";
  useLayoutEffect(() => {
    if (terms.kind === "unranked") commentary.notify({ kind: "unranked", text: t("cue.unranked") });
    // Whoever fills the table, or sits down in mid-match, has seen no waiting room.
    const isNews = terms.daily || (isShared(terms.kind) && !isStandard(rules));
    if (isNews && !bookmarkOf(terms.id).knowsRules) {
      const text = terms.daily ? t("daily.cue") : houseLines(rules).join(" · ");
      commentary.notify({ kind: "rules", text });
      mark(terms.id, { knowsRules: true });
    }
  }, []);
  // A short screen has room for one notice, and the hint was asked for.
  useLayoutEffect(() => choosing.hint && commentary.clearNotices(), [choosing.hint]);
  return (
    <main class={hasUndo ? "table with-undo" : "table"} onKeyDown={ignoreHeldKey}>
      <header>
        <IconButton icon="menu" label={t("table.menu")} onClick={() => setOpen("menu")} />
        <h1>
          {t(isCounted ? "table.hand_of" : "table.hand_no", {
            n: scene.handNo,
            hands: `${rules.hands}`,
          })}
          <small data-testid="mode" data-online={`${terms.isOnline}`}>
            {modeText(terms)}
          </small>
        </h1>
        <PendingBadge />
        {hasUndo && (
          <IconButton
            icon="undo"
            label={t("coach.undo")}
            testId="undo"
            isDisabled={!director.table.canUndo}
            onClick={undo}
          />
        )}
        <IconButton icon="sheet" label={t("sheet.title")} onClick={() => setOpen("sheet")} />
      </header>
      <div class="felt">
        {SEATS.map((seat) => (
          <Plate
            key={seat}
            seat={seat}
            scene={scene}
            latest={latest}
            show={show}
            level={terms.difficulty}
            phrase={commentary.phrases[seat]}
          />
        ))}
        <div class="centre">
          {scene.phase === "passing" && direction !== "none" ? (
            <Icon name={direction} />
          ) : (
            <TrickCards
              trick={isTrickOver && last ? last : board.trick}
              own={scene.seat}
              rules={rules}
              nameOf={nameOf}
              isLeaving={show.fullTrick === "leaving"}
            />
          )}
        </div>
        <Facts scene={scene} />
        {last && (
          <Tool
            corner="left"
            icon="eye"
            label={t("table.last_trick")}
            testId="last-trick"
            onClick={() => setOpen("last")}
          />
        )}
        {terms.hints && (
          <Tool
            corner="right"
            icon="bulb"
            label={t("table.hint")}
            testId="hint"
            onClick={choosing.toggleHint}
          />
        )}
        {isShared(terms.kind) && (
          <Tool
            corner="right"
            icon="speech"
            label={t("table.say")}
            testId="say"
            onClick={() => setOpen("say")}
          />
        )}
        {show.connection === "lost" && <Reconnecting id={terms.id} terms={terms} />}
      </div>
      <Notices
        commentary={commentary}
        choosing={choosing}
        latest={latest}
        scene={scene}
        trial={terms.trial}
      />
      <Prompt director={director} show={show} scene={scene} choosing={choosing} nameOf={nameOf} />
      <Hand
        scene={scene}
        canMove={show.canMove}
        picked={choosing.picked}
        hint={choosing.hint}
        onTap={choosing.tap}
      />
      <section class="beside" aria-label={t("sheet.title")}>
        <h2>{t("sheet.title")}</h2>
        <ScoreSheet
          withThisHand={!show.sheet}
          testId="side-sheet"
          scene={show.sheet ?? scene}
          nameOf={nameOf}
        />
      </section>
      {show.sheet && (
        <HandScore
          scene={show.sheet}
          nameOf={nameOf}
          isShared={isShared(terms.kind)}
          isDaily={terms.kind === "daily"}
          onClose={() => director.nextHand()}
        />
      )}
      {open === "menu" && <Menu table={director.table} terms={terms} onClose={close} />}
      {open === "sheet" && (
        <Dialog title={t("sheet.title")} onClose={close}>
          <ScoreSheet withThisHand scene={scene} nameOf={nameOf} />
        </Dialog>
      )}
      {open === "last" && last && (
        <Dialog title={t("table.last_trick")} onClose={close}>
          <div class="centre">
            <TrickCards trick={last} own={scene.seat} rules={rules} nameOf={nameOf} />
          </div>
        </Dialog>
      )}
      {open === "say" && (
        <Dialog title={t("table.say")} onClose={close}>
          <Phrases
            among={IN_PLAY}
            say={(phrase) => {
              director.table.say(phrase);
              close();
            }}
          />
        </Dialog>
      )}
    </main>
  );
}

/** A key that is held down would press whatever takes the focus next. */
function ignoreHeldKey(event: KeyboardEvent): void {
  if (event.repeat && event.key === "Enter") event.preventDefault();
}

function Facts({ scene: { board } }: { scene: Scene }): JSX.Element {
  const [isBroken, isQueenPlayed] = [heartsBroken(board), board.played.includes(QUEEN_OF_SPADES)];
  return (
    <>
      <p class={`fact left ${isBroken ? "is-so" : ""}`}>
        <span role="img" aria-label={t("suit.2")}>
          <SuitSign suit={HEARTS} />
        </span>
        {t(isBroken ? "table.hearts.broken" : "table.hearts.whole")}
      </p>
      <p class={`fact right ${isQueenPlayed ? "is-so" : ""}`}>
        <span role="img" aria-label={t("card.queen")} translate={false}>
          Q<SuitSign suit={SPADES} />
        </span>
        {t(isQueenPlayed ? "table.queen.played" : "table.queen.out")}
      </p>
    </>
  );
}

const Tool = (props: {
  corner: string;
  icon: IconName;
  label: string;
  testId: string;
  onClick(): void;
}): JSX.Element => (
  <button
    type="button"
    class={`tool ${props.corner}`}
    data-testid={props.testId}
    onClick={props.onClick}
  >
    <Icon name={props.icon} />
    {props.label}
  </button>
);

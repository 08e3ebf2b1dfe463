// What a tap on a card does, and the hint.
import { codeOf } from "hearts-client";
import {
  brokenRule,
  type Card,
  type Cards,
  lowest,
  PASS_SIZE,
  parseCards,
  sorted,
  suitOf,
  without,
} from "hearts-client/rules";
import { useState } from "preact/hooks";
import { settings } from "../../settings";
import type { Director } from "../../table/director";
import type { Scene } from "../../table/scene";
import { errorText, reasonText, t } from "../../text";
import type { Notice } from "./commentary";

interface Choice {
  /** The decision that it is for, so that it lapses with it. */
  decision: string;
  picked: Cards;
  hinted: Cards;
}

export interface Choosing extends Choice {
  tap(card: Card): void;
  confirm(): void;
  askHint(): void;
}

export function useChoosing(
  director: Director,
  scene: Scene,
  canMove: boolean,
  notify: (notice: Notice) => void,
): Choosing {
  const decision = `${scene.handNo} ${scene.phase} ${scene.hand.length}`;
  const blank = { decision, picked: [], hinted: [] };
  const [stored, setChoice] = useState<Choice>(blank);
  const current = (choice: Choice): Choice => (choice.decision === decision ? choice : blank);
  const choice = current(stored);
  const isPassing = scene.phase === "passing";
  const refuse = (text: string, suit?: number): void => notify({ kind: "refused", text, suit });

  function tap(card: Card): void {
    if (!canMove) refuse(errorText("not_your_turn"));
    else if (isPassing) pick(card);
    else play(card);
  }

  function pick(card: Card): void {
    setChoice((old) => {
      const { picked } = current(old);
      const next = picked.includes(card) ? without(picked, [card]) : [...picked, card];
      return { ...current(old), picked: next.slice(-PASS_SIZE) };
    });
  }

  function play(card: Card): void {
    const [rule, [led]] = [brokenRule(scene.board, scene.hand, card), scene.board.trick.cards];
    if (rule)
      refuse(
        errorText(rule),
        rule === "must_follow_suit" && led !== undefined ? suitOf(led) : undefined,
      );
    else if (settings.value.confirmPlay && !choice.picked.includes(card))
      setChoice({ ...choice, picked: [card] });
    else director.move(card);
  }

  function confirm(): void {
    if (!isPassing) director.move(lowest(choice.picked));
    else if (choice.picked.length === PASS_SIZE) director.move(sorted(choice.picked));
    else refuse(t("table.confirm.pick"));
  }

  function askHint(): void {
    if (!canMove) {
      refuse(errorText("no_decision"));
      return;
    }
    director.table.hint().then(
      ({ seq, cards, reason }) => {
        if (seq !== director.show.value.latest?.seq) return;
        const hinted = parseCards(cards);
        setChoice((old) => ({ ...current(old), hinted }));
        notify({ kind: "hint", text: reasonText(reason), cards: hinted });
      },
      (error) => refuse(errorText(codeOf(error))),
    );
  }

  return { ...choice, tap, confirm, askHint };
}

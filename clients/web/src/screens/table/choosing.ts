// What a tap on a card does, and the hint.
import { codeOf } from "hearts-client";
import {
  brokenRule,
  type Card,
  lowest,
  PASS_SIZE,
  parseCards,
  sorted,
  suitOf,
  without,
} from "hearts-client/rules";
import { useLayoutEffect, useState } from "preact/hooks";
import { settings } from "../../settings";
import { bookmarkOf, type Choice, mark } from "../../table/bookmark";
import type { Director } from "../../table/director";
import type { Scene } from "../../table/scene";
import { errorText, t } from "../../text";
import type { Notice } from "./commentary";

export interface Choosing extends Choice {
  isHintComing: boolean;
  tap(card: Card): void;
  confirm(): void;
  /** Asks for a hint, or puts away the one that is shown. */
  toggleHint(): void;
}

export function useChoosing(
  director: Director,
  scene: Scene,
  canMove: boolean,
  notify: (notice: Notice) => void,
): Choosing {
  const id = director.bookmark;
  const decision = `${scene.handNo} ${scene.phase} ${scene.hand.length}`;
  const [stored, setChoice] = useState(() => bookmarkOf(id).choice);
  const [askedAt, setAskedAt] = useState<string | null>(null);
  const current = (choice?: Choice): Choice =>
    choice?.decision === decision ? choice : { decision, picked: [] };
  const choice = current(stored);
  const isPassing = scene.phase === "passing";
  const refuse = (text: string, suit?: number): void => notify({ kind: "refused", text, suit });
  useLayoutEffect(() => stored && mark(id, { choice: stored }), [stored]);
  // Other moves may now lead to the same number of cards, where the old hint would be wrong.
  useLayoutEffect(
    () =>
      director.happenings.watch(
        (happening) => happening?.kind === "undone" && setChoice({ decision: "", picked: [] }),
      ),
    [director],
  );

  function tap(card: Card): void {
    if (!canMove) refuse(errorText("not_your_turn"));
    else if (isPassing) pick(card, PASS_SIZE);
    else play(card);
  }

  function pick(card: Card, most: number): void {
    setChoice((old) => {
      const { picked } = current(old);
      const next = picked.includes(card) ? without(picked, [card]) : [...picked, card];
      return { ...current(old), picked: next.slice(-most) };
    });
  }

  function play(card: Card): void {
    const [rule, [led]] = [brokenRule(scene.board, scene.hand, card), scene.board.trick.cards];
    if (rule)
      refuse(
        errorText(rule),
        rule === "must_follow_suit" && led !== undefined ? suitOf(led) : undefined,
      );
    else if (settings.value.confirmPlay) pick(card, 1);
    else director.move(card);
  }

  function confirm(): void {
    if (!isPassing) director.move(lowest(choice.picked));
    else if (choice.picked.length === PASS_SIZE) director.move(sorted(choice.picked));
    else refuse(t("table.confirm.pick"));
  }

  async function askHint(): Promise<void> {
    setAskedAt(decision);
    try {
      const { seq, cards, ...about } = await director.table.hint();
      if (seq === director.show.value.latest?.seq)
        setChoice((old) => ({ ...current(old), hint: { cards: parseCards(cards), ...about } }));
    } catch (error) {
      refuse(errorText(codeOf(error)));
    }
    setAskedAt((old) => (old === decision ? null : old));
  }

  function toggleHint(): void {
    if (!canMove) refuse(errorText("no_decision"));
    else if (choice.hint) setChoice({ ...choice, hint: undefined });
    else if (askedAt !== decision) void askHint();
  }

  return { ...choice, isHintComing: askedAt === decision, tap, confirm, toggleHint };
}

import {
  cardText,
  placeOf,
  type Rules,
  type Seat,
  type Trick,
  trickWinner,
} from "hearts-client/rules";
import type { JSX } from "preact";
import { isBonus } from "../../table/jack";
import { t } from "../../text";
import { Face, nameUnder } from "../../ui/card";
import { Icon } from "../../ui/icon";
import type { NameOf } from "./sheet";

export function TrickCards({
  trick,
  own,
  rules,
  nameOf,
  isLeaving,
}: {
  trick: Trick;
  own: Seat;
  rules: Rules;
  nameOf: NameOf;
  isLeaving?: boolean;
}): JSX.Element {
  const winner = trick.cards.length ? trickWinner(trick) : trick.leader;
  return (
    <ul
      class={`trick ${isLeaving ? `leaving to-${placeOf(winner, own)}` : ""}`}
      aria-label={t("table.trick")}
    >
      {trick.cards.map((card, order) => {
        const seat = (trick.leader + order) % 4;
        return (
          <li
            key={card}
            class={`at-${placeOf(seat, own)} ${seat === winner ? "winning" : ""}`}
            data-played={cardText(card)}
            data-seat={seat}
          >
            <span class="unseen">
              {t("said.played", { name: nameOf(seat), card: nameUnder(card, rules) })}
            </span>
            <Face card={card} isBonus={isBonus(card, rules)} />
            {order === 0 && (
              <span class="led" data-testid="led">
                {t("table.led")}
              </span>
            )}
            {seat === winner && (
              <span class="pin" role="img" aria-label={t("table.winning")} data-testid="winning">
                <Icon name="star" />
              </span>
            )}
          </li>
        );
      })}
    </ul>
  );
}

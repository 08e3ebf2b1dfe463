import type { Review } from "hearts-client";
import { at, SEATS } from "hearts-client/rules";
import type { JSX } from "preact";
import { scoreText, t } from "../../text";
import { costText } from "../../text/coach";
import { useKept } from "../../ui/kept";
import { Grid, plotOf } from "../chart";
import type { NameOf } from "../table/sheet";

interface Props {
  review: Review;
  nameOf: NameOf;
  showsCosts?: boolean;
}

/** What the player gave away, and how the match stood after each hand. */
export function Summary({ review, nameOf }: Props): JSX.Element {
  const { points_lost, hands } = review;
  return (
    <>
      <section class="hero given">
        <b data-testid="points-lost">{costText(points_lost)}</b>
        <div>
          <h2>{t("review.given")}</h2>
          <p>{t("review.given.about", { points: costText(points_lost / hands.length) })}</p>
        </div>
      </section>
      <Standing review={review} nameOf={nameOf} showsCosts />
    </>
  );
}

export function Standing(props: Props): JSX.Element {
  const [isOpen, setOpen] = useKept("totals", false);
  return (
    <figure class="panel chart standing-chart">
      <figcaption class="muted">{t("review.standing")}</figcaption>
      <Lines {...props} />
      <details open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary>{t("sheet.title")}</summary>
        <Totals {...props} />
      </details>
    </figure>
  );
}

const seatsOf = ({ seat }: Review): number[] => SEATS.map((place) => (seat + place) % 4);

function Lines({ review, nameOf }: Props): JSX.Element {
  const rows = [[0, 0, 0, 0], ...review.hands.map(({ totals }) => totals)];
  const plot = plotOf(rows.flat(), rows.length);
  const every = Math.ceil(rows.length / 13);
  return (
    <>
      <svg viewBox="0 0 300 132" aria-hidden="true">
        <Grid {...plot} />
        {rows.map(
          (_, hand) =>
            hand > 0 &&
            hand % every === 0 && (
              <text key={hand} class="under" x={plot.x(hand)} y="128">
                {hand}
              </text>
            ),
        )}
        {seatsOf(review).map((seat, place) => (
          <polyline
            key={seat}
            class={`line-${place}`}
            points={rows.map((row, hand) => `${plot.x(hand)},${plot.y(at(row, seat))}`).join(" ")}
          />
        ))}
      </svg>
      <ul class="legend">
        {seatsOf(review).map((seat, place) => (
          <li key={seat}>
            <svg viewBox="0 0 24 6" aria-hidden="true">
              <polyline class={`line-${place}`} points="0,3 24,3" />
            </svg>
            <bdi class="name">{nameOf(seat)}</bdi>
            <b>{scoreText(at(rows, rows.length - 1)[seat])}</b>
          </li>
        ))}
      </ul>
    </>
  );
}

const Totals = ({ review, nameOf, showsCosts }: Props): JSX.Element => (
  <table class="figures sheet" data-testid="totals">
    <thead>
      <tr>
        <th scope="col">{t("sheet.hand")}</th>
        {seatsOf(review).map((seat) => (
          <th key={seat} scope="col">
            <bdi class="name">{nameOf(seat)}</bdi>
          </th>
        ))}
        {showsCosts && <th scope="col">{t("review.given.short")}</th>}
      </tr>
    </thead>
    <tbody>
      {review.hands.map(({ hand_no, totals, points_lost }) => (
        <tr key={hand_no}>
          <th scope="row">{hand_no}</th>
          {seatsOf(review).map((seat) => (
            <td key={seat}>{scoreText(totals[seat])}</td>
          ))}
          {showsCosts && <td class="muted">{costText(points_lost)}</td>}
        </tr>
      ))}
    </tbody>
  </table>
);

import type { Level, Player } from "hearts-client";
import { at, type Seat } from "hearts-client/rules";
import type { JSX } from "preact";
import { type Animal, Avatar } from "../../ui/avatar";
import { Icon } from "../../ui/icon";

/** By seat. At a shared table the server gives each seat its animal. */
const SOLO_FACES: Record<Level, Animal[]> = {
  easy: ["elephant", "rabbit", "deer", "parrot"],
  normal: ["elephant", "dolphin", "peacock", "deer"],
  expert: ["elephant", "bear", "tiger", "peacock"],
};

interface Props {
  seat: Seat;
  player: Player | null | undefined;
  level: Level;
  /** Whether the computer is moving for a person. */
  isStoodIn?: boolean;
}

export const Portrait = ({ seat, player, level, isStoodIn }: Props): JSX.Element => (
  <span class={`portrait ${player?.connected === false ? "absent" : ""}`}>
    <Avatar animal={player?.animal ?? at(SOLO_FACES[level], seat)} />
    {player?.animal && (player.bot || isStoodIn) && (
      <span class="robot" data-testid="robot">
        <Icon name="robot" />
      </span>
    )}
  </span>
);

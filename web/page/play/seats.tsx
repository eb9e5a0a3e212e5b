import type { JSX } from "preact";
import { Badge } from "../board/token";
import { Choice, Tool } from "../shell/controls";
import { other, playersOf } from "../state/match";
import { seat, startMatch } from "../state/playing";
import type { ScreenProps } from "../state/tab";

/** Who plays each side. Two people share the board, and two robots are watched. */
export function Seats({ tab, place: { game, played } }: ScreenProps): JSX.Element {
  const { players } = played.match;
  const swap = (): void => startMatch(tab, { x: players.o, o: players.x });
  return (
    <section class="seats" aria-label="Players">
      {[game.first, other(game.first)].map((side) => (
        <Choice
          key={side}
          label={<Badge game={game} side={side} />}
          value={players[side]}
          options={playersOf(game)}
          onChange={(player) => seat(tab, side, player)}
        />
      ))}
      <Tool icon="swap" label="New game with the sides swapped" iconOnly onClick={swap} />
    </section>
  );
}

import type { JSX } from "preact";
import { Badge } from "../board/token";
import type { Side, View } from "../engine/protocol";
import { Choice, Tool } from "../shell/controls";
import { playersOf } from "../shell/words";
import { newMatch, other } from "../state/match";
import type { ScreenProps } from "../state/place";

/** Who plays each side. Two people share the board, and two robots are watched. */
export function Seats({ place, change, view }: ScreenProps & { view?: View }): JSX.Element {
  const { game, match } = place;
  const seat = (side: Side, player: string): void => {
    const players = { ...match.players, [side]: player };
    const reason = match.moves.length > 0 ? "the players changed" : null;
    change({
      match: view?.result
        ? newMatch(players)
        : { ...match, players, unranked: match.unranked ?? reason },
    });
  };
  const swap = (): void => change({ match: newMatch({ x: match.players.o, o: match.players.x }) });
  return (
    <section class="seats" aria-label="Players">
      {[game.first, other(game.first)].map((side) => (
        <Choice
          key={side}
          label={<Badge side={side} />}
          value={match.players[side]}
          options={playersOf(game)}
          onChange={(player) => seat(side, player)}
        />
      ))}
      <Tool icon="swap" label="New game with the sides swapped" iconOnly onClick={swap} />
    </section>
  );
}

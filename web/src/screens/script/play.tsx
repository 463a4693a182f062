// The button that starts a fight in which the player makes a side's choices.

import { useState } from "preact/hooks";
import type { PlayerView } from "../../engine";
import { Button } from "../../parts/basics";
import { Dialog } from "../../parts/overlays";

type Props = { players: PlayerView[]; play: (sides: string[]) => unknown };

export function PlayButton({ players, play }: Props) {
  const [isAsking, setAsking] = useState(false);
  const all = players.map(({ side }) => side);
  const pick = (sides: string[]) => {
    setAsking(false);
    return play(sides);
  };
  return (
    <>
      <Button act={() => (all.length > 1 ? setAsking(true) : play(all))}>Play a side</Button>
      {isAsking && (
        <Dialog title="Which side do you play?" close={() => setAsking(false)}>
          <p>The fight stops at each of your choices. The game makes all others.</p>
          {players.map(({ side, label }) => (
            <Button key={side} kind="main" act={() => pick([side])}>
              {label}
            </Button>
          ))}
          <Button act={() => pick(all)}>Every side, taking turns</Button>
        </Dialog>
      )}
    </>
  );
}

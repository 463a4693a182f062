// A field that takes its value only when the typing is finished. A tap on a button finishes it first, so that the button
// acts on what the screen shows. Leaving the field is not enough: it is slower, and on iOS a tap may not leave it.

/** A tap leaves the field at most this long before it presses its button. */
const TAP_MS = 400;

/** Gives the time at which the field refused its text, if it did and the player may not have seen that. */
type Finish = () => Promise<number | undefined> | null;

let finish: Finish | undefined;

export function whileTyping(finishThis: Finish): void {
  finish = finishThis;
}

/** False if this very tap has had the text refused. The player must then see the complaint before going on. */
export async function finishTyping(): Promise<boolean> {
  const pressedAt = performance.now();
  const pending = finish?.();
  finish = undefined;
  const refusedAt = (await pending) ?? -Infinity;
  return refusedAt < pressedAt - TAP_MS;
}

// A field that takes its value only when the typing is finished. A tap on a button finishes it first, so that the button
// acts on what the screen shows. Leaving the field is not enough: it is slower, and on iOS a tap may not leave it.

let finish: (() => unknown) | undefined;

export function whileTyping(finishThis: () => unknown): void {
  finish = finishThis;
}

export async function finishTyping(): Promise<void> {
  const pending = finish?.();
  finish = undefined;
  await pending;
}

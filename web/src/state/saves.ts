// The save of a long game, which is the same file that the command uses.

import type { Options } from "../engine";
import { Answers } from "./answers";
import { copyOf, StoredFile } from "./files";

type SaveKind<Action, View> = {
  name: string;
  screen: string;
  /** The action that changes nothing. */
  look: Action;
  /** Gives the view after an action, and the new save. */
  act: (action: Action, options: Options) => Promise<{ reply: View; made: Blob }>;
  describe: (view: View) => string;
};

export class GameSave<Action, View> {
  readonly stored: StoredFile;
  /** The view of a save that an order has made has that order's news. */
  readonly views: Answers<File, View>;
  readonly replacedNews: string;
  readonly #kind: SaveKind<Action, View>;

  constructor(kind: SaveKind<Action, View>) {
    const { name, screen, look, act, describe } = kind;
    this.#kind = kind;
    this.views = new Answers(async (file: File, options) => (await act(look, { ...options, files: [file] })).reply);
    this.stored = new StoredFile({ name, screen, describe: async (file) => describe(await this.views.get(file)) });
    this.replacedNews = `Another ${name} has taken the place of the last.`;
  }

  /** Gives the save that an action makes of these files. */
  async carryOut(action: Action, files: File[], name = `${this.#kind.name}.json`): Promise<File> {
    const { reply, made } = await this.#kind.act(action, { files });
    const file = new File([made], name);
    this.views.set(file, reply);
    return file;
  }

  /** `others` are the files that the order needs beside the save. */
  order(action: Action, others: File[] = []): Promise<void> {
    return this.stored.change((file) => file && this.carryOut(action, [file, ...others], file.name));
  }

  async begin(action: Action, files: File[]): Promise<void> {
    await this.#replaceWith(await this.carryOut(action, files));
  }

  async import(chosen: File): Promise<void> {
    const view = await this.views.get(chosen);
    const file = await copyOf(chosen);
    this.views.set(file, view);
    await this.#replaceWith(file);
  }

  async #replaceWith(file: File): Promise<void> {
    await this.stored.replace(() => file, this.replacedNews);
    // Browsers clear ordinary storage when space runs short.
    navigator.storage?.persist?.();
  }
}

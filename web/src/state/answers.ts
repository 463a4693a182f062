// The engine's answers about things that never change, such as a file or a stored fight. Each answer is kept with its
// subject, so a screen cannot show one subject with the answer for another, even for a moment.

import type { Options } from "../engine";
import { type Reply, useReply } from "./work";

export class Answers<Subject extends object, Answer> {
  readonly #known = new WeakMap<Subject, Answer>();

  constructor(private readonly work: (subject: Subject, options?: Options) => Promise<Answer>) {}

  known(subject: Subject | null | undefined): Answer | undefined {
    return subject ? this.#known.get(subject) : undefined;
  }

  /** For an answer that came with its subject. */
  set(subject: Subject, answer: Answer): void {
    this.#known.set(subject, answer);
  }

  async get(subject: Subject, options?: Options): Promise<Answer> {
    const answer = this.known(subject) ?? (await this.work(subject, options));
    this.set(subject, answer);
    return answer;
  }
}

export function useAnswer<Subject extends object, Answer>(
  answers: Answers<Subject, Answer>,
  subject: Subject | null | undefined,
): Reply<Answer> {
  const { problem } = useReply([subject], (signal) => subject && answers.get(subject, { signal }));
  const value = answers.known(subject);
  return value ? { value } : { problem };
}

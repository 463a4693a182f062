// What can be printed: the tables, or a game's advice.

import { useMemo } from "preact/hooks";
import { make } from "../engine";
import { PrintPage, WEB_PAGE } from "../parts/print";
import { currentAdvice } from "../state/advice";
import { messageOf } from "../state/problems";
import type { FightSession } from "../state/session";
import { SESSIONS } from "../state/sessions";
import { ROLLING, tables } from "../state/tables";
import { useReply } from "../state/work";

const parsed = (html: string): Document => new DOMParser().parseFromString(html, "text/html");

async function booklet(file: File, signal: AbortSignal): Promise<Document> {
  const { made } = await make("export", { format: WEB_PAGE, at: [] }, { files: [file], signal });
  return parsed(await made.text());
}

function PrintTables() {
  const file = tables.file.value;
  const { value: page, problem } = useReply([file], (signal) => file && booklet(file, signal));
  const status = problem
    ? messageOf(problem)
    : file === null
      ? "There are no tables to print."
      : "Laying out the pages…";
  return <PrintPage page={page} status={status} back={ROLLING} />;
}

function PrintAdvice({ session }: { session: FightSession }) {
  const html = currentAdvice(session)?.page;
  const page = useMemo(() => (html === undefined ? undefined : parsed(html)), [html]);
  return <PrintPage page={page} status="There is no advice to print." back={session.screen} />;
}

/** With the name of a game, it prints that game's advice. */
export function Print({ game }: { game: string | undefined }) {
  const session = SESSIONS.find((one) => one.game === game);
  return session ? <PrintAdvice session={session} /> : <PrintTables />;
}

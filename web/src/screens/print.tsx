// What can be printed: the tables, a game's advice, or the flotilla's diary.

import { useMemo } from "preact/hooks";
import { ask, make } from "../engine";
import { PrintPage, WEB_PAGE } from "../parts/print";
import { currentAdvice } from "../state/advice";
import { FLOTILLA, flotilla } from "../state/flotilla";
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

function PrintDiary() {
  const file = flotilla.stored.file.value;
  const diary = (signal: AbortSignal) =>
    file && ask("flotilla_report", "diary_page", { files: [file], signal }).then(parsed);
  const { value: page, problem } = useReply([file], diary);
  const status = problem ? messageOf(problem) : file === null ? "There is no flotilla." : "Writing the diary…";
  return <PrintPage page={page} status={status} back={FLOTILLA} />;
}

function PrintAdvice({ session }: { session: FightSession }) {
  const html = currentAdvice(session)?.page;
  const page = useMemo(() => (html === undefined ? undefined : parsed(html)), [html]);
  return <PrintPage page={page} status="There is no advice to print." back={session.screen} />;
}

/** With the name of a game, it prints that game's advice. */
export function Print({ game }: { game: string | undefined }) {
  if (game === "flotilla") return <PrintDiary />;
  const session = SESSIONS.find((one) => one.game === game);
  return session ? <PrintAdvice session={session} /> : <PrintTables />;
}

// The best army for the money, the cheapest for a chance, and what each kind of unit should cost.

import type { ArmyView, SetupSummary } from "../engine";
import { at, changed, text } from "../state/json";
import { purchaseStateOf, usePurchase } from "../state/purchase";
import type { FightSession } from "../state/session";
import { Button, Card, More, Progress, Report } from "./basics";
import { Complaint } from "./complaints";
import { download } from "./files";
import { Choice, Flag, Text } from "./inputs";

const QUESTIONS: [string, string][] = [
  ["best", "Best army"],
  ["cheapest", "Cheapest"],
  ["balance", "Balance"],
];

const ABOUT = new Map([
  ["best", "Finds the army that does best for your points."],
  ["cheapest", "Finds the cheapest army that reaches a chance."],
  ["balance", "Fights each kind against each other at equal points, and finds the costs that would be fair."],
]);

function Found({ session, found: { report, page, csv, bought } }: { session: FightSession; found: ArmyView }) {
  const use = ([key, units]: NonNullable<ArmyView["bought"]>) => {
    const path = key.split(".").map((step) => (/^\d+$/.test(step) ? Number(step) : step));
    session.replace({ setup: changed(session.now.setup, path, units) }, "The army is in the set-up.");
  };
  return (
    <>
      <Report html={report} kind="armies" />
      <div class="row tools">
        {bought && <Button act={() => use(bought)}>Use this army</Button>}
        <Button act={() => download("armies.html", new Blob([page]))}>Download the report</Button>
        <Button act={() => download("armies.csv", new Blob([csv]))}>Download its figures</Button>
      </div>
    </>
  );
}

function Questions({ session, summary }: { session: FightSession; summary: SetupSummary }) {
  const { draft } = purchaseStateOf(session);
  const typed = (key: string) => text(at(draft.value, [key]));
  const set = (key: string) => (value: string | boolean) => {
    draft.value = changed(draft.value, [key], value);
  };
  const question = typed("question") || "best";
  const army = (summary.armies.find(([key]) => key === typed("army")) ?? summary.armies[0])?.[0] ?? "";
  const request = {
    setup: session.now.setup,
    army,
    points: question === "cheapest" ? "" : typed("points"),
    chance: question === "cheapest" ? typed("chance") || "80" : "",
    aim: typed("aim"),
    costs: typed("costs"),
    tries_all: typed("all") === "true",
  };
  const purchase = usePurchase(session, { call: question === "balance" ? "balance" : "buy", request });
  const { problem } = purchase;
  const field = (key: string) => ({
    value: typed(key),
    set: set(key),
    problem: problem?.key === key ? problem : undefined,
  });
  const costs = (
    <Text
      {...field("costs")}
      label="Costs"
      kind="wide"
      takesKeys
      usual={summary.has_costs ? "the game's own" : undefined}
      help={`Such as “infantry=3, artillery=4.5”.${question === "balance" ? "" : " Only the kinds that you name are bought."}`}
    />
  );
  return (
    <Card title="Points">
      <Choice label="Question" options={QUESTIONS} value={question} set={set("question")} help={ABOUT.get(question)} />
      <div class="fields">
        {question !== "balance" && summary.armies.length > 1 && (
          <Choice label="Buy for" options={summary.armies} value={army} set={set("army")} />
        )}
        {question === "cheapest" ? (
          <Text {...field("chance")} label="Chance, in %" usual="80" keys="decimal" />
        ) : (
          <Text
            {...field("points")}
            label="Points to spend"
            usual={question === "balance" ? "usual" : ""}
            keys="decimal"
          />
        )}
        {!summary.has_costs && costs}
        <div class="row field-button">
          <Button act={purchase.start} disabled={purchase.share !== undefined || Boolean(purchase.value)}>
            Work it out
          </Button>
        </div>
      </div>
      <Progress share={purchase.share} cancel={purchase.cancel} label="Trying armies" />
      <Complaint problem={["points", "chance", "aim", "costs"].includes(problem?.key ?? "") ? undefined : problem} />
      {purchase.value && <Found session={session} found={purchase.value} />}
      <More title={summary.has_costs ? "Aim and costs" : "Aim"}>
        <div class="fields">
          <Text
            {...field("aim")}
            label="What the army is for"
            kind="wide"
            takesKeys
            usual="to win"
            help={`Such as “${summary.example_aims[0]}”.`}
          />
          {summary.has_costs && costs}
          {question !== "balance" && <Flag label="Try every army" isOn={request.tries_all} set={set("all")} />}
        </div>
      </More>
    </Card>
  );
}

/** Nothing, for a game with no army of several kinds. */
export function PurchaseCard({ session, summary }: { session: FightSession; summary: SetupSummary | undefined }) {
  return summary?.armies.length ? <Questions session={session} summary={summary} /> : null;
}

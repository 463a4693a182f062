// Dice questions: the odds of typed dice, alone or beside others, and a roll of them.

import { useMemo } from "preact/hooks";
import type { Problem } from "../engine";
import { Actions, Button, Card, More, TableHead } from "../parts/basics";
import { Text } from "../parts/inputs";
import { Chances, OddsCard } from "../parts/odds";
import { Result } from "../parts/result";
import { ScenarioTools } from "../parts/scenario";
import { at, changed, text } from "../state/json";
import { beforeFirstRoll, useOdds } from "../state/odds";
import { dice } from "../state/sessions";
import { stored } from "../state/storage";
import { offerTablesOf } from "../state/tables";

const TYPING_MS = 200;

/** Commas and semicolons, except those in a [label]. */
const SEPARATOR = /[,;](?![^[]*\])/;

const EXAMPLES = [
  ["4d6kh3", "Keep the highest 3. Also kl, and dh or dl to drop"],
  ["2d6r1", "Re-roll each 1 once. rr re-rolls until it is gone"],
  ["3d6x", "Each 6 explodes, and adds a die. Also x>=5"],
  ["8d6cs>=5", "Count the dice that make 5"],
  ["d20+5>=15", "1 if it makes 15, and 0 if not"],
  ["floor(3d6/2)", "Halve, and round down. Also ceil and round"],
  ["4dF + d%", "Fate dice, and a d100"],
];

const rivals = stored("dice-rivals", "");

function withColumn(problem: Problem | undefined): Problem | undefined {
  return problem?.place ? { ...problem, cause: `at character ${problem.place[1]}, ${problem.cause}` } : problem;
}

function Notation() {
  return (
    <More title="How to write dice">
      <div class="report">
        <table>
          <TableHead headings={["Type", "To"]} />
          <tbody>
            {EXAMPLES.map(([example, meaning]) => (
              <tr key={example}>
                <th scope="row">{example}</th>
                <td style={{ textAlign: "left", whiteSpace: "normal" }}>{meaning}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </More>
  );
}

export function Dice() {
  const [other = null, ...more] = rivals.value
    .split(SEPARATOR)
    .filter((roll) => roll.trim())
    .map((roll) => changed(dice.starter, ["roll"], roll));
  const odds = useOdds({ ...beforeFirstRoll(dice.now), other, more }, TYPING_MS);
  const problem = useMemo(() => withColumn(odds.problem), [odds.problem]);
  const setRivals = (typed: string) => {
    rivals.value = typed;
  };
  return (
    <div class="spread">
      <div class="lead">
        <Result session={dice} isLogOpen />
      </div>
      <div class="setup">
        <Card title="The dice">
          <Text
            label="Dice"
            kind="wide"
            takesKeys
            value={text(at(dice.now.setup, ["roll"]))}
            set={(typed) => dice.edit(["roll"], typed)}
            problem={problem}
          />
          <Text
            label="Compare with"
            kind="wide"
            takesKeys
            value={rivals.value}
            set={setRivals}
            help="Other dice, with commas between them: 3d6, 2d8"
            problem={odds.pinnedProblem}
          />
          <Notation />
          <More title="Save and share">
            <ScenarioTools session={dice} />
            <Button act={() => offerTablesOf(dice)}>Make tables</Button>
          </More>
        </Card>
      </div>
      <div class="rest">
        <OddsCard odds={odds} title={other && !odds.pinnedProblem ? "Side by side" : "Odds"} />
      </div>
      <Actions above={<Chances odds={{ ...odds, problem }} />}>
        <Button kind="main" act={() => dice.begin(["run"])} disabled={Boolean(problem)}>
          Roll
        </Button>
      </Actions>
    </div>
  );
}

// Choosing who fights a war, and for what: by tapping the map, or from lists.

import type { JsonValue, StateView, WorldView } from "../../engine";
import { Button, More, Report } from "../../parts/basics";
import { type FormModel, problemAt } from "../../parts/form";
import { Select, Words } from "../../parts/inputs";
import { at, changed, text, typed } from "../../state/json";
import { war } from "../../state/sessions";
import { hasPlaceForGoal, statesOf } from "../../state/world";

const SIDES = [
  { key: "attackers", label: "Attacker", others: "With the attacker", colour: "#17407a" },
  { key: "defenders", label: "Defender", others: "With the defender", colour: "#a33c00" },
] as const;
type Side = (typeof SIDES)[number]["key"];

const isCalled = (state: StateView, name: JsonValue): boolean =>
  [state.id, state.reference].some((own) => text(own).toLowerCase() === text(name).trim().toLowerCase());

/** The leader is first. A name that this map lacks is left out, and a side with no leader is empty. */
export function chosen(view: WorldView, setup: JsonValue, side: Side): StateView[] {
  const found = statesOf(setup, side).map((name) => view.states.find((state) => isCalled(state, name)));
  return found[0] ? found.filter((state) => state !== undefined) : [];
}

const withStates = (setup: JsonValue, side: Side, states: StateView[]): JsonValue =>
  changed(
    setup,
    [side],
    states.map((state) => state.reference),
  );

/** New leaders have a war of their own, so the states at their sides and any place that was the goal are dropped. */
function setLeaders(attacker: StateView | undefined, defender: StateView | undefined): void {
  const before = war.now.setup;
  const isPlace = hasPlaceForGoal(before);
  const attacked = withStates(before, "attackers", attacker ? [attacker] : []);
  const sides = withStates(attacked, "defenders", defender && defender !== attacker ? [defender] : []);
  const setup = isPlace ? changed(sides, ["goal"], undefined) : sides;
  const losesWork = isPlace || SIDES.some(({ key }) => statesOf(before, key).length > 1);
  if (losesWork) war.replace({ setup }, "The goal and the sides start afresh.");
  else war.put({ setup });
}

export function MapOfSides({ view }: { view: WorldView }) {
  const [attacker, defender] = SIDES.map(({ key }) => chosen(view, war.now.setup, key)[0]);
  const tap = ({ target }: Event) => {
    const id = (target as Element).closest("[data-state]")?.getAttribute("data-state");
    const state = view.states.find((one) => String(one.id) === id);
    if (!state) return;
    if (attacker && !defender) setLeaders(state === attacker ? undefined : attacker, state);
    else setLeaders(state, attacker ? undefined : defender);
  };
  const marks = SIDES.flatMap(({ key, colour }) =>
    chosen(view, war.now.setup, key).map(
      ({ id }) => `.chooser [data-state="${id}"] { fill: ${colour}; fill-opacity: 0.7; }`,
    ),
  );
  const prompt = !attacker ? "Tap the state that attacks." : !defender ? "Now tap the state that it attacks." : "";
  return (
    <>
      <p role="status">{prompt || `${attacker?.name} attacks ${defender?.name}. Tap another state to start again.`}</p>
      <style>{marks.join("\n")}</style>
      {/* biome-ignore lint/a11y: the lists below make the same choice without a pointer */}
      <div class="chooser" onClick={tap}>
        <Report html={view.map} />
      </div>
    </>
  );
}

function Goal({ view, model }: { view: WorldView; model: FormModel }) {
  const places = chosen(view, model.setup, "defenders").flatMap((state) => state.goals);
  const options: [string, string][] = [["border", "The border"], ["conquest", "Conquest"], ...places];
  const goal = text(at(model.setup, ["goal"])) || "border";
  const known = options.find(([option]) => option.toLowerCase() === goal.toLowerCase());
  return (
    <Select
      label="Goal"
      value={known?.[0] ?? goal}
      options={known ? options : [[goal, goal], ...options]}
      set={(to) => model.edit(["goal"], typed(to))}
      problem={problemAt(model, ["goal"])}
    />
  );
}

export function Sides({ view, model }: { view: WorldView; model: FormModel }) {
  const [attackers = [], defenders = []] = SIDES.map(({ key }) => chosen(view, model.setup, key));
  const states = { attackers, defenders };
  const withId = (id: string) => view.states.find((state) => String(state.id) === id);
  const options = (among: StateView[]) => among.map(({ id, name }): [string, string] => [String(id), name]);
  const lead = (side: Side, id: string) =>
    side === "attackers" ? setLeaders(withId(id), defenders[0]) : setLeaders(attackers[0], withId(id));
  const isFree = (side: Side) => (state: StateView) =>
    state !== states[side][0] && !states[side === "attackers" ? "defenders" : "attackers"].includes(state);
  const setOthers = (side: Side, ids: string[]) => {
    const all = [...states[side].slice(0, 1), ...ids.flatMap((id) => withId(id) ?? [])];
    war.put({ setup: withStates(model.setup, side, all) });
  };
  const isReady = attackers.length > 0 && defenders.length > 0;
  const hasOthers = isReady && SIDES.some(({ key }) => statesOf(model.setup, key).length > states[key].length);
  const dropOthers = () => {
    const setup = SIDES.reduce((kept, { key }) => withStates(kept, key, states[key]), model.setup);
    war.replace({ setup }, "They are left out.");
  };
  return (
    <>
      <div class="fields">
        {SIDES.map(({ key, label }) => (
          <Select
            key={key}
            label={label}
            value={String(states[key][0]?.id ?? "")}
            options={[
              ["", "Choose…"],
              ...options(view.states.filter((state) => key === "attackers" || state !== attackers[0])),
            ]}
            set={(id) => lead(key, id)}
            help={states[key][0]?.about}
          />
        ))}
        {isReady && <Goal view={view} model={model} />}
      </div>
      {hasOthers && <Button act={dropOthers}>Leave out the states that this map lacks</Button>}
      {isReady && (
        <More title="More states on each side">
          <div class="fields">
            {SIDES.map(({ key, others }) => (
              <Words
                key={key}
                label={others}
                options={options(view.states.filter(isFree(key)))}
                taken={states[key].slice(1).map(({ id }) => String(id))}
                set={(ids) => setOthers(key, ids)}
                isOrdered={false}
              />
            ))}
          </div>
        </More>
      )}
    </>
  );
}

// Generated from src/app by: UPDATE_EXPECT=1 cargo test apps_types

export type AdviceView = { 
/**
 * As HTML.
 */
report: string, 
/**
 * The lines for the set-up's `play_by`.
 */
card: Array<string>, 
/**
 * The report as a file of HTML.
 */
page: string, 
/**
 * The card's file.
 */
json: string, };

export type ArmyRequest = { setup: JsonValue, army: string, points: string, 
/**
 * In percent.
 */
chance: string, aim: string, costs: string, tries_all: boolean, };

export type ArmyView = { 
/**
 * As HTML.
 */
report: string, 
/**
 * The report as a file of HTML.
 */
page: string, 
/**
 * The same for a spreadsheet.
 */
csv: string, 
/**
 * The dotted key of the army that was bought, and its units.
 */
bought: [string, JsonValue] | null, };

export type AttackPlan = { boats: Array<string>, 
/**
 * For this attack only. An empty value is left out.
 */
keys: { [key in string]: string }, 
/**
 * The flotilla's next seed when the attack was begun. Its answers suit no other.
 */
seed: number, 
/**
 * Whether the player is asked for each roll.
 */
has_own_dice: boolean, 
/**
 * Whether the attack stops after each round.
 */
is_by_rounds: boolean, 
/**
 * The player's answers so far, each from a `Question`.
 */
steps: Array<string>, };

export type AttackView = { 
/**
 * From 1.
 */
number: number, date: string, summary: string, tons: number, boats: Array<BoatRecord>, 
/**
 * How it stands to its odds, and whether dice shared it.
 */
remarks: Array<string>, };

export type AxisView = { name: string, title: string, value: string, options: Array<[string, string]>, 
/**
 * The values for which there is no case, with the other axes as they stand.
 */
unavailable: Array<string>, };

export type Board = { title: string, controls: Array<Control>, 
/**
 * Its sides, or its columns.
 */
panels: Array<Panel>, };

export type BoatFate = "unharmed" | "spotted" | "damaged" | "returning" | "sunk";

export type BoatRecord = { name: string, tons: number, ships_sunk: number, fate: BoatFate, 
/**
 * A damaged boat may be spotted too. A lost one is not.
 */
spotted: boolean, promoted: boolean, 
/**
 * Its fate and any promotion, for people.
 */
fate_text: string, };

export type BoatView = { name: string, about: string, state: string, tons: number, can_attack: boolean, needs_repair: boolean, has_attacked: boolean, 
/**
 * The values of its form.
 */
keys: JsonValue, };

export type CampaignAction = { "do": "new", seed: number, settings: Array<string>, 
/**
 * Which of a save's contracts, from 1.
 */
contract?: number, } | { "do": "look" } | { "do": "deploy", force: string, place: string, } | { "do": "reinforce", scenario: number, force: string, extra_support: number, instant: boolean, } | { "do": "fight", scenario: number, } | { "do": "record", scenario: number, result: string, lost: Array<[string, string]>, } | { "do": "advance", days: number, } | { "do": "convert" } | { "do": "assign", force: string, role: string, } | { "do": "undo" };

export type CampaignView = { title: string, today: string, support_points: number, victory_points: number, morale: string, success: boolean | null, can_undo: boolean, can_convert: boolean, has_extras: boolean, 
/**
 * How the contract is won, and how it stands.
 */
how_it_is_won: string, 
/**
 * What each asks, how it stands, and whether it is met.
 */
goals: Array<[string, string, boolean]>, 
/**
 * Where the most urgent battle is, or else the next objective to attack.
 */
advised_place: string | null, 
/**
 * Of each scenario whose last day to deploy it is.
 */
warnings: Array<string>, 
/**
 * The starter's, such as what was assumed of a MekHQ save.
 */
notes: Array<string>, sectors: Array<SectorView>, scenarios: Array<ScenarioView>, forces: Array<ForceView>, 
/**
 * As HTML: what the order did, the log of any battle that it fought, and the contract.
 */
news: string, battle_log: string, about: string, };

export type CardRequest = { setup: JsonValue, side: string, 
/**
 * The most lines on the card, as typed. Empty for the usual number.
 */
lines: string, };

export type CaseRequest = { 
/**
 * Values of axes, the most important first.
 */
at: Array<[string, string]>, 
/**
 * None to view the case without rolling.
 */
seed: number | null, 
/**
 * The player's own rolls, as typed. Empty for none.
 */
dice: string, };

export type CaseView = { title: string, 
/**
 * How to read the tables, and how accurate they are.
 */
about: Array<string>, 
/**
 * What the player should see at once.
 */
warnings: Array<string>, dice: string, axes: Array<AxisView>, 
/**
 * The title and the value of each of the case's axes that is not among `axes`.
 */
fixed: Array<[string, string]>, 
/**
 * As HTML.
 */
table: string, rolled: Array<string>, steps: Array<string>, verdict: string | null, 
/**
 * The name and label of each format that tables can be exported in.
 */
formats: Array<[string, string]>, };

export type Catalog = { 
/**
 * By game.
 */
starters: { [key in string]: JsonValue }, forms: Forms, 
/**
 * The kinds of unit that every battle has.
 */
kinds: Array<string>, 
/**
 * Each bundled one's name and text.
 */
scripts: Array<[string, string]>, 
/**
 * The names of those that are for playing a published game.
 */
ready_made: Array<string>, booklets: Array<[string, string]>, dice: Array<string>, roles: Array<[string, string]>, results: Array<[string, string]>, };

export type ChangeByHand = { "kind": "move", regiment: string, place: string, } | { "kind": "give", burg: string, state: string, } | { "kind": "losses", regiment: string, losses: string, } | { "kind": "listed_losses" };

export type ChoiceView = { 
/**
 * As a heading.
 */
side: string, question: string, situation: string, 
/**
 * In the order of the rules.
 */
options: Array<OptionView>, 
/**
 * The indices of the options, best first.
 */
ranking: Array<number>, 
/**
 * How to read the worths.
 */
notes: Array<string>, };

export type ChosenRegiments = { attackers: Array<string>, defenders: Array<string>, };

export type Control = { name: string, order: string, value: string, 
/**
 * Each as it is typed, and as it is shown.
 */
options: Array<[string, string]>, };

export type CounterView = { 
/**
 * Empty while it is face down.
 */
name: string, figure: string, 
/**
 * What has become of it, if anything.
 */
state: string, tone: Tone, is_own: boolean, };

export type EveningAttack = { 
/**
 * A `StoredFight`, with whatever else was stored in it.
 */
fight: JsonValue, summary: string, verdict: string, tons: number, ships: number, 
/**
 * Null or empty if only the totals were stored.
 */
boats: Array<EveningBoat> | null, };

export type EveningBoat = { tons: number, ships_sunk: number, fate: BoatFate, spotted: boolean, promoted: boolean, };

export type ExportRequest = { 
/**
 * A name from `CaseView.formats`.
 */
format: string, 
/**
 * The case, for a format whose files hold only one.
 */
at: Array<[string, string]>, };

export type Field = { 
/**
 * Dotted, from the set-up or from the item that the form is for.
 */
key: string, label: string, help: string, 
/**
 * What holds if it is left out.
 */
usual: string, input: Widget, 
/**
 * Other values that a stored set-up may have, each with the option that it stands for.
 */
synonyms: Array<[string, string]>, };

export type FightView = { summary: string, 
/**
 * Empty while the fight waits for a choice.
 */
outcome: Array<MetricView>, verdict: string, 
/**
 * To read aloud.
 */
story: string | null, 
/**
 * Each boat's own result so far, in a convoy attack.
 */
boats: Array<BoatRecord>, luck: string | null, 
/**
 * As HTML.
 */
log: string, 
/**
 * From before the last order, and from after each of its rounds.
 */
boards: Array<Board>, rounds: number, is_over: boolean, can_go_on: boolean, open_choice: OpenChoiceView | null, 
/**
 * What the player's choices cost, as HTML, once the fight is over.
 */
costs: string | null, 
/**
 * For the app to store with the fight.
 */
seen: { [key in string]: number }, warnings: Array<string>, war: WarView | null, };

export type FileInfo = { 
/**
 * Two files with the same id have the same contents.
 */
id: number, name: string, size: number, };

export type FlotillaAction = { "do": "look" } | { "do": "new", seed: number, } | { "do": "take_evening", seed: number, attacks: Array<EveningAttack>, } | { "do": "attack", plan: AttackPlan, } | { "do": "roll", plan: AttackPlan, dice: string, } | { "do": "record", plan: AttackPlan, results: Array<string>, } | { "do": "record_total", plan: AttackPlan, total: string, } | { "do": "correct", attack: number, results: Array<[string, string]>, } | { "do": "repair", boats: Array<string>, } | { "do": "add", keys: JsonValue, } | { "do": "change", boat: string, keys: JsonValue, } | { "do": "remove", boat: string, } | { "do": "import" } | { "do": "set", keys: { [key in string]: string }, } | { "do": "advance", days: number, } | { "do": "undo" };

export type FlotillaForms = { standing: Form, boat: Form, 
/**
 * The keys of one attack.
 */
attack: Array<Field>, 
/**
 * Each target's word, and how a sentence names it.
 */
targets: Array<[string, string]>, };

export type FlotillaReport = "diary" | "diary_page" | "diary_sheet" | "roster_sheet";

export type FlotillaView = { title: string, 
/**
 * The date and the keys that hold for every attack, in words and as the values of their form.
 */
conditions: string, keys: JsonValue, tons: number, ships: number, attacks: number, can_undo: boolean, next_seed: number, boats: Array<BoatView>, 
/**
 * The attack that the last order entered or corrected, if it did.
 */
latest: AttackView | null, 
/**
 * As HTML: what the order did, and the log of any attack that it fought.
 */
news: string, log: string, };

export type ForceView = { name: string, role: string, power: number, strength: number, fatigue: number, place: string, is_free: boolean, };

export type Form = { main: Array<Field>, 
/**
 * Shown on request.
 */
more: Array<Field>, };

export type FormItem = { "is": "field" } & Field | { "is": "army", key: string, label: string, help: string, kinds: Array<Field>, } | { "is": "record", key: string, label: string, help: string, items: Array<FormItem>, } | { "is": "list", key: string, label: string, help: string, items: Array<FormItem>, fewest: number, most: number, };

export type FormSection = { title: string, items: Array<FormItem>, };

export type Forms = { convoy: Form, boat: Form, battle: Form, regiment: Form, 
/**
 * A kind of unit in a battle's roster.
 */
kind: Form, call: Form, 
/**
 * A unit of a force that is called.
 */
unit: Form, };

export type Gauge = { name: string, text: string, 
/**
 * How full it is, from 0 to 1.
 */
share: number, 
/**
 * The order that sets it to a number, if one does.
 */
order: string | null, };

export type HistoryView = { title: string, 
/**
 * As HTML.
 */
report: string, 
/**
 * These two are for the app to store with it.
 */
checksum: number, seen: { [key in string]: number }, 
/**
 * Whether it came out otherwise in the release that first made it.
 */
has_changed: boolean, };

export type JournalPage = { 
/**
 * The latest entries, oldest first.
 */
html: string, 
/**
 * How many entries come before those.
 */
earlier: number, };

export type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;

export type ListedRegiment = { id: string, name: string, state: string, total: number, units: string, };

export type MapRegiments = { name: string, warnings: Array<string>, has_changed_line_ends: boolean, regiments: Array<ListedRegiment>, };

export type MarkView = { column: number, row: number, code: string, meaning: string, tone: Tone, };

export type MetricView = { name: string, heading: string, text: string, 
/**
 * None for a word.
 */
number: number | null, 
/**
 * A number that is 0 is not worth a mention.
 */
is_notable: boolean, is_loss: boolean, };

export type OddsRequest = { fight: StoredFight, 
/**
 * Whether the odds are from where the orders leave the fight, or from before its first roll.
 */
is_begun: boolean, 
/**
 * A set-up to compare it with.
 */
other: JsonValue | null, 
/**
 * Further ones, which count only beside that.
 */
more?: Array<JsonValue>, trials: number, 
/**
 * Whether to wait for exact odds that take long.
 */
waits_for_exact: boolean, 
/**
 * What an earlier answer about this fight said of that wait. If a solve gave up, none is tried again.
 */
too_large: Array<TooLarge | null>, 
/**
 * Conditions, joined by "and", that a fight must meet to be counted.
 */
given: string, 
/**
 * About how many bars a chart has room for.
 */
bins: number, };

export type OddsView = { 
/**
 * As HTML.
 */
report: string, 
/**
 * Which fights the figures leave out, in a line. It is empty if they count all.
 */
left_out: string, 
/**
 * A condition that could be given.
 */
example: string, 
/**
 * Why a full solve gave up, for each set-up.
 */
too_large: Array<TooLarge | null>, 
/**
 * The chance of each word of the first metric, if it has words, as a number and as it is printed.
 */
chances: Array<[string, number, string]>, 
/**
 * If the second metric is yes or no, its name and its chance as they are printed.
 */
second_chance: [string, string] | null, 
/**
 * The means of the next metrics, in a line.
 */
expected: string, is_exact: boolean, 
/**
 * As the command gives it.
 */
json: JsonValue, 
/**
 * Rows for the call `spreadsheet`, whose code the first screen does not need.
 */
sheet: Array<Array<string>>, };

export type OpenChoiceView = { choice: ChoiceView, 
/**
 * What has happened since the player's last choice, as HTML.
 */
news: string, 
/**
 * How many of the fight's orders lead here. An option's orders take the place of the rest.
 */
orders_kept: number, };

export type OptionView = { name: string, 
/**
 * Empty if the side has no aim.
 */
worth: string, 
/**
 * How it stands beside the best option, or how often to take it.
 */
remark: string, 
/**
 * To add to the fight's orders.
 */
orders: Array<string>, };

export type OrderAdviceView = { recommendation: string, 
/**
 * The forces to deploy, or else the calls to make, best first.
 */
options: Array<OrderOptionView>, method: string | null, };

export type OrderOptionView = { force: string, extra_support: number, instant: boolean, 
/**
 * Those two, as words to follow the force's name.
 */
extras: string, chances: string, is_advised: boolean, };

export type Panel = { name: string, controls: Array<Control>, gauges: Array<Gauge>, troops: Array<RegimentView>, counters: Array<CounterView>, };

export type PlayerView = { side: string, 
/**
 * As a heading.
 */
label: string, aim: string, 
/**
 * The lines that it plays by, if the set-up gives it a card.
 */
card: Array<string> | null, };

export type Problem = { 
/**
 * The place, the cause and the hint together.
 */
message: string, cause: string, hint: string | null, 
/**
 * The dotted key of the field that it is about.
 */
key: string | null, 
/**
 * Its line and column, if it is in a file.
 */
place: [number, number] | null, };

export type Question = { text: string, 
/**
 * The faces of the die that is to be rolled. Each is an answer.
 */
faces: Array<string>, 
/**
 * The other answers, each with its label.
 */
others: Array<[string, string]>, 
/**
 * As HTML: what has happened since the last answer, and all that has.
 */
news: string, log: string, };

export type RankingRequest = { fight: StoredFight, 
/**
 * None for the first.
 */
side: string | null, };

export type RankingView = { 
/**
 * Those that could be advised.
 */
sides: Array<[string, string]>, side: string, 
/**
 * None if the side has no aim, or nothing to choose here.
 */
choice: ChoiceView | null, };

export type RegimentView = { name: string, fate: string, is_absent: boolean, 
/**
 * Each kind, with how many entered and how many survive.
 */
units: Array<[string, number, number]>, };

export type RegimentsInBattle = { 
/**
 * The ids of the map's own.
 */
on_map: Array<string>, 
/**
 * The names of the others, whose survivors are not written.
 */
made_up: Array<string>, };

export type ScenarioView = { id: number, 
/**
 * Its name, or else its kind.
 */
kind: string, place: string, required: boolean, enemy_power: number, deploy_by: string, battle: string, is_today: boolean, is_last_day_to_deploy: boolean, 
/**
 * The primary force first, and then each other with its turn.
 */
forces: Array<[string, number | null]>, 
/**
 * The target number of a call, term by term.
 */
target: string | null, 
/**
 * Best first: each force with its odds in words, or else why it cannot go.
 */
candidates: Array<[string, boolean, string]>, };

export type ScriptForm = { title: string, 
/**
 * The inputs that are the attacking and the defending army.
 */
sides: [string, string] | null, 
/**
 * The first has no title, and is not folded.
 */
sections: Array<FormSection>, 
/**
 * The keys for further fights that the script allows.
 */
sequels: Array<string>, 
/**
 * Every input's usual value.
 */
usual: JsonValue, 
/**
 * Each with its line and column.
 */
warnings: Array<[number, number, string]>, };

export type SectorView = { name: string, title: string, columns: Array<string>, rows: number, marks: Array<MarkView>, };

export type SetupSummary = { game: string, summary: string, notes: Array<string>, 
/**
 * What the log says before the first roll.
 */
workings: Array<string>, 
/**
 * The sides that have choices, or that have them once advice is asked for.
 */
players: Array<PlayerView>, 
/**
 * Whether a fight can stop for a player's choices, after the order `play SIDE`.
 */
can_be_played: boolean, 
/**
 * Aims that could be given.
 */
example_aims: Array<string>, 
/**
 * The usual number of lines on a card, and the most.
 */
card_lines: [number, number], 
/**
 * The keys of the armies that can be bought.
 */
armies: Array<[string, string]>, 
/**
 * Whether the game says what its units cost.
 */
has_costs: boolean, };

export type StateView = { id: number, name: string, 
/**
 * How a set-up names it.
 */
reference: JsonValue, about: string, 
/**
 * Its provinces and burgs, as goals of a war.
 */
goals: Array<[string, string]>, };

export type StoredFight = { setup: JsonValue, seed: number, 
/**
 * `next` fights a round, and `run` fights to the end. `play SIDE` stops the fight at that side's choices,
 * `choose` answers one, and `finish` leaves the rest to the game. Any other is the game's own.
 */
orders: Array<string>, 
/**
 * Its outcome when it was first fought. Another release may give the same seed another one.
 */
seen?: { [key in string]: number }, 
/**
 * That of the map which a war is fought on.
 */
checksum?: number, 
/**
 * Whether the player has just given the last order. It is not stored.
 */
has_new_order?: boolean, };

export type Swapped = { setup: JsonValue, 
/**
 * What the other side cannot have, and so is left out.
 */
dropped: Array<string>, };

export type TableChoices = { 
/**
 * A booklet's axes that have several values.
 */
axes: Array<AxisView>, 
/**
 * The columns of the first file of trials.
 */
columns: Array<string>, };

export type TablesOrigin = { "from": "booklet", name: string, } | { "from": "setup", setup: JsonValue, } | { "from": "files" };

export type TablesRequest = { origin: TablesOrigin, 
/**
 * The layout, the dice and the budget are each empty for the default.
 */
layout: string, dice: string, budget: string, trials: number, 
/**
 * A case is left out if it has another value on one of these axes.
 */
only: { [key in string]: string }, 
/**
 * Any number of `KEY=A,B`, as typed.
 */
vary: string, 
/**
 * This and the rest are about the columns of files of trials.
 */
axes: Array<string>, ignore: Array<string>, results: Array<string>, words: Array<string>, weight: string | null, round: boolean, };

export type Tone = "plain" | "good" | "bad";

export type TooLarge = { cause: string, 
/**
 * Where in the script the solve gave up.
 */
line: number | null, column: number | null, hint: string | null, 
/**
 * What the command and the app each advise in place of that.
 */
command_hint: string | null, app_hint: string | null, };

export type WarFileRequest = { fight: StoredFight, 
/**
 * The name of a report's format, or `None` for the changed map.
 */
format: string | null, };

export type WarOddsRequest = { odds: OddsRequest, width: number, };

export type WarRequest = { fight: StoredFight, 
/**
 * Of the map that is drawn, in pixels.
 */
width: number, };

export type WarView = { title: string, notes: Array<string>, 
/**
 * For the app to store with the fight.
 */
checksum: number, 
/**
 * These two are HTML.
 */
map: string, figures: string, 
/**
 * What an order may name.
 */
forces: Array<[string, string]>, burgs: Array<[string, string]>, };

export type Widget = { "kind": "choice", options: Array<[string, string]>, } | { "kind": "whole", least: number, most: number, start: number, } | { "kind": "flag" } | { "kind": "words", options: Array<[string, string]>, is_ordered: boolean, } | { "kind": "dice", least: number, most: number, } | { "kind": "amount" } | { "kind": "percent" } | { "kind": "text" };

export type WorldView = { 
/**
 * A stored war or history has that of the map which it was fought on.
 */
checksum: number, 
/**
 * As HTML. Each state's land has its id as `data-state`.
 */
map: string, 
/**
 * The table of the states, as HTML.
 */
report: string, states: Array<StateView>, 
/**
 * All of these two, each with its state.
 */
burgs: Array<[string, string]>, provinces: Array<[string, string]>, war_form: Form, history_form: Form, };

export type Calls = {
  catalog: { ask: null; reply: Catalog };
  check: { ask: JsonValue; reply: SetupSummary };
  form: { ask: string; reply: ScriptForm };
  swap: { ask: JsonValue; reply: Swapped };
  fight: { ask: StoredFight; reply: FightView };
  odds: { ask: OddsRequest; reply: OddsView };
  open: { ask: null; reply: JsonValue };
  save: { ask: JsonValue; reply: null };
  spreadsheet: { ask: Array<Array<string>>; reply: string };
  regiments: { ask: null; reply: MapRegiments };
  engage: { ask: ChosenRegiments; reply: JsonValue };
  writable: { ask: StoredFight; reply: RegimentsInBattle };
  repair: { ask: null; reply: null };
  apply: { ask: StoredFight; reply: null };
  capture: { ask: StoredFight; reply: Array<string> };
  sample_map: { ask: null; reply: null };
  world: { ask: number; reply: WorldView };
  change_map: { ask: ChangeByHand; reply: Array<string> };
  war: { ask: WarRequest; reply: FightView };
  war_odds: { ask: WarOddsRequest; reply: OddsView };
  war_file: { ask: WarFileRequest; reply: null };
  save_war: { ask: JsonValue; reply: null };
  history: { ask: WarRequest; reply: HistoryView };
  history_file: { ask: WarFileRequest; reply: null };
  mekhq: { ask: string; reply: string };
  contract: { ask: null; reply: Array<Field> };
  campaign: { ask: CampaignAction; reply: CampaignView };
  journal: { ask: number; reply: JournalPage };
  mekhq_contracts: { ask: null; reply: Array<string> };
  order_advice: { ask: string; reply: OrderAdviceView };
  flotilla: { ask: FlotillaAction; reply: FlotillaView };
  flotilla_forms: { ask: null; reply: FlotillaForms };
  flotilla_question: { ask: AttackPlan; reply: Question | null };
  flotilla_attack: { ask: string; reply: AttackView };
  flotilla_journal: { ask: number; reply: JournalPage };
  flotilla_report: { ask: FlotillaReport; reply: string };
  survey: { ask: TablesOrigin; reply: TableChoices };
  build: { ask: TablesRequest; reply: null };
  look: { ask: CaseRequest; reply: CaseView };
  export: { ask: ExportRequest; reply: string };
  advise: { ask: CardRequest; reply: AdviceView };
  buy: { ask: ArmyRequest; reply: ArmyView };
  balance: { ask: ArmyRequest; reply: ArmyView };
  rank: { ask: RankingRequest; reply: RankingView };
};

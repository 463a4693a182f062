//! The calls that the phone app makes to the engine. Each is JSON in and JSON out. No call depends on an
//! earlier one, so the app can stop one at any moment by ending its worker. The app's TypeScript types are
//! generated from the types here.

mod advice;
mod armies;
mod bundled_only;
mod cache;
mod campaigns;
mod cases;
mod catalog;
mod choices;
mod context;
mod evening;
mod fights;
mod flotilla;
mod flotilla_steps;
mod flotilla_view;
mod forms;
mod histories;
mod maps;
mod odds;
mod order_advice;
mod ranking;
mod replay;
mod replay_dice;
mod scripts;
mod setups;
mod stored_fight;
mod swap;
mod tables;
#[cfg(test)]
mod tests;
mod typed_settings;
#[cfg(test)]
mod typescript;
mod war_view;
mod wars;
mod world;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

pub use self::cache::Cache;
pub use self::context::Host;
use self::context::{CallContext, FileInfo};
use crate::input::{Error, Node, Result, argument};

/// Bad input.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Problem {
    /// The place, the cause and the hint together.
    message: String,
    cause: String,
    hint: Option<String>,
    /// The dotted key of the field that it is about.
    key: Option<String>,
    /// Its line and column, if it is in a file.
    place: Option<(usize, usize)>,
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        let error = error.for_app();
        Self {
            message: error.to_string(),
            cause: error.cause().to_owned(),
            hint: error.advice().map(str::to_owned),
            key: error.field_key().map(str::to_owned),
            place: error.line_and_column(),
        }
    }
}

/// The text of one of a form's fields, as a value whose errors name that field.
fn field(key: &str, text: &str) -> Node {
    argument(key, key, text)
}

/// Some of the calls. The app loads each part of the engine only when it is first asked for.
#[derive(Clone, Copy)]
pub struct Part(fn(&str, &str, &CallContext) -> Option<Result<String>>);

fn answer<Ask: DeserializeOwned, Reply: Serialize>(
    ask: &str,
    run: impl FnOnce(Ask) -> Result<Reply>,
) -> Result<String> {
    let ask = serde_json::from_str(ask)
        .map_err(|error| Error::new(format!("this is not what the app stores or links to: {error}")))?;
    Ok(serde_json::to_string(&run(ask)?).expect("replies have only text for keys"))
}

/// Lists each part's calls, with what they are asked and what they answer.
macro_rules! calls {
    ($($(#[$about:meta])* $part:ident { $($name:ident($ask:ty) -> $reply:ty = $run:path;)+ })+) => {
        $($(#[$about])* pub const $part: Part = Part(|name, ask, context| match name {
            $(stringify!($name) => Some(answer::<$ask, $reply>(ask, |ask| $run(ask, context))),)+
            _ => None,
        });)+

        #[cfg(test)]
        fn declare(types: &mut typescript::Types) {
            $($(types.call::<$ask, $reply>(stringify!($name));)+)+
        }
    };
}

calls! {
    /// What the first screen needs.
    FIGHTS {
        catalog(()) -> catalog::Catalog = catalog::catalog;
        check(Value) -> setups::SetupSummary = setups::check;
        form(String) -> scripts::ScriptForm = scripts::form;
        swap(Value) -> swap::Swapped = swap::swap;
        fight(stored_fight::StoredFight) -> fights::FightView = fights::fight;
        odds(odds::OddsRequest) -> odds::OddsView = odds::odds;
    }
    /// Whatever reads or writes a file, and the searches for advice and for armies.
    FILES {
        open(()) -> Value = setups::open;
        save(Value) -> () = setups::save;
        spreadsheet(Vec<Vec<String>>) -> String = odds::spreadsheet;
        regiments(()) -> maps::MapRegiments = maps::regiments;
        engage(maps::ChosenRegiments) -> Value = maps::engage;
        writable(stored_fight::StoredFight) -> maps::RegimentsInBattle = maps::check_writable;
        repair(()) -> () = maps::repair;
        apply(stored_fight::StoredFight) -> () = maps::apply;
        capture(stored_fight::StoredFight) -> Vec<String> = maps::apply_and_take_the_field;
        sample_map(()) -> () = world::sample;
        world(f64) -> world::WorldView = world::view;
        change_map(world::ChangeByHand) -> Vec<String> = world::change;
        war(wars::WarRequest) -> fights::FightView = wars::fight;
        war_odds(wars::WarOddsRequest) -> odds::OddsView = wars::odds;
        war_file(wars::WarFileRequest) -> () = wars::file;
        save_war(Value) -> () = wars::save;
        history(wars::WarRequest) -> histories::HistoryView = histories::view;
        history_file(wars::WarFileRequest) -> () = histories::file;
        mekhq(String) -> String = campaigns::mekhq;
        contract(()) -> Vec<forms::Field> = catalog::contract_fields;
        campaign(campaigns::CampaignAction) -> campaigns::CampaignView = campaigns::act;
        journal(usize) -> campaigns::JournalPage = campaigns::journal;
        mekhq_contracts(()) -> Vec<String> = campaigns::mekhq_contracts;
        order_advice(String) -> order_advice::OrderAdviceView = order_advice::advise;
        flotilla(flotilla::FlotillaAction) -> flotilla_view::FlotillaView = flotilla::act;
        flotilla_forms(()) -> flotilla_view::FlotillaForms = flotilla_view::forms;
        flotilla_question(flotilla::AttackPlan) -> Option<flotilla_steps::Question> = flotilla::question;
        flotilla_attack(String) -> flotilla_view::AttackView = flotilla_view::attack;
        flotilla_journal(usize) -> campaigns::JournalPage = flotilla_view::journal;
        flotilla_report(flotilla_view::FlotillaReport) -> String = flotilla_view::report;
        survey(tables::TablesOrigin) -> tables::TableChoices = tables::survey;
        build(tables::TablesRequest) -> () = tables::build;
        look(cases::CaseRequest) -> cases::CaseView = cases::look;
        export(cases::ExportRequest) -> String = cases::export;
        advise(advice::CardRequest) -> advice::AdviceView = advice::advise;
        buy(armies::ArmyRequest) -> armies::ArmyView = armies::buy;
        balance(armies::ArmyRequest) -> armies::ArmyView = armies::balance;
        rank(ranking::RankingRequest) -> ranking::RankingView = ranking::rank;
    }
}

impl Part {
    /// Answers a call, if it is one of this part's, with JSON. For bad input that is the JSON of a problem.
    pub fn call(
        self,
        name: &str,
        ask: &str,
        files: &str,
        host: &dyn Host,
    ) -> Option<std::result::Result<String, String>> {
        let context = CallContext::new(host, serde_json::from_str(files).unwrap_or_default());
        let reply = self.0(name, ask, &context)?;
        Some(reply.map_err(|error| serde_json::to_string(&Problem::from(error)).expect("a problem is JSON")))
    }
}

//! `sandtable campaign`

use std::cell::RefCell;
use std::fs::{File, TryLockError};
use std::path::Path;

use serde_json::json;

use super::campaign_args::{self as args, CampaignCommand, OrderCommand};
use super::failure::{Failure, Outcome, aside, note};
use super::files::Files;
use super::format::Format;
use super::options::{Output, Run, seed_or_new};
use super::output::{Destination, print, terminal};
use super::player::{PlayerDice, given_rolls};
use super::progress;
use crate::campaign::{Campaign, CampaignState, Findings, Grade, Order, Starter};
use crate::game::{Level, Line};
use crate::games::reinforcement::Role;
use crate::input::{Error, Node, Result, UNPACKED_LIMIT, argument, number};
use crate::report::study::Study;
use crate::report::{self, Block, Document, fight, json};
use crate::scenario::Setting;
use crate::text::{count, minus, printable};

pub fn run(args::Campaign { file, command }: &args::Campaign) -> Outcome {
    let files = Files::default();
    match command {
        CampaignCommand::New { starter, set, seed, force } => {
            let settings =
                set.iter().map(|argument| Setting::parse("--set", argument)).collect::<Result<Vec<_>>>()?;
            let (campaign, lines) =
                Campaign::new(&Starter::open(starter, &settings, &files)?, seed_or_new(*seed)?)?;
            files.refuse_an_input(file, "save the campaign under another name, with --file")?;
            let held = Held::new(file)?;
            if file.exists() && !force {
                let error = Error::new(format!("{} is already there", file.display()));
                return Err(error
                    .hint("choose another name with --file, or add --force to replace it")
                    .into());
            }
            held.save(&campaign)?;
            let name = printable(&file.display().to_string());
            let flag = if name == args::USUAL_FILE { String::new() } else { format!(" --file {name}") };
            aside(&format!(
                "The campaign is saved in {name}; `sandtable campaign status{flag}` draws its sectors.\n"
            ));
            tell(&campaign, &lines)
        }
        CampaignCommand::Status(output) => {
            let campaign = open(file, &files)?;
            report(
                output,
                &files,
                &json::versioned("status", &report::campaign::json(&campaign)),
                &report::campaign::status(&campaign),
            )
        }
        CampaignCommand::Log { last, rolls, output } => {
            let campaign = open(file, &files)?;
            let entries =
                &campaign.journal()[last.map_or(0, |last| campaign.journal().len().saturating_sub(last))..];
            let plain: Vec<_> = entries.iter().map(|entry| json!({"date": entry.date, "order": entry.order, "log": entry.log, "rolls": entry.rolls})).collect();
            report(
                output,
                &files,
                &json::versioned("journal", &plain),
                &report::campaign::journal(&campaign.setup.title, entries, *rolls),
            )
        }
        CampaignCommand::Order(OrderCommand::Reinforce {
            scenario,
            forces,
            extra_support,
            instant,
            in_time,
            output,
            ..
        }) if forces.is_empty() => {
            let campaign = open(file, &files)?;
            let (state, id) =
                (campaign.state(), campaign.state().scenario_named(&typed("scenario", scenario))?);
            let ranked = state.ranking(&campaign.setup, id, *extra_support, *instant, in_time.by_turn)?;
            let mut blocks =
                vec![Block::Text(format!("Support points in hand: {}.", minus(state.support_points)))];
            blocks.extend(report::calls::ranking(&ranked, in_time.by_turn));
            blocks.extend(
                ranked
                    .first()
                    .filter(|best| best.odds.is_some())
                    .map(|_| Block::Text(format!("Name a force to call it: `reinforce {id} FORCE`."))),
            );
            report(
                output,
                &files,
                &json::versioned("forces", &ranked),
                &Document { title: format!("Who could reinforce scenario {id}"), blocks },
            )
        }
        CampaignCommand::Order(command) => change(file, &files, |campaign| give(campaign, command)),
        CampaignCommand::Undo { orders } => change(file, &files, |campaign| {
            let given = campaign.journal().len() - 1;
            if (1..*orders as usize).contains(&given) {
                let error = Error::new(format!("the journal has only {}", count(given as u64, "order")));
                return Err(error.hint(format!("`undo {given}` goes back to the start")).into());
            }
            let taken = (0..*orders).map(|_| {
                campaign.undo().map(|entry| Level::Event.line(format!("Taken back: {}", entry.order)))
            });
            Ok(taken.collect::<Result<_>>()?)
        }),
        CampaignCommand::Auto { days } => change(file, &files, |campaign| {
            let (last, mut lines) =
                (campaign.state().today.saturating_add(jiff::Span::new().days(*days)), Vec::new());
            loop {
                lines.extend(campaign.give(&campaign.advice(), &mut campaign.dice(), &mut |_| {})?);
                if campaign.state().today >= last || campaign.state().success.is_some() {
                    return Ok(lines);
                }
            }
        }),
        CampaignCommand::Study { starter, contracts, rules, run, output } => {
            study(starter, *contracts, rules, run, output, &files)
        }
    }
}

fn typed(called: &str, text: &str) -> Node {
    argument(text, called, text)
}

fn open(path: &Path, files: &Files) -> Result<Campaign> {
    let missing = || {
        Error::new(format!("there is no campaign `{}`", path.display()))
            .hint("start one with `sandtable campaign new`, or name yours with --file")
    };
    Campaign::from_json(files.read(path, UNPACKED_LIMIT)?.ok_or_else(missing)?)
}

fn report(output: &Output, files: &Files, value: &serde_json::Value, document: &Document) -> Outcome {
    output.destinations(&Format::USUAL, files)?.iter().try_for_each(|destination| match destination.format {
        Format::Json => destination.write(&json::write(value)),
        _ => destination.write_document(document),
    })
}

fn tell(campaign: &Campaign, lines: &[Line]) -> Outcome {
    print(&terminal().blocks(
        &fight::log(lines).into_iter().chain(report::campaign::standing(campaign)).collect::<Vec<_>>(),
    ))
}

/// The right to change a save. The system gives it up when the program ends, however it ends.
struct Held {
    _lock: File,
    destination: Destination,
}

impl Held {
    /// A save is replaced, not rewritten, so the lock is on a file beside it, which stays.
    fn new(path: &Path) -> Outcome<Self> {
        let destination = Destination { is_quiet: true, ..Destination::new(Format::Json, Some(path))? };
        let beside = path.canonicalize().unwrap_or_else(|_| path.to_owned()).with_added_extension("lock");
        let failed = |error| Failure::system(format!("lock {}", beside.display()), error);
        let lock = File::options().create(true).append(true).open(&beside).map_err(failed)?;
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            note("waiting for another command to finish with this campaign");
        }
        lock.lock().map_err(failed)?;
        Ok(Self { _lock: lock, destination })
    }

    fn save(self, campaign: &Campaign) -> Outcome {
        self.destination.write_bytes(campaign.to_json().as_bytes())
    }
}

/// Results are told only once they are saved.
fn change(path: &Path, files: &Files, work: impl FnOnce(&mut Campaign) -> Outcome<Vec<Line>>) -> Outcome {
    if !path.is_file() {
        open(path, files)?;
    }
    let held = Held::new(path)?;
    let mut campaign = open(path, files)?;
    let lines = work(&mut campaign)?;
    held.save(&campaign)?;
    tell(&campaign, &lines)
}

fn give(campaign: &mut Campaign, command: &OrderCommand) -> Outcome<Vec<Line>> {
    let order = order(command, campaign.state())?;
    let (asks, given) = match command {
        OrderCommand::Reinforce { output, .. } if output.format.is_some() || !output.output.is_empty() => {
            return Err(Error::new("only the ranking has other formats")
                .hint("after a call, see `campaign log --last 1`")
                .into());
        }
        OrderCommand::Reinforce { ask, dice, .. } => (*ask, given_rolls(dice.as_deref())),
        _ => (false, given_rolls(None)),
    };
    let failure = RefCell::new(None);
    let mut dice =
        PlayerDice { generator: campaign.dice(), given, asks, rolls: Vec::new(), failure: &failure };
    let mut show = |line: &Line| {
        if asks && failure.borrow().is_none() {
            aside(&terminal().blocks(&[Block::Log(vec![line.clone()])]));
        }
    };
    let lines = campaign.give(&order, &mut dice, &mut show)?;
    if !dice.given.is_empty() {
        note(&format!("the call ended with {} of --dice unused", count(dice.given.len() as u64, "roll")));
    }
    failure.take().map_or(Ok(if asks { Vec::new() } else { lines }), Err)
}

fn order(command: &OrderCommand, state: &CampaignState) -> Result<Order> {
    let (force, scenario) = (
        |name: &str| state.force_named(&typed("force", name)),
        |id: &str| state.scenario_named(&typed("scenario", id)),
    );
    Ok(match command {
        OrderCommand::Deploy { force: name, place } => {
            let (sector, hex) = state.place_named(&typed("place", &place.join(" ")))?;
            Order::Deploy { force: force(name)?, sector, hex }
        }
        OrderCommand::Reinforce { scenario: id, forces, extra_support, instant, .. } => Order::Reinforce {
            scenario: scenario(id)?,
            forces: forces.iter().map(|name| force(name)).collect::<Result<_>>()?,
            extra_support: *extra_support,
            instant: *instant,
        },
        OrderCommand::Fight { scenario: id } => Order::Fight { scenario: scenario(id)? },
        OrderCommand::Record { scenario: id, result, lost } => {
            let loss = |given: &String| {
                let Setting { key, value } = Setting::parse("--lost", given)?;
                let is_none =
                    value.as_text().and_then(|share| number(share.trim_end_matches('%'))) == Some(0.0);
                Ok((force(&key)?, if is_none { 0.0 } else { value.share()? }))
            };
            let result = result.join(" ").to_lowercase().replace("victory", "win").replace("defeat", "loss");
            Order::Record {
                scenario: scenario(id)?,
                grade: Grade::read(&typed("result", &result))?,
                losses: lost.iter().map(loss).collect::<Result<_>>()?,
            }
        }
        OrderCommand::Advance { days } => Order::Advance { days: *days },
        OrderCommand::Convert => Order::Convert,
        OrderCommand::Assign { force: name, role } => {
            Order::Assign { force: force(name)?, role: Role::named(&typed("role", role))? }
        }
    })
}

fn study(
    starter: &str,
    contracts: u64,
    rules: &[String],
    run: &Run,
    output: &Output,
    files: &Files,
) -> Outcome {
    let starter = Starter::open(starter, &run.settings()?, files)?;
    let setups = rules.iter().map(|name| starter.under(name)).collect::<Result<Vec<_>>>()?;
    output.destinations(&Format::USUAL, files)?;
    run.start_threads()?;
    let seed = seed_or_new(run.seed)?;
    let findings = progress::watch("Playing".to_owned(), seed, false, |sampler| {
        let all = contracts.saturating_mul(setups.len() as u64);
        sampler.announcing(all, |sampler| {
            setups.iter().map(|setup| Findings::of(setup, sampler, contracts)).collect()
        })
    })?;
    let study = Study { title: setups[0].title.clone(), seed, contracts, findings };
    report(
        output,
        files,
        &json::versioned("study", &report::study::json(&study)),
        &report::study::document(&study),
    )
}

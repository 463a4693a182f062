//! Tells a journal's orders in plain words, for a host that has no commands. A save holds each order only as the
//! command that gives it, so this reads that text.

use itertools::Itertools;
use jiff::civil::Date;

use super::{CampaignState, JournalEntry};
use crate::journal::FIRST_ORDER;
use crate::text::{count, join};

const WEEK: i32 = 7;

/// `date_after` is the date on which the order left the campaign. An order that is not understood is given as it is.
pub fn in_plain_words(entry: &JournalEntry, date_after: Date, state: &CampaignState) -> String {
    let forces = state.forces.iter().map(|force| force.name.as_str()).collect_vec();
    let days = (date_after - entry.date).get_days();
    sentence(&entry.order, days, &forces).unwrap_or_else(|| entry.order.clone())
}

fn sentence(order: &str, days: i32, forces: &[&str]) -> Option<String> {
    let (verb, rest) = order.split_once(' ').unwrap_or((order, ""));
    Some(match verb {
        FIRST_ORDER => "The contract is signed".to_owned(),
        // The calendar may have stopped early, so the days that were asked for do not count.
        "advance" => match days {
            ..=0 => "The day ends".to_owned(),
            1 => "A day passes".to_owned(),
            WEEK => "A week passes".to_owned(),
            _ => format!("{days} days pass"),
        },
        "convert" => "A victory point is converted".to_owned(),
        "fight" => format!("Scenario {rest} is fought"),
        "assign" => {
            let (force, role) = rest.rsplit_once(' ')?;
            format!("{force} is given the {role} role")
        }
        "deploy" => {
            let (force, place) = leading_force(rest, forces)?;
            match place.rsplit_once(':') {
                Some((sector, hex)) => format!("{force} deploys to {sector} {hex}"),
                None => format!("{force} deploys to scenario {place}"),
            }
        }
        "reinforce" => call(rest, forces)?,
        "record" => recorded_result(rest)?,
        _ => return None,
    })
}

/// The longest name of a force that a text starts with, and what follows it. Names may have spaces.
fn leading_force<'a>(text: &'a str, forces: &[&str]) -> Option<(&'a str, &'a str)> {
    let leads =
        |name: &&&str| text.strip_prefix(**name).is_some_and(|rest| rest.is_empty() || rest.starts_with(' '));
    let end = forces.iter().filter(leads).map(|name| name.len()).max()?;
    Some((&text[..end], text[end..].trim_start()))
}

/// From `1 Able Baker --extra-support 2 --instant`.
fn call(text: &str, forces: &[&str]) -> Option<String> {
    let (scenario, rest) = text.split_once(' ')?;
    let (rest, instant) =
        rest.strip_suffix(" --instant").map_or((rest, ""), |rest| (rest, ", to arrive at once"));
    let (mut names, support) = match rest.rsplit_once(" --extra-support ") {
        Some((names, points)) => {
            (names, format!(", with {}", count(points.parse::<u32>().ok()?, "extra support point")))
        }
        None => (rest, String::new()),
    };
    let mut called = Vec::new();
    while !names.is_empty() {
        let (force, others) = leading_force(names, forces)?;
        called.push(force);
        names = others;
    }
    let verb = if called.len() == 1 { "is" } else { "are" };
    Some(format!("{} {verb} called to scenario {scenario}{support}{instant}", join(called, "and")))
}

/// From `1 decisive_win --lost Able=20%`.
fn recorded_result(text: &str) -> Option<String> {
    let mut parts = text.split(" --lost ");
    let (scenario, grade) = parts.next()?.split_once(' ')?;
    let mut sentence = format!("Scenario {scenario} is recorded as a {}", grade.replace('_', " "));
    for loss in parts {
        let (force, share) = loss.rsplit_once('=')?;
        sentence += &format!("; {force} lost {share}");
    }
    Some(sentence)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::campaign::{Campaign, CampaignSetup, Grade, Hex, Order, Starter};
    use crate::games::reinforcement::Role;
    use crate::journal::LongGame;
    use crate::scenario::NoFiles;

    #[test]
    fn every_order_is_told_in_plain_words_though_names_have_spaces() {
        let (campaign, _) = Campaign::new(&Starter::open("campaign", &[], &NoFiles).unwrap(), 3).unwrap();
        let mut state = campaign.state().clone();
        let forces = ["Red", "Red Lance"];
        state.forces.iter_mut().zip(forces).for_each(|(force, name)| force.name = name.to_owned());
        state.sectors[0].name = "North Ridge".to_owned();
        let told = |order, days| sentence(&CampaignSetup::wording(&order, &state), days, &forces).unwrap();

        let deploy = |hex| Order::Deploy { force: 1, sector: 0, hex };
        assert_eq!(told(deploy(state.scenarios[0].hex), 0), "Red Lance deploys to scenario 1");
        assert_eq!(told(deploy(Hex { column: 1, row: 2 }), 0), "Red Lance deploys to North Ridge B3");
        assert_eq!(
            told(Order::Reinforce { scenario: 2, forces: vec![0, 1], extra_support: 1, instant: true }, 0),
            "Red and Red Lance are called to scenario 2, with 1 extra support point, to arrive at once"
        );
        assert_eq!(
            told(Order::Record { scenario: 2, grade: Grade::PyrrhicWin, losses: vec![(1, 0.2)] }, 0),
            "Scenario 2 is recorded as a pyrrhic win; Red Lance lost 20%"
        );
        assert_eq!(told(Order::Fight { scenario: 2 }, 0), "Scenario 2 is fought");
        assert_eq!(told(Order::Convert, 0), "A victory point is converted");
        assert_eq!(
            told(Order::Assign { force: 1, role: Role::Scout }, 0),
            "Red Lance is given the scout role"
        );
        let week = |days| told(Order::Advance { days: 7 }, days);
        assert_eq!([week(7), week(3), week(1)], ["A week passes", "3 days pass", "A day passes"]);
    }
}

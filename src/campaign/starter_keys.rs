//! The keys of a campaign's starter. Many mean what they do in a call for reinforcements, and are declared there.

use jiff::civil::Date;

use super::numbers::{self, BUILT_IN, count};
use super::opening::OpeningKeys;
use super::sector_plan::SectorKeys;
use crate::game::{GameKind, words};
use crate::games::battle;
use crate::games::reinforcement::{
    self, Administration, Rights, Role, RuleKeys, Situation, Skill, Tactics, Unit, UnitKeys,
};
use crate::input::Node;
use crate::journal::dates;
use crate::keys::{
    Declaration, Key, Keys, Shape, flag, house_rules, keys, long_text, name_from, table, text, unread,
    version, whole,
};
use crate::text::fold;

/// A contract lasts at most 100 years.
pub const MONTH_LIMIT: i32 = 1200;

words!(Duty { Command "command", Transport "transport" });

keys! {
    pub struct StarterKeys {
        _version as "version": i64 = version(),
        /// The heading of the campaign's reports.
        title: String = text().default("Campaign").on_main_form(),
        rules: Node = RuleKeys::declarations().rules.clone(),
        options: Node = RuleKeys::declarations().options.clone(),
        own_skill: Option<Skill> = Situation::declarations().own_skill.clone(),
        /// Multiplies the fatigue that forces gain. Use 0 to play without fatigue.
        fatigue_rate: i32 = count().default(1),
        /// Changes to the numbers of the calls, the campaign and the battles. Their keys are `reinforcement`,
        /// `campaign` and `battle`, and each holds the name of a file or a group of keys.
        house_rules: Option<CampaignHouseRules> = table()
            .optional()
            .example("{ reinforcement = 'calls.toml', campaign = 'campaign.toml', battle = 'battles.toml' }"),
        /// More kinds of unit, for the forces' `troops`.
        roster: Option<Node> = battle::added_kinds().example("[{ name = 'VTOLs', type = 'aviation', power = 2 }]"),
        /// Remarks to show with the contract. A campaign from a MekHQ save lists here what was assumed.
        notes: Option<Vec<String>> = long_text().any_number().optional().example("['Played with Sam']").not_on_form(),
        /// How the contract stands on its first day, if you take it up when it is already under way.
        opening: OpeningKeys = table().default_empty().example("{ morale = 'weakened', support_points = 2, victory_points = 1 }").not_on_form(),
        /// The contract's terms.
        contract: Node = table::<ContractKeys>().unread(),
        /// The administrators. The one of highest rank in command makes the calls. Those in transport earn
        /// support points.
        staff: Option<Vec<PersonKeys>> = table().list(0..=1000, "at most 1,000 people").optional(),
        /// Your forces.
        forces: Vec<Node> = table::<ForceKeys>().unread().list(1..=200, "1 to 200 forces"),
        /// The contract's sectors. Sandtable generates whatever you do not give.
        sectors: Option<Vec<Node>> = table::<SectorKeys>().unread().list(1..=100, "1 to 100 sectors")
            .optional()
            .otherwise("generated")
            .example("[{ name = 'Highlands', width = 12, facilities = [{ kind = 'base', owner = 'enemy', objective = true, hex = 'C4' }] }]"),
    }

    pub struct CampaignHouseRules {
        reinforcement: Node = changes_to_game(&reinforcement::KIND),
        campaign: Node = changes(&numbers::rules_keys(), &BUILT_IN),
        battle: Node = changes_to_game(&battle::KIND),
    }

    pub struct ContractKeys {
        /// The type of contract, which decides its sectors and its objectives.
        kind as "type": Node = name_from(&BUILT_IN, &["contracts"]),
        /// The contract's first day, with the year first or the month in words.
        start: Date = dates::declare(),
        /// How many months it lasts. Give this or `end`.
        months: Option<i32> = whole(1..=MONTH_LIMIT).optional().alternative_to("end").on_main_form(),
        /// Its last day, in place of `months`.
        end: Option<Date> = dates::declare().optional().example("3025-07-03"),
        /// How many forces the employer asks for.
        required_forces: i32 = whole(1..=100),
        command_rights: Rights = Situation::declarations().command_rights.clone(),
        employer_skill: Skill = Situation::declarations().employer_skill.clone().not_on_form(),
        enemy_skill: Skill = Situation::declarations().enemy_skill.clone(),
        /// What sort of enemy it is, which changes the enemy's morale rolls.
        enemy: Node = name_from(&BUILT_IN, &["morale", "enemy"]).default("regular"),
    }

    pub struct PersonKeys {
        /// What the log calls this person.
        name: String = text(),
        /// The person's duty, or a list of both.
        duties as "role": Vec<Duty> = duties(),
        /// The person's rank, as a number. A higher number is a higher rank.
        rank: i32 = whole(0..=1000).default(0),
        /// The person's Administration skill, as a target number.
        administration: Administration = administration(),
        admin_experience: Option<Skill> = Situation::declarations().admin_experience.clone(),
        coordinator: bool = Situation::declarations().coordinator.clone(),
        /// Make this false for somebody who is away.
        active: bool = flag().default(true),
    }

    pub struct ForceKeys {
        /// What your orders call the force.
        name: String = text(),
        /// The force's role. MekHQ's newer names `maneuver`, `frontline` and `patrol` work too.
        role: Role = Situation::declarations().role.clone(),
        /// What the log calls its leader.
        leader: Option<String> = text().optional(),
        tactics: Tactics = Situation::declarations().tactics.clone(),
        /// The Strategy level of its leader. When this is the primary force, each level brings a called force a
        /// turn sooner.
        strategy: i32 = Situation::declarations().strategy.clone(),
        /// Under the `current` rules: the leader's points of Edge.
        edge: i32 = count().default(0).example("1"),
        leader_attributes: i32 = Situation::declarations().leader_attributes.clone(),
        units: Vec<Unit> = UnitKeys::declarations().units.clone(),
        /// What it fields when Sandtable fights a battle, as a count for each kind of unit.
        troops: Option<Node> = battle::unit_counts().optional().otherwise("some `armor` for each unit").example("{ infantry = 300, cavalry = 50 }"),
    }
}

/// House rules, as a table or as the name of a file.
fn changes(keys: &[Key], built_in: &Node) -> Declaration<Node> {
    unread(Shape::Text.or(Shape::Table(house_rules(keys, built_in)))).default_empty()
}

fn changes_to_game(game: &GameKind) -> Declaration<Node> {
    changes(&(game.rules_keys)(), &game.numbers)
}

/// Takes MekHQ's "Admin/Command" too.
fn duties() -> Declaration<Vec<Duty>> {
    let duty = Shape::word(Duty::WORDS);
    let read = |node: &Node| Duty::read(&node.with_text(fold(node.text()?).trim_start_matches("admin/")));
    let shape = duty.clone().or(Shape::list(duty, 0..=usize::MAX));
    Declaration::new(shape, move |node| node.items().iter().map(read).collect())
}

/// As in a call, but a person cannot be absent.
fn administration() -> Declaration<Administration> {
    let in_a_call = Situation::declarations().administration.clone();
    let shape = reinforcement::small().into_shape().or(Shape::word(["unskilled"]));
    Declaration::new(shape, move |node| match in_a_call.read(node)? {
        Administration::Absent => Err(node.refusal().hint("for somebody who is away, write active = false")),
        skill => Ok(skill),
    })
}

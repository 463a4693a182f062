//! The games whose exact odds are measured, and the goals for them.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde_json::{Value, json};

/// For a reference case that has no time of its own to reach.
const USUAL_SECONDS: f64 = 0.05;

pub struct Case {
    pub name: String,
    /// A bundled scenario, a script's path, or dice.
    game: String,
    /// The keys to set.
    pub settings: Value,
    pub goal_seconds: Option<f64>,
}

impl Case {
    pub fn new(name: &str, game: &str, settings: Value) -> Self {
        Self { name: name.to_owned(), game: game.to_owned(), settings, goal_seconds: None }
    }

    /// A bundled scenario or dice, as it stands.
    pub fn plain(game: &str) -> Self {
        Self::new(game, game, json!({}))
    }

    /// Without any folder or extension.
    pub fn game_name(&self) -> String {
        Path::new(&self.game).file_stem().expect("a game has a name").to_string_lossy().into_owned()
    }

    /// The command's arguments for the game and its settings.
    pub fn arguments(&self) -> String {
        let mut words = vec![self.game.clone()];
        for (key, value) in self.settings.as_object().expect("settings have keys") {
            words.push(format!("--set={key}={}", toml::Value::try_from(value).expect("no setting is null")));
        }
        shlex::try_join(words.iter().map(String::as_str)).expect("plain text")
    }
}

pub fn risk(armies: u32) -> Case {
    Case::new(&format!("Risk {armies} v {armies}"), "risk", json!({"attackers": armies, "defenders": armies}))
}

pub fn land_battle(attackers: [u32; 5], defenders: [u32; 5]) -> Case {
    const KINDS: [&str; 5] = ["infantry", "artillery", "tanks", "fighters", "bombers"];
    let army = |counts: [u32; 5]| KINDS.into_iter().zip(counts).collect::<Value>();
    let name = format!("Axis & Allies {} v {}", attackers.iter().sum::<u32>(), defenders.iter().sum::<u32>());
    Case::new(&name, "axis-and-allies", json!({"attackers": army(attackers), "defenders": army(defenders)}))
}

/// The scripts in the reference material beside the checkout, with the goals that their README sets.
pub struct Reference {
    folder: PathBuf,
    readme: String,
}

impl Reference {
    pub const FOLDER: &str = "../shared/reference/scripts";

    /// `None` if the folder is not there.
    pub fn open() -> Option<Self> {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(Self::FOLDER).canonicalize().ok()?;
        let readme = std::fs::read_to_string(folder.join("README.md")).expect("the reference has a README");
        Some(Self { folder, readme })
    }

    pub fn cases(&self) -> Vec<Case> {
        let answers = std::fs::read(self.folder.join("answers.json")).expect("the reference has answers");
        let answers: Vec<Value> = serde_json::from_slice(&answers).expect("a list of cases");
        let case = |answer: &Value| {
            let [name, script] = ["name", "script"].map(|key| answer[key].as_str().expect("text"));
            let case = Case::new(name, &self.folder.join(script).to_string_lossy(), answer["set"].clone());
            Case { goal_seconds: Some(self.seconds_to_reach(name)), ..case }
        };
        answers.iter().map(case).collect()
    }

    fn seconds_to_reach(&self, name: &str) -> f64 {
        let row = |first_cell: &str| {
            let mut rows = self.readme.lines().map(|line| line.split('|').map(str::trim).collect_vec());
            rows.find(|cells| cells.get(1) == Some(&first_cell))
        };
        let head = row("Case").expect("a table of cases");
        let column = head.iter().position(|&cell| cell == "To reach").expect("a column of goals");
        row(&format!("`{name}`")).map_or(USUAL_SECONDS, |cells| cells[column].parse().expect("seconds"))
    }

    /// The cases that are sampled, each with the instructions that a fight took before scripts were compiled.
    pub fn earlier_instructions(&self) -> Vec<(Case, u64)> {
        let (_, rest) = self.readme.split_once("instructions a fight").expect("a paragraph on instructions");
        let paragraph = rest.split("\n\n").next().unwrap_or(rest);
        let with_count = |(name, count): (&str, &str)| {
            let case = self.cases().into_iter().find(|case| case.name == name);
            let digits: String = count.chars().filter(char::is_ascii_digit).collect();
            (case.unwrap_or_else(|| Case::plain(name)), digits.parse().expect("a count after each name"))
        };
        paragraph.split('`').skip(1).tuples().map(with_count).collect()
    }
}

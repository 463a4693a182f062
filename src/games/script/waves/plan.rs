//! The fights that a scenario lists. Each is a *stage*, and the scenario's own fight is stage 0.

use itertools::Itertools;

use crate::game::{COUNTERATTACK, ScriptInput, ScriptInterface, WAVE_LIMIT, WAVES, sequel_fights};
use crate::input::{Error, Node, Result};

pub struct Plan {
    /// From stage 1 on.
    later: Vec<Stage>,
    /// The stage at which the counterattack starts. With no counterattack, it is the one after the last.
    pub counterattack: usize,
}

struct Stage {
    /// The inputs that the scenario gives for it.
    given: Node,
    summary: String,
}

impl Plan {
    pub fn read(scenario: &Node, interface: &ScriptInterface) -> Result<Self> {
        let [waves, counterattack] = [WAVES, COUNTERATTACK]
            .map(|key| if interface.sequels.contains(&key) { sequel_fights(scenario, key) } else { &[] });
        if let Some(extra) = waves.get(WAVE_LIMIT).or(counterattack.get(WAVE_LIMIT)) {
            return Err(extra.error(format!("`{}` is over the limit of {WAVE_LIMIT} fights", extra.key())));
        }
        let later =
            waves.iter().chain(counterattack).map(|given| Stage::read(given, interface)).try_collect()?;
        Ok(Self { later, counterattack: 1 + waves.len() })
    }

    /// How many stages there are.
    pub fn len(&self) -> usize {
        1 + self.later.len()
    }

    pub fn has_counterattack(&self) -> bool {
        self.counterattack < self.len()
    }

    /// Of a stage after the first.
    pub fn given(&self, stage: usize) -> &Node {
        &self.later[stage - 1].given
    }

    pub fn name(&self, stage: usize) -> String {
        match stage.checked_sub(self.counterattack) {
            None => format!("wave {}", stage + 1),
            Some(0) => "the counterattack".to_owned(),
            Some(wave) => format!("wave {} of the counterattack", wave + 1),
        }
    }

    /// The later stages' parts in the summary of the set-up.
    pub fn summaries(&self) -> impl Iterator<Item = String> {
        (1..).zip(&self.later).map(|(stage, own)| format!("then {}{}", self.name(stage), own.summary))
    }
}

impl Stage {
    fn read(given: &Node, interface: &ScriptInterface) -> Result<Self> {
        if !given.is_table() {
            let army = interface.sides.as_ref().map_or("…", |[attackers, _]| attackers);
            return Err(given
                .refusal()
                .hint(format!("give the inputs that differ in that fight, as in {{ {army} = … }}")));
        }
        given.refuse_keys(&interface.sequels, "it belongs to the scenario as a whole")?;
        let names = interface.inputs.iter().map(|input| input.key.name.as_str()).collect_vec();
        given.fields(&names)?;
        let read = |input: &ScriptInput| Some(input.with_value(given.entry(&input.key.name)?));
        let inputs: Vec<ScriptInput> =
            interface.inputs.iter().filter_map(read).try_collect::<_, _, Error>()?;
        let parts = inputs.iter().map(|input| input.in_words(&interface.labels)).join("; ");
        Ok(Self {
            given: given.clone(),
            summary: if parts.is_empty() { parts } else { format!(" ({parts})") },
        })
    }
}

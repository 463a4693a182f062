//! `sandtable mekhq`: who could reinforce each scenario in a MekHQ save.

use super::args::MekhqArgs;
use super::failure::CommandResult;
use super::files::Files;
use super::options::settings;
use super::output::write_report;
use crate::input::FileKind;
use crate::interop::mekhq::Advice;

pub fn run(args: &MekhqArgs) -> CommandResult {
    let files = Files::default();
    let settings = settings("--set", &args.set)?;
    let name = args.save.display().to_string();
    let advice =
        Advice::new(&name, files.whole(&args.save, FileKind::MekhqSave)?, &settings, args.in_time.by_turn())?;
    write_report(&args.output.outputs(&files)?, &advice)
}

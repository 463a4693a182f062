use super::*;
use crate::campaign::{Campaign, Order, Starter};
use crate::input::Error;
use crate::interop::mekhq::Advice;
use crate::odds::{NoProgress, SampleSize, Sampler};
use crate::scenario::{Draft, NoFiles, Setting};

/// Checks, in every format for people, that `advice` is shown by the command and that no other host sees a flag.
fn assert_only_the_command_advises(report: &dyn Report, advice: &str) {
    let for_command = RenderOptions { is_for_command: true, ..RenderOptions::default() };
    assert!(formats::text::TEXT.render(report, for_command).unwrap().contains(advice));
    assert!(!formats::text::TEXT.render(report, RenderOptions::default()).unwrap().contains("--"));
    for format in formats::supporting(&[OutputKind::Report]).filter(|format| format.is_for_people) {
        let [plain, advised] =
            [RenderOptions::default(), for_command].map(|options| format.render(report, options).unwrap());
        assert!(!plain.contains(advice) && plain != advised, "{}", format.name);
    }
}

#[test]
fn only_the_command_advises_a_higher_limit() {
    let scenario = Draft::open("convoy", None, &NoFiles).unwrap().build(&NoFiles).unwrap();
    let mut odds = Sampler::new(1, &NoProgress).odds(&*scenario.game, SampleSize::Trials(20)).unwrap();
    odds.too_large =
        Some(Error::new("it has too many states").command_hint("--limit states=N allows more").into());
    let charts = ChartChoice::default();
    let report = OddsReport { subject: &(&scenario).into(), odds: &odds, charts: &charts, replay: None };
    assert_only_the_command_advises(&report, "--limit");
}

#[test]
fn only_the_command_names_a_campaigns_next_commands() {
    let (campaign, _) = Campaign::new(&Starter::open("campaign", &[], &NoFiles).unwrap(), 3).unwrap();
    assert_only_the_command_advises(&CampaignStatusReport { campaign: &campaign }, "`deploy FORCE 1`");
}

#[test]
fn only_the_command_lists_a_journals_orders_with_their_flags() {
    let (mut campaign, _) = Campaign::new(&Starter::open("campaign", &[], &NoFiles).unwrap(), 3).unwrap();
    campaign.give(&Order::Advance { days: 7 }, &mut campaign.dice(), &mut |_| {}).unwrap();
    let report = JournalReport { campaign: &campaign, count: usize::MAX, with_rolls: false };
    assert_only_the_command_advises(&report, "--days");
}

#[test]
fn only_the_command_names_the_flag_that_overrode_a_saved_value() {
    let save = include_bytes!("../../tests/fixtures/raid.cpnx").to_vec();
    let settings = [Setting::parse("", "morale=routed").unwrap()];
    assert_only_the_command_advises(&Advice::new("raid.cpnx", save, &settings, 6).unwrap(), "--set");
}

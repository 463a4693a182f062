//! The library and the command give the same results.

use sandtable::{Booklet, Comparison, Error, Goal, Map, Scenario, Search};

use crate::TestFolder;

#[test]
fn the_librarys_reports_are_the_commands() -> Result<(), Error> {
    let folder = TestFolder::with_map_and_save();
    folder.run("new convoy -o convoy.toml");
    let convoy = Scenario::bundled("convoy")?;
    let tables = Booklet::of(&convoy).vary("skipper", "0..1")?.make(1, 500)?;
    folder.write("tables.json", tables.render("json")?);
    let map = Map::read("world.map", folder.read("world.map").into())?;

    for (rendered, command) in [
        (convoy.resolve(3, 2)?.render("json")?, "resolve convoy --seed 3 --trial 2"),
        (convoy.sample(3, 500)?.render("json")?, "odds convoy --seed 3 --trials 500"),
        (
            Comparison::varying(&convoy, "torpedo", "0,1", 3, 500)?.render("json")?,
            "compare convoy --vary torpedo=0,1 --seed 3 --trials 500",
        ),
        (
            Search::run(&convoy, "skipper", None, Goal::mean("tons>=5"), 3, 500)?.render("json")?,
            "find convoy --least skipper --goal tons>=5 --seed 3 --trials 500",
        ),
        (tables.render("json")?, "tables convoy.toml --vary skipper=0..1 --trials 500"),
        (
            tables.case(&[("skipper", "1")])?.roll(3).render("json")?,
            "roll tables.json --at skipper=1 --seed 3",
        ),
        (map.render("json")?, "map list world.map"),
    ] {
        assert_eq!(rendered, folder.run(&format!("{command} --format json")), "{command}");
    }

    folder.run("map fight world.map --attacker 1:0 --defender 3:0 --seed 3 -o after.map");
    let fight = map.battle(&["1:0"], &["3:0"])?.resolve(3, 1)?;
    assert!(map.with_result(&fight)? == folder.read("after.map").into_bytes());
    Ok(())
}

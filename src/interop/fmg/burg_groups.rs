//! The groups of burgs that a map has from version 1.109, such as capitals, towns and forts. They decide icons and labels.

use itertools::Itertools;

use crate::world::{Atlas, BurgId, MapFile, RawJson, RawObject};

pub struct BurgGroups<'a> {
    atlas: &'a Atlas,
    /// The active ones, in the map's order.
    groups: Vec<RawObject<'a>>,
}

impl<'a> BurgGroups<'a> {
    pub fn read(file: &'a MapFile, atlas: &'a Atlas) -> Self {
        let listed = atlas.world.burg_groups.clone().and_then(|span| RawJson(&file.text()[span]).list());
        let groups = listed.unwrap_or_default().into_iter().map(RawJson::keys);
        Self { atlas, groups: groups.filter(|group| group.flag("active")).collect() }
    }

    /// The name, as JSON, of the first group whose conditions a burg meets, or else of the default one.
    pub fn of(&self, burg: BurgId, json: RawJson, is_capital: bool) -> Option<&'a str> {
        let first = self.groups.iter().find(|group| self.admits(group, burg, &json.keys(), is_capital));
        let group = first.or_else(|| self.groups.iter().find(|group| group.flag("isDefault")))?;
        group.get("name").map(|name| name.0)
    }

    fn admits(&self, group: &RawObject, burg: BurgId, keys: &RawObject, is_capital: bool) -> bool {
        let (atlas, facts) = (self.atlas, self.atlas.burg(burg));
        let limit = |key| group.number(key).filter(|&limit| limit > 0.0);
        let features = group.object("features");
        let has = |feature: &str| if feature == "capital" { is_capital } else { keys.flag(feature) };
        let biomes =
            group.list("biomes").map(|ids| ids.into_iter().filter_map(RawJson::number).collect_vec());
        let smaller =
            atlas.burg_ids().filter(|&other| atlas.burg(other).population < facts.population).count();
        limit("min").is_none_or(|least| facts.population >= least)
            && limit("max").is_none_or(|most| facts.population <= most)
            && limit("percentile")
                .is_none_or(|percent| smaller >= (atlas.burg_ids().count() as f64 * percent / 100.0) as usize)
            && features.entries().all(|(feature, _)| has(feature) == features.flag(feature))
            && biomes.is_none_or(|biomes| biomes.contains(&atlas.cells[facts.cell].biome.into()))
    }
}

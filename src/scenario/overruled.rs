//! Refuses a change to a key that a later change would undo.

use super::{Draft, KeyPath, Setting};
use crate::game::GameKind;
use crate::input::Result;
use crate::text::shorten;

/// The `settings` are made in order, and then one for each `varied` key. The game's `kind` adds its short
/// names and alternative keys, and the `draft` shows which lists have only one item.
pub fn refuse_overruled(
    settings: &[Setting],
    varied: &[Setting],
    kind: Option<&GameKind>,
    draft: Option<&Draft>,
) -> Result<()> {
    let path = |Setting { key, .. }: &Setting| {
        let path = kind.map_or_else(|| KeyPath::dotted(key), |kind| KeyPath::new(key, kind));
        match draft {
            Some(draft) => path.with_lone_item_as_all(draft.node()),
            None => path,
        }
    };
    let alternatives = |path: &KeyPath| kind.map(|kind| path.alternatives(kind)).unwrap_or_default();
    let changes: Vec<_> = settings.iter().chain(varied).map(|change| (change, path(change))).collect();
    for (later_index, (later, later_path)) in changes.iter().enumerate() {
        let is_varied = later_index >= settings.len();
        let dropped = alternatives(later_path);
        for (index, (earlier, earlier_path)) in changes[..later_index].iter().enumerate() {
            let is_repeat = !is_varied && earlier.value == later.value;
            if is_repeat || !later_path.replaces(earlier_path, &dropped) {
                continue;
            }
            let (key, later_key) = (shorten(&earlier.key), shorten(&later.key));
            let is_same_key = earlier_path.replaces(later_path, &alternatives(earlier_path));
            let again =
                if key == later_key { String::new() } else { format!(", the second time as `{later_key}`") };
            let (cause, hint) = if is_same_key && index >= settings.len() {
                (format!("`{key}` is varied twice{again}"), "give all of its values in one list")
            } else if is_varied {
                (format!("the values tried for `{later_key}` would overrule this"), "leave it out")
            } else if is_same_key {
                (format!("`{key}` is given twice{again}"), "keep one of them")
            } else {
                (format!("the later `{later_key}` would overrule this"), "keep one, or give this after it")
            };
            return Err(earlier.value.error(cause).hint(hint));
        }
    }
    Ok(())
}

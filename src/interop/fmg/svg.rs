//! Finds elements in a map's SVG picture by searching its text. Each result is a slice that can be replaced.

use std::collections::HashSet;

use quick_xml::escape::unescape;

/// The end of an opening tag.
pub struct TagEnd<'a> {
    /// `>`, or `/>` if the element closes itself.
    pub bracket: &'a str,
    /// All the text after the bracket.
    pub after: &'a str,
}

impl<'a> TagEnd<'a> {
    /// `text` starts inside a tag. A `>` in a quoted attribute does not end it.
    fn find(text: &'a str) -> Option<Self> {
        let mut is_quoted = false;
        let end = text.find(|character| {
            is_quoted ^= character == '"';
            character == '>' && !is_quoted
        })?;
        let start = if text[..end].ends_with('/') { end - 1 } else { end };
        Some(Self { bracket: &text[start..=end], after: &text[end + 1..] })
    }

    pub fn is_self_closing(&self) -> bool {
        self.bracket == "/>"
    }
}

/// The end of the opening tag of the group with this id.
pub fn find_group<'a>(picture: &'a str, id: &str) -> Option<TagEnd<'a>> {
    let (_, inside_tag) = picture.split_once(&format!("<g id=\"{id}\""))?;
    TagEnd::find(inside_tag)
}

/// The id of every element.
pub fn element_ids(picture: &str) -> HashSet<&str> {
    picture.split(" id=\"").skip(1).filter_map(|rest| rest.split('"').next()).collect()
}

/// The id of each regiment's group, and the text after it.
pub fn regiment_groups(picture: &str) -> impl Iterator<Item = (&str, &str)> {
    let groups = picture.split("<g id=\"").skip(1);
    groups.filter(|group| group.starts_with("regiment")).filter_map(|group| group.split_once('"'))
}

/// The name in the opening tag of a regiment's group. Empty if it has none.
pub fn regiment_name(group: &str) -> String {
    let escaped = group.split_once(" data-name=\"").and_then(|(_, rest)| rest.split('"').next());
    escaped.and_then(|name| unescape(name).ok()).unwrap_or_default().into_owned()
}

/// The content of the first `<text>` element before the end of a group.
pub fn first_text(group: &str) -> Option<&str> {
    let inside_group = group.split("</g>").next()?;
    let (_, inside_tag) = inside_group.split_once("<text")?;
    let (content, _) = TagEnd::find(inside_tag)?.after.split_once("</text>")?;
    Some(content)
}

/// The whole `<text>` element that is a state's label.
pub fn state_label(picture: &str, state: usize) -> Option<&str> {
    const CLOSING_TAG: &str = "</text>";
    let id = picture.find(&format!(" id=\"stateLabel{state}\""))?;
    let start = picture[..id].rfind('<').filter(|&start| picture[start..].starts_with("<text "))?;
    let tag = TagEnd::find(&picture[start..])?;
    let content = if tag.is_self_closing() { 0 } else { tag.after.find(CLOSING_TAG)? + CLOSING_TAG.len() };
    Some(&picture[start..picture.len() - tag.after.len() + content])
}

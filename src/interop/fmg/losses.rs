//! Reads losses that were settled elsewhere: typed, or in a file of keys, or in a spreadsheet.

use csv::StringRecord;
use indexmap::IndexMap;
use itertools::Itertools;

use crate::input::{Error, Node, Result, Source, argument, opens_like_keys, parse, whole_number};
use crate::interop::spreadsheet::{rows_from_header, text};
use crate::scenario::file_name;
use crate::text::{fold, fold_compact, shorten, thousands};
use crate::world::MapRegiment;

const FORMS: &str =
    "use a number such as 200, a share such as 15%, or kinds, as in \"200 infantry, 10% archers\"";

/// Headings of the column that names the regiment, and of one with its losses of all kinds.
const REGIMENT_HEADINGS: [&str; 2] = ["regiment", "id"];
const TOTAL_HEADINGS: [&str; 4] = ["losses", "lost", "dead", "casualties"];

/// A regiment as it stands before its losses.
pub struct Losses<'a> {
    pub regiment: &'a MapRegiment,
    pub units: &'a IndexMap<String, u64>,
}

impl Losses<'_> {
    /// How many of each kind are lost.
    pub fn read(&self, typed: &Node) -> Result<IndexMap<String, u64>> {
        let by_kind: Vec<(Node, Node)> = match typed.as_text() {
            None => typed.entries()?.map(|entry| (entry.with_text(entry.key()), entry.clone())).collect(),
            Some(text) if !text.contains(char::is_alphabetic) => return self.spread(typed),
            Some(text) => split_into_kinds(text)
                .map(|(amount, kind)| (typed.with_text(kind), typed.with_text(amount)))
                .collect(),
        };
        let mut lost = IndexMap::new();
        for (kind, amount) in by_kind {
            let names = self.units.keys().map(String::as_str);
            let typed_kind = kind.as_text().unwrap_or_default();
            let Some(name) = names.clone().find(|name| fold(name) == fold(typed_kind)) else {
                if self.amount(&amount, 0, typed_kind).is_ok()
                    && amount.as_text().is_some_and(|text| !text.contains('%'))
                {
                    continue;
                }
                let message = format!("{} has no `{}`", self.regiment.full_name(), shorten(typed_kind));
                return Err(kind.error(message).choices(typed_kind, names));
            };
            if lost.insert(name.to_owned(), self.amount(&amount, self.units[name], name)?).is_some() {
                return Err(kind
                    .error(format!("the losses of {name} are given twice"))
                    .hint("give one figure for each kind"));
            }
        }
        Ok(lost)
    }

    /// A number or a share of the `present` units, which are called `what`.
    fn amount(&self, typed: &Node, present: u64, what: &str) -> Result<u64> {
        let text = typed.as_text().unwrap_or_default();
        let lost =
            match text.strip_suffix('%').map(|percent| crate::input::number(&percent.replace(',', "."))) {
                Some(percent) => percent
                    .filter(|percent| (0.0..=100.0).contains(percent))
                    .map(|percent| (present as f64 * percent / 100.0).round() as u64),
                None => count(text),
            };
        match lost {
            Some(lost) if lost <= present => Ok(lost),
            Some(lost) => {
                let (name, present, lost) = (self.regiment.full_name(), thousands(present), thousands(lost));
                Err(typed
                    .error(format!("{name} has {present} {what}, and cannot lose {lost}"))
                    .hint("give its losses, and not its survivors"))
            }
            None => Err(typed.error(format!("`{}` is not a loss", shorten(text))).hint(FORMS)),
        }
    }

    /// Each kind loses the same share, as near as whole units allow. Rounding the running total makes them add up.
    fn spread(&self, typed: &Node) -> Result<IndexMap<String, u64>> {
        let heads = self.units.values().copied().fold(0, u64::saturating_add);
        let (lost, total) = (u128::from(self.amount(typed, heads, "units")?), u128::from(heads.max(1)));
        let mut running = total / 2;
        let part = |(kind, &count): (&String, &u64)| {
            running += u128::from(count) * lost;
            let part = running / total;
            running %= total;
            (kind.clone(), part as u64)
        };
        Ok(self.units.iter().map(part).collect())
    }
}

/// A whole number, with or without commas between its thousands. "1.200" could be 1.2 or 1,200, and is neither.
fn count(text: &str) -> Option<u64> {
    let is_grouped = text.split(',').skip(1).all(|group| group.len() == 3);
    let is_ambiguous = text.rsplit_once('.').is_some_and(|(_, decimals)| decimals.len() == 3);
    whole_number(&text.replace(',', "")).filter(|_| is_grouped && !is_ambiguous)?.try_into().ok()
}

/// Each amount and kind of "1,200 infantry, 10% archers and cavalry=30".
fn split_into_kinds(text: &str) -> impl Iterator<Item = (String, String)> {
    let is_between_digits = |at: usize| {
        text[..at].ends_with(|c: char| c.is_ascii_digit())
            && text[at + 1..].bytes().take_while(u8::is_ascii_digit).count() == 3
    };
    let separated: String = text
        .char_indices()
        .map(|(at, sign)| if sign == ',' && !is_between_digits(at) { ';' } else { sign })
        .collect();
    let part = |part: &str| {
        let amount_first = || part.split_at(part.find(char::is_alphabetic).unwrap_or(part.len()));
        let (amount, kind) = match part
            .split_once(['=', ':'])
            .or_else(|| part.rsplit_once(' ').filter(|_| part.starts_with(char::is_alphabetic)))
        {
            Some((kind, amount)) => (amount, kind),
            None => amount_first(),
        };
        (amount.trim().to_owned(), kind.trim().to_owned())
    };
    separated
        .replace(" and ", ";")
        .split(';')
        .map(str::trim)
        .filter(|part| !part.is_empty())
        .map(part)
        .collect_vec()
        .into_iter()
}

/// Each regiment in a file, with its losses.
pub fn losses_in(source: Source) -> Result<Vec<(Node, Node)>> {
    let is_empty =
        Error::new(format!("{} lists no losses", source.name)).hint("give it a row for each regiment");
    Some(listed_losses(source)?).filter(|listed| !listed.is_empty()).ok_or(is_empty)
}

fn listed_losses(source: Source) -> Result<Vec<(Node, Node)>> {
    if let Some((header, rows)) = rows_from_header(&source, is_header) {
        let name = file_name(&source.name);
        return rows
            .filter(|row| row.iter().any(|cell| !text(cell).is_empty()))
            .map(|row| read_row(name, &header, &row))
            .collect();
    }
    if !opens_like_keys(&source.text) {
        return Err(Error::new(format!(
            "{} has no header that names a `regiment` column and some losses",
            source.name
        ))
        .hint("start it with a row such as: regiment,infantry,archers"));
    }
    Ok(parse(source)?.entries()?.map(|entry| (entry.with_text(entry.key()), entry.clone())).collect())
}

fn is_one_of(headings: &[&str], cell: &str) -> bool {
    headings.contains(&fold_compact(text(cell)).as_str())
}

fn is_header(row: &StringRecord) -> bool {
    row.iter().filter(|cell| !text(cell).is_empty()).count() > 1
        && row.iter().any(|cell| is_one_of(&REGIMENT_HEADINGS, cell))
}

fn read_row(file: &str, header: &StringRecord, row: &StringRecord) -> Result<(Node, Node)> {
    let place = format!("{file}, line {}", row.position().map_or(0, csv::Position::line));
    let headings = header.iter().chain(std::iter::repeat(""));
    let cells = headings
        .zip(row)
        .map(|(heading, cell)| (text(heading), text(cell)))
        .filter(|(_, cell)| !cell.is_empty());
    let (names, losses): (Vec<_>, Vec<_>) =
        cells.partition(|(heading, _)| is_one_of(&REGIMENT_HEADINGS, heading));
    let regiment = argument(&place, "regiment", names.first().map_or("", |&(_, name)| name));
    if let Some((_, cell)) = losses.iter().find(|(heading, _)| heading.is_empty()) {
        return Err(regiment
            .error(format!("`{}` is in a column with no heading", shorten(cell)))
            .hint("head it with a kind of unit"));
    }
    let losses = match losses[..] {
        [(heading, total)] if is_one_of(&TOTAL_HEADINGS, heading) => regiment.with_text(total),
        _ => regiment.with_json(
            &losses
                .iter()
                .map(|&(kind, lost)| (kind.to_owned(), lost.into()))
                .collect::<serde_json::Map<_, _>>()
                .into(),
        ),
    };
    Ok((regiment, losses))
}

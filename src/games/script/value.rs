//! A script's values: in words, and as bytes that are small, and equal if the values are.

use std::ops::{Range, RangeInclusive};

use itertools::Itertools;
use rhai::{Array, Dynamic, Map};
use serde_json::Value;

use super::pools::{Pool, Shots};

const UNIT: u8 = 0;
const FALSE: u8 = 1;
const TRUE: u8 = 2;
const WHOLE: u8 = 3;
const FLOAT: u8 = 4;
const TEXT: u8 = 5;
const LIST: u8 = 6;
const MAP: u8 = 7;
const END: u8 = 8;
const POOL: u8 = 9;
const SHOTS: u8 = 10;
const RANGE: u8 = 11;
const OPEN_RANGE: u8 = 12;
/// This and every byte above it is a small whole number.
const SMALL: u8 = 16;
/// It is in no UTF-8 text.
const TEXT_END: u8 = 0xff;

fn pack_text(text: &str, bytes: &mut Vec<u8>) {
    bytes.push(TEXT);
    bytes.extend(text.as_bytes());
    bytes.push(TEXT_END);
}

fn pack_word(mark: u8, word: u64, bytes: &mut Vec<u8>) {
    bytes.push(mark);
    bytes.extend(word.to_le_bytes());
}

/// Fails with the name of a type that is not plain data.
pub fn pack(value: &Dynamic, bytes: &mut Vec<u8>) -> Result<(), &'static str> {
    let pool = |pool: Pool| u64::from(pool.count) << 32 | u64::from(pool.sides);
    if let Ok(number) = value.as_int() {
        match u8::try_from(number).ok().and_then(|small| small.checked_add(SMALL)) {
            Some(small) => bytes.push(small),
            None => pack_word(WHOLE, number as u64, bytes),
        }
    } else if let Ok(map) = value.as_map_ref() {
        bytes.push(MAP);
        for (key, item) in map.iter() {
            pack_text(key, bytes);
            pack(item, bytes)?;
        }
        bytes.push(END);
    } else if let Ok(list) = value.as_array_ref() {
        bytes.push(LIST);
        list.iter().try_for_each(|item| pack(item, bytes))?;
        bytes.push(END);
    } else if let Ok(text) = value.as_immutable_string_ref() {
        pack_text(&text, bytes);
    } else if let Ok(flag) = value.as_bool() {
        bytes.push(if flag { TRUE } else { FALSE });
    } else if let Ok(number) = value.as_float() {
        pack_word(FLOAT, number.to_bits(), bytes);
    } else if value.is_unit() {
        bytes.push(UNIT);
    } else if let Some(dice) = value.read_lock::<Pool>() {
        pack_word(POOL, pool(*dice), bytes);
    } else if let Some(shots) = value.read_lock::<Shots>() {
        [pool(shots.pool), *shots.faces.start() as u64, *shots.faces.end() as u64]
            .into_iter()
            .for_each(|word| pack_word(SHOTS, word, bytes));
    } else if let Some(range) = value.read_lock::<RangeInclusive<i64>>() {
        [range.start(), range.end()].into_iter().for_each(|&end| pack_word(RANGE, end as u64, bytes));
    } else if let Some(range) = value.read_lock::<Range<i64>>() {
        [range.start, range.end].into_iter().for_each(|end| pack_word(OPEN_RANGE, end as u64, bytes));
    } else {
        return Err(value.type_name());
    }
    Ok(())
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, count: usize) -> &'a [u8] {
        self.0.split_off(..count).expect("the bytes are whole")
    }

    fn word(&mut self) -> u64 {
        u64::from_le_bytes(self.take(9)[1..].try_into().expect("a word has eight bytes"))
    }

    fn pool(&mut self) -> Pool {
        let word = self.word();
        Pool { count: (word >> 32) as u32, sides: word as u32 }
    }

    fn text(&mut self) -> &'a str {
        let end = self.0.iter().position(|&byte| byte == TEXT_END).expect("a text has an end");
        str::from_utf8(&self.take(end + 1)[1..end]).expect("it was text")
    }

    fn items<T>(&mut self, mut item: impl FnMut(&mut Self) -> T) {
        self.take(1);
        while self.0[0] != END {
            item(self);
        }
        self.take(1);
    }

    fn value(&mut self) -> Dynamic {
        match self.0[0] {
            SMALL.. => i64::from(self.take(1)[0] - SMALL).into(),
            WHOLE => (self.word() as i64).into(),
            FLOAT => f64::from_bits(self.word()).into(),
            TEXT => self.text().into(),
            LIST => {
                let mut list = Array::new();
                self.items(|reader| list.push(reader.value()));
                Dynamic::from_array(list)
            }
            MAP => {
                let mut map = Map::new();
                self.items(|reader| map.insert(reader.text().into(), reader.value()));
                Dynamic::from_map(map)
            }
            POOL => Dynamic::from(self.pool()),
            RANGE => Dynamic::from(self.word() as i64..=self.word() as i64),
            OPEN_RANGE => Dynamic::from(self.word() as i64..self.word() as i64),
            SHOTS => {
                Dynamic::from(Shots { pool: self.pool(), faces: self.word() as i64..=self.word() as i64 })
            }
            _ => Some(self.take(1)[0])
                .filter(|&mark| mark != UNIT)
                .map_or(Dynamic::UNIT, |mark| (mark == TRUE).into()),
        }
    }
}

pub fn unpack(bytes: &[u8]) -> Dynamic {
    Reader(bytes).value()
}

/// How many plain items a value is as large as. A map takes the room of eight, however little it holds.
#[inline(always)]
pub fn size(value: &Dynamic) -> usize {
    if value.is_int() { 1 } else { size_of_more(value) }
}

fn size_of_more(value: &Dynamic) -> usize {
    if let Ok(map) = value.as_map_ref() {
        8 + map.iter().map(|(key, item)| key.len() / 16 + size(item)).sum::<usize>()
    } else if let Ok(list) = value.as_array_ref() {
        1 + list.iter().map(size).sum::<usize>()
    } else {
        1 + value.as_immutable_string_ref().map_or(0, |text| text.len() / 16)
    }
}

pub fn from_json(json: &Value) -> Dynamic {
    match json {
        Value::Bool(flag) => (*flag).into(),
        Value::String(text) => text.into(),
        Value::Array(items) => items.iter().map(from_json).collect::<Array>().into(),
        Value::Object(entries) => {
            entries.iter().map(|(key, item)| (key.into(), from_json(item))).collect::<Map>().into()
        }
        _ => json.as_i64().map_or(Dynamic::UNIT, Dynamic::from),
    }
}

/// A value as the log shows it. An army leaves out the kinds that it has none of.
pub fn shown(value: &Dynamic) -> String {
    if let Ok(map) = value.as_map_ref() {
        let told =
            map.iter().filter(|entry| entry.1.as_int() != Ok(0)).map(|(key, item)| match item.is_int() {
                true => format!("{item} {}", key.replace('_', " ")),
                false => format!("{} ({})", key.replace('_', " "), shown(item)),
            });
        Some(told.format(", ").to_string())
            .filter(|told| !told.is_empty())
            .unwrap_or_else(|| "nothing".to_owned())
    } else if let Ok(list) = value.as_array_ref() {
        list.iter().map(shown).join(", ")
    } else if let Ok(number) = value.as_float() {
        // Small ones keep their digits, or they would read as 0.
        let scale = if number.abs() < 0.1 { 1e6 } else { 100.0 };
        ((number * scale).round() / scale).to_string()
    } else if value.is_unit() {
        "nothing".to_owned()
    } else {
        value.to_string()
    }
}

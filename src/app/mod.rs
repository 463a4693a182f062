//! What the phone app asks of the engine. Each call is JSON in and JSON out, and keeps nothing, so the
//! app can stop one at any moment by ending its worker. The app's types are generated from these.

mod campaigns;
mod catalog;
mod fights;
mod forms;
mod maps;
mod scripts;
mod setups;
mod tables;
#[cfg(test)]
mod tests;

use std::io::{self, Read};
use std::sync::atomic::{AtomicU64, Ordering};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::games::script::Scripts;
use crate::input::{Error, Result, Source, decode};
use crate::odds::{Progress, Sampler};
use crate::scenario::{File, Loader};

/// The app's side of a call.
pub trait Host: Sync {
    /// Fills `buffer` from a byte of one of the call's files, and says how much it filled.
    fn read(&self, file: usize, at: u64, buffer: &mut [u8]) -> usize;

    /// Takes the file that the call has made.
    fn give(&self, bytes: &[u8]);

    /// Is told how much of a long call is done, from 0 to 1.
    fn progress(&self, share: f64);

    /// The script engine, once it has been loaded.
    fn scripts(&self) -> Option<Scripts>;
}

/// Bad input.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Problem {
    /// With its place, as the command would give it.
    whole: String,
    cause: String,
    hint: Option<String>,
    /// The dotted key that it is about, if it is in a set-up.
    key: Option<String>,
    /// Its line and column, if it is in a file.
    place: Option<(usize, usize)>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct FileInfo {
    name: String,
    size: u64,
}

/// The files that came with a call.
struct CallContext<'a> {
    host: &'a dyn Host,
    files: Vec<FileInfo>,
    /// How much work there is, and how much is done.
    work: [AtomicU64; 2],
}

struct Stream<'a> {
    context: &'a CallContext<'a>,
    file: usize,
    at: u64,
}

impl Read for Stream<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.context.host.read(self.file, self.at, buffer);
        self.at += read as u64;
        self.context.advance(read as u64);
        match read == 0 && !buffer.is_empty() && self.at < self.context.files[self.file].size {
            true => Err(io::Error::other("it has changed or gone since it was chosen")),
            false => Ok(read),
        }
    }
}

impl CallContext<'_> {
    fn stream(&self, file: usize) -> Stream<'_> {
        Stream { context: self, file, at: 0 }
    }

    /// A file's name and bytes.
    fn whole(&self, file: usize, limit: usize) -> Result<(&str, Vec<u8>)> {
        let FileInfo { name, size } =
            self.files.get(file).ok_or_else(|| Error::new("choose a file first"))?;
        if *size > limit as u64 {
            return Err(Error::too_large(name, limit));
        }
        let mut bytes = vec![0; *size as usize];
        self.stream(file)
            .read_exact(&mut bytes)
            .map_err(|error| Error::new(format!("could not read {name}: {error}")))?;
        Ok((name, bytes))
    }

    fn text(&self, file: usize, limit: usize) -> Result<Source> {
        self.whole(file, limit).and_then(|(name, bytes)| decode(name, &bytes))
    }

    fn sampler(&self, seed: u64) -> Sampler<'_> {
        Sampler::new(seed, self)
    }
}

impl Progress for CallContext<'_> {
    fn expect(&self, work: u64) {
        self.work[0].fetch_add(work, Ordering::Relaxed);
    }

    fn advance(&self, work: u64) {
        let all = self.work[0].load(Ordering::Relaxed);
        if all > 0 {
            self.host.progress((self.work[1].fetch_add(work, Ordering::Relaxed) + work) as f64 / all as f64);
        }
    }
}

/// A browser knows no folders, so a file is found by its last name alone.
impl Loader for CallContext<'_> {
    fn scripts(&self) -> Result<Scripts> {
        self.host.scripts().ok_or_else(Scripts::missing)
    }

    fn load_bytes(&self, path: &str, _: Option<&str>, limit: usize) -> Result<Option<File>> {
        let file = self.files.iter().position(|file| path.rsplit(['/', '\\']).next() == Some(&file.name));
        let read = |file| self.whole(file, limit).map(|(name, bytes)| File { name: name.to_owned(), bytes });
        file.map(read).transpose()
    }
}

/// Some of the calls. The app loads each part of the engine only when it is first asked for.
#[derive(Clone, Copy)]
pub struct Part(fn(&str, &str, &CallContext) -> Option<Result<String>>);

fn answer<Ask: DeserializeOwned, Reply: Serialize>(
    ask: &str,
    run: impl FnOnce(Ask) -> Result<Reply>,
) -> Result<String> {
    let ask = serde_json::from_str(ask)
        .map_err(|error| Error::new(format!("this is not what the app stores or links to: {error}")))?;
    Ok(serde_json::to_string(&run(ask)?).expect("replies have only text for keys"))
}

/// Lists each part's calls, with what they are asked and what they answer.
macro_rules! calls {
    ($($(#[$about:meta])* $part:ident { $($name:ident($ask:ty) -> $reply:ty = $run:path;)+ })+) => {
        $($(#[$about])* pub const $part: Part = Part(|name, ask, context| match name {
            $(stringify!($name) => Some(answer::<$ask, $reply>(ask, |ask| $run(ask, context))),)+
            _ => None,
        });)+

        #[cfg(test)]
        fn declare(types: &mut tests::Types) {
            $($(types.call::<$ask, $reply>(stringify!($name));)+)+
        }
    };
}

calls! {
    /// What the first screen needs.
    FIGHTS {
        catalog(()) -> catalog::Catalog = catalog::catalog;
        check(Value) -> setups::SetupSummary = setups::check;
        form(String) -> scripts::ScriptForm = scripts::form;
        fight(fights::Fight) -> fights::Fought = fights::fight;
        odds(fights::Question) -> fights::Answer = fights::odds;
    }
    /// Whatever reads or writes a file.
    FILES {
        open(()) -> Value = setups::open;
        save(Value) -> () = setups::save;
        regiments(()) -> maps::Muster = maps::regiments;
        engage(maps::Sides) -> Value = maps::engage;
        apply(fights::Fight) -> () = maps::apply;
        mekhq(Vec<String>) -> String = campaigns::mekhq;
        campaign(campaigns::Action) -> campaigns::View = campaigns::act;
        survey(tables::Origin) -> tables::Survey = tables::survey;
        build(tables::Request) -> () = tables::build;
        look(tables::Look) -> tables::Sight = tables::look;
        export(tables::Export) -> String = tables::export;
    }
}

impl Part {
    /// Answers a call, if it is one of this part's, with JSON. For bad input that is the JSON of a problem.
    pub fn call(
        self,
        name: &str,
        ask: &str,
        files: &str,
        host: &dyn Host,
    ) -> Option<std::result::Result<String, String>> {
        let context = CallContext {
            host,
            files: serde_json::from_str(files).unwrap_or_default(),
            work: Default::default(),
        };
        Some(self.0(name, ask, &context)?.map_err(|error| {
            let problem = Problem {
                whole: error.to_string(),
                cause: error.cause().to_owned(),
                hint: error.advice().map(str::to_owned),
                key: error.argument().map(str::to_owned),
                place: error.line_and_column(),
            };
            serde_json::to_string(&problem).expect("a problem is JSON")
        }))
    }
}

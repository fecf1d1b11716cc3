//! Gathers files, replays their fights, and leaves out what is damaged or has come twice.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use super::facts::Facts;
use super::file::Playtest;
use crate::basics::units::{TICKS_PER_S, Tick};
use crate::basics::{Name, printable};
use crate::bout::{Bout, History};
use crate::brain::repertoire;
use crate::script::{Script, recording};
use crate::text::{Error, Source};

const LONGEST: Tick = 60 * 60 * TICKS_PER_S;
const MOST_WORDS: usize = 2000;

/// One version of one arena.
#[derive(Debug)]
pub struct Game {
    text: Arc<str>,
    pub arena: Name,
    /// A hash of the arena and its tuning.
    pub version: String,
    /// Who is in it, which is what most often sets two versions apart.
    pub cast: String,
    pub moves: Vec<Name>,
}

#[derive(Debug)]
pub struct Sent {
    /// Its file, and its place there.
    origin: String,
    pub tester: String,
    nickname: String,
    pub note: String,
    lines: String,
    /// Whether it may be a fight that was sent before it was over.
    may_be_partial: bool,
}

#[derive(Debug)]
pub struct Played {
    pub sent: Sent,
    pub game: Arc<Game>,
    pub facts: Facts,
    seed: u64,
    ticks: Tick,
    hash: u64,
}

/// One tester's say in a blind trial.
#[derive(Debug)]
pub struct Vote {
    pub overlay: String,
    /// The versions without the overlay and with it.
    pub versions: [String; 2],
    pub preferred: Option<usize>,
}

#[derive(Debug, Default)]
pub struct Playtests {
    /// In the order in which they came.
    pub fights: Vec<Played>,
    pub votes: Vec<Vote>,
    pub left_out: Vec<String>,
}

#[derive(Debug)]
struct SentVote {
    tester: String,
    overlay: String,
    games: [Arc<str>; 2],
    preferred: Option<usize>,
}

#[derive(Debug, Default)]
pub struct Inbox {
    /// Each game's text is kept once, with its fights and their places in the order.
    games: BTreeMap<Arc<str>, Vec<(usize, Sent)>>,
    count: usize,
    votes: Vec<SentVote>,
    left_out: Vec<String>,
}

/// A tester's words, on one line.
fn words(text: &str) -> String {
    printable(
        &text.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(MOST_WORDS).collect::<String>(),
    )
}

impl Sent {
    /// What to call the tester.
    pub fn who(&self) -> &str {
        if self.nickname.is_empty() { "a tester" } else { &self.nickname }
    }
}

impl Game {
    fn of(text: &Arc<str>, script: &Script) -> Self {
        let (setup, brains, content) = (&script.loaded.setup, &script.loaded.brains, &script.content);
        // A recording has only the brains that it needs, and a page has all of them.
        let whole = content.arena_block() + &content.tuning_block(|brain| brains.is_needed(brain, setup));
        let others = setup.ids().filter(|&id| id != setup.hero()).map(|id| &setup.entrants[id.0].spec);
        let cast = others.map(|spec| {
            if spec.player { "a second player" } else { spec.brain().map_or("no brain", Name::as_str) }
        });
        let own = repertoire(Bout::new(&script.loaded, 0).fight(), setup.hero())
            .into_iter()
            .map(|choice| choice.name);
        Self {
            text: Arc::clone(text),
            arena: setup.name.clone(),
            version: format!("{:08x}", xxhash_rust::xxh3::xxh3_64(whole.as_bytes()) >> 32),
            cast: cast.collect::<BTreeSet<_>>().into_iter().collect::<Vec<_>>().join(", "),
            // A step is no move that has to be found.
            moves: own.filter(|name| !name.is("step_back") && !name.is("sidestep")).collect(),
        }
    }

    pub fn open(&self) -> Result<Script, Error> {
        Script::sealed("<its game>", &self.text)
    }
}

impl Played {
    fn replay(sent: Sent, game: &Arc<Game>, script: &Script) -> Result<Self, String> {
        let mut facts = Facts::default();
        let replayed = script
            .with_fight(&sent.lines)
            .and_then(|own| own.replay(LONGEST, |history| facts.observe(history)));
        let history: History = replayed.map_err(|error| format!("{}: {}", sent.origin, error.message()))?;
        let fight = history.fight();
        Ok(Self {
            sent,
            game: Arc::clone(game),
            facts,
            seed: fight.seed(),
            ticks: fight.tick(),
            hash: fight.hashes().whole,
        })
    }

    /// `game` is its own, opened.
    pub fn recording(&self, game: &Script) -> Result<String, Error> {
        Ok(recording(&game.with_fight(&self.sent.lines)?.replay(LONGEST, |_| {})?))
    }
}

impl Inbox {
    /// A file that can't be read is named among those left out.
    pub fn add_file(&mut self, path: &Path) {
        let name = printable(&path.display().to_string());
        let is_recording = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("fight"));
        let read = if is_recording {
            // The recordings of one folder are taken to be one person's.
            let tester = path.parent().unwrap_or(path).display().to_string();
            Source::read(path).and_then(|source| Playtest::of_recording(&source.text, tester))
        } else {
            std::fs::File::open(path).map_err(|error| Error::new(error.to_string())).and_then(Playtest::read)
        };
        match read {
            Ok(file) => self.add(&name, file, !is_recording),
            Err(error) => self.left_out.push(format!("{name}: {}", error.message())),
        }
    }

    fn add(&mut self, name: &str, file: Playtest, is_of_a_page: bool) {
        let shared = |(key, text): (String, String)| {
            let known = self.games.get_key_value(text.as_str()).map(|(known, _)| Arc::clone(known));
            (key, known.unwrap_or_else(|| text.into()))
        };
        let games: BTreeMap<String, Arc<str>> = file.games.into_iter().map(shared).collect();
        let (tester, nickname) = (words(&file.tester), words(&file.nickname));
        for (number, fight) in (1..).zip(file.fights) {
            let origin = if is_of_a_page { format!("{name}, fight {number}") } else { name.to_owned() };
            let Some(game) = games.get(&fight.game) else {
                self.left_out.push(format!("{origin}: its game is missing"));
                continue;
            };
            let (tester, nickname, note) = (tester.clone(), nickname.clone(), words(&fight.note));
            let sent =
                Sent { origin, tester, nickname, note, lines: fight.lines, may_be_partial: is_of_a_page };
            self.games.entry(Arc::clone(game)).or_default().push((self.count, sent));
            self.count += 1;
        }
        self.votes.extend(file.trials.into_iter().filter_map(|trial| {
            Some(SentVote {
                tester: tester.clone(),
                overlay: words(&trial.overlay),
                games: [Arc::clone(games.get(&trial.games[0])?), Arc::clone(games.get(&trial.games[1])?)],
                preferred: trial.games.iter().position(|key| Some(key) == trial.preferred.as_ref()),
            })
        }));
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// Calls `done` for each fight.
    pub fn replay(self, done: impl Fn() + Sync) -> Playtests {
        let replay_all = |(text, fights): (Arc<str>, Vec<(usize, Sent)>)| {
            let opened = Script::sealed("<its game>", &text)
                .map(|script| (Arc::new(Game::of(&text, &script)), script));
            let replay = |(order, sent): (usize, Sent)| match &opened {
                Ok((game, script)) => (order, Played::replay(sent, game, script)),
                Err(error) => (order, Err(format!("{}: {}", sent.origin, error.message()))),
            };
            fights.into_par_iter().map(replay).inspect(|_| done()).collect::<Vec<_>>()
        };
        let mut all: Vec<_> = self.games.into_par_iter().flat_map_iter(replay_all).collect();
        all.sort_by_key(|(order, _)| *order);
        let mut found = Playtests { left_out: self.left_out, ..Playtests::default() };
        let mut fights = Vec::new();
        for (_, result) in all {
            match result {
                Ok(played) => fights.push(played),
                Err(reason) => found.left_out.push(printable(&reason)),
            }
        }
        found.votes = count_votes(self.votes, &fights);
        found.fights = without_repeats(fights);
        found
    }
}

/// A fight that comes again keeps its first place, and the furthest and latest of its copies.
fn without_repeats(fights: Vec<Played>) -> Vec<Played> {
    let (mut kept, mut by_seed) = (Vec::<Played>::new(), BTreeMap::<_, Vec<usize>>::new());
    for fight in fights {
        let alike = by_seed.entry((fight.game.version.clone(), fight.seed)).or_default();
        let is_same = |&index: &usize| {
            let (known, sent) = (&kept[index], &fight.sent);
            known.hash == fight.hash
                || (known.sent.tester == sent.tester && known.sent.may_be_partial && sent.may_be_partial)
        };
        let replaces = |known: &Played| {
            fight.ticks > known.ticks || (fight.ticks == known.ticks && !fight.sent.note.is_empty())
        };
        match alike.iter().copied().find(is_same) {
            Some(index) if replaces(&kept[index]) => kept[index] = fight,
            Some(_) => {}
            None => {
                alike.push(kept.len());
                kept.push(fight);
            }
        }
    }
    kept
}

/// One for each tester and trial, from those who really played both.
fn count_votes(sent: Vec<SentVote>, fights: &[Played]) -> Vec<Vote> {
    let mut votes = BTreeMap::new();
    for SentVote { tester, overlay, games, preferred } in sent {
        let version = |text: &Arc<str>| {
            let own = fights
                .iter()
                .find(|fight| fight.sent.tester == tester && Arc::ptr_eq(&fight.game.text, text));
            own.map(|fight| fight.game.version.clone())
        };
        if let [Some(without), Some(with)] = games.each_ref().map(version) {
            let versions = [without, with];
            votes.insert((tester, versions.clone()), Vote { overlay, versions, preferred });
        }
    }
    votes.into_values().collect()
}

/// Takes some bytes for a `.playtest`, packed or not, and returns how many of its fights replay.
#[cfg(any(test, fuzzing))]
pub fn read_playtest(bytes: &[u8]) -> usize {
    let mut packed = flate2::read::GzEncoder::new(bytes, flate2::Compression::none());
    let mut inbox = Inbox::default();
    for file in [Playtest::read(bytes), Playtest::read(&mut packed)].into_iter().flatten() {
        inbox.add("<bytes>", file, true);
    }
    inbox.replay(|| {}).fights.len()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::script::{Options, fight_lines, opening};

    fn sent() -> Vec<u8> {
        let (history, _) =
            Script::parse("arena salle\n0 hero brain on\n300 end", &Options::new()).unwrap().history();
        let fights = [serde_json::json!({"game": "g", "lines": fight_lines(&history)})];
        serde_json::json!({"format": 1, "tester": "t", "fights": fights, "games": {"g": opening(history.first_content())}}).to_string().into()
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 40, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]
        #[test]
        fn no_damage_to_a_playtest_panics_its_reader(at in 0..4000_usize, far: proptest::sample::Index, byte in 32..127_u8) {
            static WHOLE: std::sync::LazyLock<Vec<u8>> = std::sync::LazyLock::new(|| Some(sent()).filter(|bytes| read_playtest(bytes) == 1).unwrap());
            for at in [at, far.index(WHOLE.len())] {
                let mut bytes = WHOLE.clone();
                bytes[at] = byte;
                prop_assert!(read_playtest(&bytes) <= 1 && read_playtest(&bytes[..at]) == 0);
            }
        }
    }
}

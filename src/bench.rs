//! What the package in `benches/` times. None of this is part of the API.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use flate2::Compression;
use flate2::read::GzEncoder;
use glam::{Vec2, Vec3};
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use rayon::prelude::*;
use serde_json::json;

use crate::arena::Grid;
use crate::basics::math::{lerp, smoothstep};
use crate::basics::units::{Real, progress};
use crate::bout::{Bout, History};
use crate::content::{Content, Node};
use crate::fight::Rules;
use crate::net::simulation::Match;
use crate::physics::{Body, Filter, Held, HeldId, Pose, Scratch, Shape, World};
use crate::script::{Options, Script, fight_lines, opening};
use crate::text::{Error, Source};
use crate::tui::{App, Colors, InputMode, KeyMap, Launch, Look, Opened, Origin, Record};

/// The shipped sweep's rhythm, in ticks: 36 of wind-up, 22 of stroke and 22 of return.
pub const CYCLE: u32 = 80;
const STROKE: std::ops::Range<u32> = 36..58;
const COAST: u32 = 5;
const PAIRS_A_ROW: usize = 10;

/// Where fighter `index` of the swinging-blades scene stands, and the x of its facing.
#[must_use]
pub fn place(index: usize) -> ([f32; 2], f32) {
    let (pair, is_second) = (index / 2, index % 2 == 1);
    (
        [
            3.0 + 5.0 * (pair % PAIRS_A_ROW).real() + if is_second { 1.35 } else { 0.0 },
            3.0 + 4.0 * (pair / PAIRS_A_ROW).real(),
        ],
        if is_second { -1.0 } else { 1.0 },
    )
}

/// Partners are half a cycle apart, so each stroke meets a blade that is on its way up.
fn phase(index: usize, tick: u32) -> u32 {
    let offset = u32::try_from(index % 2 * 40 + index / 2 * 7).unwrap_or(0);
    (tick + offset) % CYCLE
}

/// The angle, from straight ahead, that a fighter's blade is led to on a tick.
#[must_use]
pub fn blade_angle(index: usize, tick: u32) -> f32 {
    match phase(index, tick) {
        at if at < STROKE.start => lerp(-0.3, 1.75, smoothstep(progress(at, STROKE.start))),
        at if at < STROKE.end => {
            lerp(1.75, -0.85, smoothstep(progress(at - STROKE.start, STROKE.end - STROKE.start)))
        }
        at => lerp(-0.85, -0.3, progress(at - STROKE.end, CYCLE - STROKE.end)),
    }
}

/// Our solver alone, with the shipped tuning, on pairs of fighters who sweep at each other.
pub struct Blades {
    world: World,
    grid: Grid,
    rules: Arc<Rules>,
    scratch: Scratch,
    strokes: Strokes,
}

struct Strokes {
    tick: u32,
}

impl Filter for Strokes {
    fn is_live(&self, id: HeldId) -> bool {
        (STROKE.start..STROKE.end + COAST).contains(&phase(id.body, self.tick))
    }
    fn may_meet(&self, _: HeldId, _: HeldId) -> bool {
        true
    }
    fn may_touch(&self, _: HeldId, _: usize) -> bool {
        true
    }
    fn may_shove(&self, _: usize, _: usize) -> bool {
        true
    }

    fn is_planted(&self, _: usize) -> bool {
        false
    }
}

/// The two of a pair hold their blades at different slopes, so that these cross.
fn pose(index: usize, tick: u32) -> Pose {
    let flat = Vec2::from_angle(-blade_angle(index, tick));
    let (height_m, slope) = if index.is_multiple_of(2) { (1.15, 0.3) } else { (1.4, -0.1) };
    Pose {
        hand: Vec3::new(0.1, 0.0, height_m) + flat.extend(0.0) * 0.3,
        axis: flat.extend(slope).normalize(),
    }
}

impl Blades {
    pub fn new(fighters: usize) -> Result<Self, Error> {
        let rules = Arc::clone(&Options::new().open_arena("duel")?.build()?.setup.rules);
        let grid = Grid::from_rows(&vec![".".repeat(56); 46]).map_err(|fault| Error::new(fault.message))?;
        let mut world = World::new(
            (0..fighters).map(place).map(|(at, facing)| Body::new(at.into(), Vec2::X * facing)).collect(),
        );
        for index in 0..fighters {
            let (body, [weapon, ..]) = world.figure_mut(index);
            let sword = Shape::Rod { length_m: 1.0, butt_m: 0.15, balance_m: 0.2, edged: true };
            weapon
                .insert(Held::new(sword, 1.4, 0.1, pose(index, 0).to_world(body)))
                .arm
                .hold(pose(index, 0), rules.melee.arms.attacking);
        }
        Ok(Self { world, grid, rules, scratch: Scratch::default(), strokes: Strokes { tick: 0 } })
    }

    /// One tick. Returns how many pairs of blades met.
    pub fn step(&mut self) -> usize {
        self.strokes.tick += 1;
        for index in 0..self.world.bodies().len() {
            if let (_, [Some(held), ..]) = self.world.figure_mut(index) {
                held.arm.lead(pose(index, self.strokes.tick), self.rules.melee.arms.attacking);
            }
        }
        self.world.step(&self.grid, &self.strokes, &self.rules.physics, &mut self.scratch);
        self.scratch.report.meetings.len()
    }
}

/// Whole fights between duelists who can't fall, a pair to every 20 square metres.
pub struct Duels(History);

impl Duels {
    pub fn new(fighters: usize) -> Result<Self, Error> {
        Self::with_rules(fighters, 0)
    }

    /// The shipped `salle`, with a duelist as the hero.
    pub fn salle() -> Result<Self, Error> {
        Self::of(Options::new().set("fighters.hero.brain=duelist").set("refill_s=3").open_arena("salle")?)
    }

    /// The same, with this many triggers on each fighter. Half wait for a condition, and the rest
    /// fire on common events. They change only a meter, so the fight goes the same way.
    pub fn salle_with_triggers(triggers: usize) -> Result<Self, Error> {
        const CAUSES: [&str; 10] = [
            "on: \"hit to=self\"",
            "when: \"count>=900\"",
            "on: \"hit by=self damage>10\"",
            "when: \"health_share<0.3\"",
            "on: \"clash by=self\"",
            "when: \"target.count_share>=1 distance<2\"",
            "on: \"swing by!=self\", when: \"distance<2\"",
            "when: \"energy<5\"",
            "on: \"death to=self\"",
            "when: \"doing=bound\"",
        ];
        let trigger = |index: usize| {
            format!("(name: t{index}, {}, effects: [(does: Meter(count, 1))]),", CAUSES[index % CAUSES.len()])
        };
        let own = format!(
            "(meters: {{count: (max: 1000)}}, triggers: [{}])",
            (0..triggers).map(trigger).collect::<String>()
        );
        let options = Options::new().set("fighters.hero.brain=duelist").set("refill_s=3");
        Self::of(options.set(format!("fighters=(hero: {own}, foe: {own})")).open_arena("salle")?)
    }

    fn of(content: Content) -> Result<Self, Error> {
        let bout = Bout::new(&content.build()?, 1);
        Ok(Self(History::new(content, bout, Vec::new())))
    }

    /// Each has this many rules. They are all tried in full and never hold, so that the fights
    /// are the same, and any difference in time is the rules' own.
    pub fn with_rules(fighters: usize, rules: usize) -> Result<Self, Error> {
        const CONDITIONS: [&str; 5] = [
            "target.doing!=casting distance>60",
            "energy>=0 enemies_near>=40",
            "health_share>0 target.health_share>2",
            "target.line=high target.attack=thrust",
            "target.last_outcome=whiff target.doing=casting",
        ];
        let rule = |index: usize| {
            let (when, interrupts) = (CONDITIONS[index % CONDITIONS.len()], index.is_multiple_of(3));
            let chance = if index % 4 == 1 { 0.5 } else { 1.0 };
            format!(
                "(name: r{index}, when: {when:?}, interrupts: {interrupts}, chance: {chance}, then: [strike]),"
            )
        };
        let rules: String = (0..rules).map(rule).collect();
        let fighter = |index| {
            format!(
                "(name: f{index}, team: t{}, brain: duelist, at: {:?})",
                index % 2,
                <(f32, f32)>::from(place(index).0)
            )
        };
        let (columns, rows) =
            (6 + 5 * (fighters / 2).min(PAIRS_A_ROW), 4 + 4 * (fighters / 2).div_ceil(PAIRS_A_ROW));
        let map = format!("\"{}\",", ".".repeat(columns)).repeat(rows);
        let arena = format!(
            "(map: [{map}], refill_s: 3, fighters: [{}], tuning: (brains: {{duelist: (rules: [{rules}])}}))",
            (0..fighters).map(fighter).collect::<Vec<_>>().join(",")
        );
        let mut content = Content::shipped()?;
        content.set_arena(Node::parse_document(&Source::new("duels", arena).whole())?, "duels")?;
        Self::of(content)
    }

    /// Plays from the start with no history kept, as `balance` does. Returns a hash of the bodies.
    #[must_use]
    pub fn play(&self, ticks: u32) -> u64 {
        let mut bout = self.0.first().clone();
        (0..ticks).for_each(|_| _ = bout.step([]));
        bout.fight().hashes().bodies
    }

    /// Copies the fight as it stands, as a search does.
    #[must_use]
    pub fn snapshot(&self) -> impl Sized + use<> {
        self.0.bout().clone()
    }

    pub fn seek(&mut self, tick: u32) {
        self.0.seek(tick);
    }
}

/// Writes a game of 200 attacks and 50 arenas into a folder.
///
/// # Errors
/// If it can't be written.
pub fn write_large_game(folder: &Path) -> Result<(), Error> {
    let attack = |index: usize| {
        format!(
            "\"a{index}\": (like: \"{}\", windup_s: 0.{}),\n",
            ["sweep", "overhead", "thrust"][index % 3],
            30 + index % 60
        )
    };
    let kind = |index: usize| {
        let slots = ["still", "side", "back", "forward_near"]
            .iter()
            .zip(4 * index..)
            .map(|(slot, at)| format!("{slot}: \"a{at}\""));
        format!("\"m{index}\": (strike: ({})),\n", slots.collect::<Vec<_>>().join(", "))
    };
    let [attacks, movesets] = [(0..200).map(attack).collect::<String>(), (0..50).map(kind).collect()];
    let game = format!("(melee: (attacks: {{\n{attacks}}}), movesets: {{\n{movesets}}})");
    let arena = |index| {
        let fighters = format!(
            "(name: hero, team: blue, moveset: m0, at: (2, 1)), (name: foe, team: red, moveset: m{index}, brain: duelist, at: (6, 1))"
        );
        (
            format!("arenas/r{index}.ron"),
            format!("(map: [\"........\", \"........\"], fighters: [{fighters}])"),
        )
    };
    let files = [("indes.ron".to_owned(), "()".to_owned()), ("game/game.ron".into(), game)]
        .into_iter()
        .chain((0..50).map(arena));
    crate::store::replace_all(
        &files.map(|(name, text)| (folder.join(name), text.into_bytes())).collect::<Vec<_>>(),
    )
}

/// Two people who mash their keys in `warden`, so far apart that most frames roll back eight ticks or more.
pub struct Rollbacks(Match);

impl Rollbacks {
    /// # Errors
    /// If the arena doesn't load.
    pub fn new(seed: u64) -> Result<Self, Error> {
        Match::new("warden", true, seed, 22, 0.0).map(Self)
    }

    /// One frame. `time` is given the host's half of it, and returns what it makes of that. Also
    /// returns how many ticks were rolled back.
    pub fn frame<T>(&mut self, time: impl FnOnce(&mut dyn FnMut()) -> T) -> (T, u32) {
        self.0.pass_time();
        let [host, guest] = &mut self.0.players;
        host.rollback.rolled_back = 0;
        _ = guest.frame();
        (time(&mut || _ = host.frame()), host.rollback.rolled_back)
    }
}

/// A brain's fight on a 120x36 screen.
pub struct Screen {
    app: App,
    shown: Buffer,
}

impl Screen {
    pub fn new(arena: &str) -> Result<Self, Error> {
        Self::under(arena, Options::new())
    }

    /// Loads the files again, as a save does.
    pub fn reload(&mut self) {
        self.app.reload();
    }

    /// # Errors
    /// If the arena doesn't load.
    pub fn under(arena: &str, options: Options) -> Result<Self, Error> {
        let subject = Opened::Arena { name: arena.into(), hero_brain: Some("duelist".into()) };
        let (look, keys) = (Look { colors: Colors::True, is_ascii: false }, KeyMap::load(Some("qwerty"))?);
        let launch = Launch {
            origin: Origin::new(subject, options.seed(1)),
            record: Record::default(),
            online: None,
            at: None,
            look,
            keys,
            input: InputMode::Auto,
        };
        Ok(Self { app: App::new(launch)?, shown: Buffer::empty(Rect::new(0, 0, 120, 36)) })
    }

    /// The salle, with a planner as the foe.
    ///
    /// # Errors
    /// If the brain is unknown.
    pub fn against(brain: &str) -> Result<Self, Error> {
        Self::under("salle", Options::new().set(format!("fighters.foe.brain={brain}")).set("refill_s=3"))
    }

    /// A tick, its picture, and the bytes that would update the terminal. Returns their count.
    pub fn frame(&mut self) -> std::io::Result<usize> {
        let (mut next, mut bytes) = (Buffer::empty(self.shown.area), Vec::new());
        self.app.frame();
        self.app.draw(&mut next);
        CrosstermBackend::new(&mut bytes).draw(self.shown.diff(&next).into_iter())?;
        self.shown = next;
        Ok(bytes.len())
    }
}

/// A `.playtest` of an arena, in which the hero's own brain has played each fight to its end.
pub fn playtest(arena: &str, fights: u64) -> Result<Vec<u8>, Error> {
    let history = |seed| {
        let text = format!("arena {arena}\nseed {seed}\n0 hero brain on");
        let mut history = Script::parse(&text, &Options::new())?.history().0;
        while history.fight().decision().is_none() && history.tick() < 3600 {
            history.step();
        }
        Ok::<_, Error>(history)
    };
    let fight = |seed| Ok(json!({"game": "", "lines": fight_lines(&history(seed)?)}));
    let fights = (0..fights).into_par_iter().map(fight).collect::<Result<Vec<_>, Error>>()?;
    let sent = json!({"format": 1, "tester": "", "games": {"": opening(history(0)?.first_content())}, "fights": fights});
    let mut packed = Vec::new();
    let packing = GzEncoder::new(sent.to_string().as_bytes(), Compression::fast()).read_to_end(&mut packed);
    packing.map(|_| packed).map_err(|error| Error::new(error.to_string()))
}

//! The number that a key has now, whether or not any file gives it one.

use strum::IntoEnumIterator;

use super::templates::fighters_of;
use super::{Content, Loaded, Setting};
use crate::basics::{Name, fold};
use crate::fight::Kit;
use crate::melee::LinkOutcome;
use crate::resolution::{DamageKind, Stat};

/// A stat or a resistance, by the keys that would set it.
fn of_kit(kit: &Kit, path: &[&str]) -> Option<f32> {
    match path {
        ["stats", name] => Some(kit.stats[Stat::iter().find(|stat| stat.to_string() == *name)?]),
        ["resistance", name] => {
            Some(kit.stats.resistance(DamageKind::iter().find(|kind| kind.to_string() == *name)?))
        }
        _ => None,
    }
}

/// What stands in for a key that may be left out, where that is another value of the game's.
fn fallback(loaded: &Loaded, path: &[&str]) -> Option<f32> {
    let (setup, rules) = (&loaded.setup, &loaded.setup.rules);
    match *path {
        ["fighters", name, ref rest @ ..] => {
            let entrant = &setup.entrants[setup.find(&Name::new(name))?.0];
            let ["phases", phase, ref rest @ ..] = *rest else { return of_kit(&entrant.kit, rest) };
            let index = phase
                .parse()
                .ok()
                .or_else(|| entrant.spec.phases.iter().position(|own| own.name.is(phase)))?;
            of_kit(entrant.kit_after(index + 1), rest)
        }
        ["templates", name, ref rest @ ..] => of_kit(setup.forms.get(&Name::new(name))?, rest),
        ["melee", "attacks", name, key] => {
            let attack = rules.melee.attacks.get(&Name::new(name))?;
            match key {
                "hit_follow_s" => Some(attack.follow_through_s(LinkOutcome::Hit)),
                "block_follow_s" => Some(attack.follow_through_s(LinkOutcome::Block)),
                "longest_arm_m" => Some(rules.melee.swing.longest_arm_m),
                "held_damage" => Some(1.0),
                _ => None,
            }
        }
        ["movesets", _, "close_range_m"] => Some(rules.melee.footwork.close_range_m),
        ["brains", name, "attacks", attack] => {
            let attack = rules.melee.attack(&Name::new(attack), None)?;
            Some(loaded.brains.all.get(&Name::new(name))?.spec().liking(&attack))
        }
        ["classes", _, "base", _] => Some(1.0),
        ["classes", _, "per_level", _] | ["classes" | "armor", _, "resistance", _] => Some(0.0),
        _ => None,
    }
}

impl Loaded {
    /// Whether it has the same rules, fighters and brains.
    pub fn is_same_game(&self, other: &Self) -> bool {
        let specs = |loaded: &Self| {
            loaded.setup.entrants.iter().map(|entrant| entrant.spec.clone()).collect::<Vec<_>>()
        };
        let [own, others] = [self, other].map(|loaded| loaded.brains.all.values().map(|brain| brain.spec()));
        self.setup.rules == other.setup.rules
            && specs(self) == specs(other)
            && own.eq(others)
            && self.brains.tactics == other.brains.tactics
    }
}

impl Content {
    /// The number that a setting would replace. None if leaving its key out means something else.
    pub fn number_under(&self, setting: &Setting) -> Option<f64> {
        let path: Vec<String> = setting.path().iter().map(|key| fold(key)).collect();
        let path: Vec<&str> = path.iter().map(String::as_str).collect();
        self.written_number(&path).or_else(|| {
            let loaded = self.build().ok()?;
            let implied = fallback(&loaded, &path).and_then(|number| number.to_string().parse().ok());
            implied.or_else(|| self.default_number(&setting.path(), &loaded))
        })
    }

    fn written_number(&self, path: &[&str]) -> Option<f64> {
        let mut arena = self.expanded_arena().ok()?;
        let ["fighters", name, rest @ ..] = path else {
            return arena.at(path).or_else(|| self.tuning.merged().at(path))?.number().ok();
        };
        let fighter = fighters_of(&mut arena).find(|fighter| fighter.is_named(&Name::new(name)))?;
        match rest {
            ["phases", phase, rest @ ..] => fighter.at(&["phases", phase, "fighter"])?.at(rest),
            _ => fighter.at(rest),
        }?
        .number()
        .ok()
    }

    /// A field's own default is the number that changes nothing when it is written.
    fn default_number(&self, path: &[String], loaded: &Loaded) -> Option<f64> {
        const DEFAULTS: [f64; 3] = [0.0, 1.0, 2.0];
        let is_of_the_rules =
            self.tuning.merged().get(path.first()?).is_some() || Name::new(path.first()?).is("fighters");
        DEFAULTS.into_iter().filter(|_| is_of_the_rules).find(|value| {
            let mut content = self.clone();
            let is_set =
                Setting::at(path, &value.to_string()).is_some_and(|setting| content.set(&setting).is_ok());
            is_set && content.build().is_ok_and(|changed| loaded.is_same_game(&changed))
        })
    }
}

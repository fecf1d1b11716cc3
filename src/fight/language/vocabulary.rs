//! The names that a line may use.

use std::collections::BTreeSet;

use strum::VariantNames;

use super::pattern::OWNER;
use crate::basics::{FighterId, Name};
use crate::fight::{Domain, Means, Setup};
use crate::melee::Refusal;
use crate::text::{Error, Word};

#[derive(Clone, Copy, Debug)]
pub struct Vocabulary<'a> {
    pub setup: &'a Setup,
    pub brains: &'a [Name],
    pub rules: &'a [Name],
    /// False for a brain or a template that this arena doesn't use. It may be meant for another,
    /// so it can name fighters, teams and phases that are not here.
    pub is_in_use: bool,

    /// Whether `self` is a fighter.
    pub has_owner: bool,
}

impl<'a> Vocabulary<'a> {
    pub fn of(setup: &'a Setup) -> Self {
        Self { setup, brains: &[], rules: &[], is_in_use: true, has_owner: false }
    }

    pub fn fighter_named(&self, name: &str) -> Result<FighterId, String> {
        let found = self.setup.find_or_suggest(&Name::new(name));
        if self.is_in_use { found } else { Ok(found.unwrap_or(FighterId(0))) }
    }

    pub fn fighter(&self, word: &Word) -> Result<FighterId, Error> {
        self.fighter_named(&word.text).map_err(|message| word.span.error(message))
    }

    /// Every word that a field can have. None if it can have any.
    pub(super) fn words(&self, domain: Domain) -> Option<Vec<&'a str>> {
        let (setup, rules) = (self.setup, &self.setup.rules);
        let abilities = || rules.abilities.keys().map(Name::as_str);
        let triggers = || setup.triggers.iter().map(Name::as_str);
        let attacks = || {
            let names =
                rules.melee.attacks.iter().map(|(name, attack)| attack.reports_as.as_ref().unwrap_or(name));
            names
                .chain(rules.melee.moves.keys())
                .map(Name::as_str)
                .chain(Means::WITHOUT_A_SWING)
                .collect::<BTreeSet<_>>()
                .into_iter()
        };
        Some(match domain {
            Domain::Number | Domain::Text | Domain::Optional(_) => return None,
            Domain::Fighter | Domain::Team | Domain::Phase if !self.is_in_use => return None,
            Domain::Meter | Domain::Trigger | Domain::Means | Domain::Refusal if setup.waives => return None,
            Domain::Meter => setup.meters.iter().map(|meter| meter.name.as_str()).collect(),
            Domain::Trigger => triggers().collect(),
            Domain::Refusal => {
                let fixed =
                    Refusal::VARIANTS.iter().copied().filter(|word| *word != <&str>::from(Refusal::Lacks(0)));
                fixed.chain(setup.meters.iter().map(|meter| meter.lack.as_str())).collect()
            }
            Domain::Flag => vec!["true", "false"],
            Domain::Words(words) => words.to_vec(),
            Domain::Fighter => setup
                .ids()
                .map(|id| setup.name_of(id).as_str())
                .chain(self.has_owner.then_some(OWNER))
                .collect(),
            Domain::Team => setup.teams.iter().map(Name::as_str).collect(),
            Domain::Attack => attacks().collect(),
            Domain::Means => attacks().chain(abilities()).chain(triggers()).collect(),
            Domain::Ability => abilities().collect(),
            Domain::Weapon => rules.weapons.keys().map(Name::as_str).collect(),
            Domain::Zone => setup.zones.iter().map(|zone| zone.name.as_str()).collect(),
            Domain::Template => setup.forms.keys().map(Name::as_str).collect(),
            Domain::Brain => self.brains.iter().map(Name::as_str).collect(),
            Domain::Rule => self.rules.iter().map(Name::as_str).collect(),
            Domain::Phase => {
                let phases = setup.entrants.iter().flat_map(|entrant| &entrant.spec.phases);
                phases.map(|phase| phase.name.as_str()).collect::<BTreeSet<_>>().into_iter().collect()
            }
        })
    }
}

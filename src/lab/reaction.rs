//! How long a defender has to answer an attack on sight.

use strum::IntoEnumIterator;

use super::card::Card;
use crate::basics::units::{Tick, ticks};
use crate::bout::Cues;
use crate::fight::{Fight, Intent};
use crate::melee::{Attack, Footwork, Guard};
use crate::trial::{ATTACKER, DEFENDER, Fate, STRIKE, after, run};

impl Card {
    /// From the first tick on which the attack can be told from its maker's others, to the last on
    /// which any defence still works, less the lag. None if it doesn't land, or nothing stops it.
    pub fn react_ticks(&self) -> Option<i64> {
        *self.reaction.get_or_init(|| self.find_reaction())
    }

    fn find_reaction(&self) -> Option<i64> {
        let (bench, contact) = (&self.subject.bench, self.hit.contact.filter(|_| self.hit.lands())?);
        let mut moments = Vec::new();
        run(&mut self.stage.fight(), &mut [&mut Cues(&self.hit.cues)], |fight| {
            moments.extend((fight.tick() > STRIKE).then(|| fight.clone()));
            (fight.tick() >= contact).then_some(())
        });
        let defences = self.every_defence();
        let limit = self.hit.last_contact? - STRIKE + 60;
        let can_be_stopped = |fight: &&Fight| {
            let fate = |intents: &[Intent]| {
                Fate::of(fight, [ATTACKER, DEFENDER], &after(0, intents.to_vec()), limit).0
            };
            defences.iter().any(|intents| fate(intents) != Fate::Wounds)
        };
        // What a swing lets fly lands after the swing is over, where no defence is tried.
        moments
            .first()
            .filter(|first| Fate::of(first, [ATTACKER, DEFENDER], &[], limit).0 == Fate::Wounds)?;
        let last = moments.iter().rfind(can_be_stopped)?.tick() - STRIKE;
        Some(i64::from(last) - i64::from(self.told_after()) - i64::from(bench.lag))
    }

    /// Each is one press, and is kept up.
    fn every_defence(&self) -> Vec<Vec<Intent>> {
        let (bench, line) = (&self.subject.bench, self.choice().attack.line());
        let ways = [Footwork::Back, Footwork::Left, Footwork::Right].map(Intent::Move);
        let of_the_blade = Guard::iter()
            .map(|guard| vec![Intent::Guard(Some(guard))])
            .chain([vec![Intent::Guard(line), Intent::Parry], vec![Intent::Beat]])
            .filter(|_| bench.tuning().blades_meet);
        let on_foot = ways.into_iter().flat_map(|way| [vec![way.clone(), Intent::Dodge], vec![way]]);
        bench.presses_of_own_defences().into_iter().chain(of_the_blade).chain(on_foot).collect()
    }

    /// A disguise hides the attack that wears it, and puts the one that it imitates in doubt.
    fn told_after(&self) -> Tick {
        let (bench, own) = (&self.subject.bench, &self.choice().attack);
        let disguise = |attack: &Attack| {
            let imitated = attack.numbers.disguised_as.as_ref()?;
            (attack.name == own.name || *imitated == own.name).then(|| ticks(attack.numbers.disguise_s))
        };
        let others = bench.gauge().moves().iter().map(|choice| &choice.attack);
        others.chain([own]).filter_map(disguise).max().unwrap_or(0)
    }
}

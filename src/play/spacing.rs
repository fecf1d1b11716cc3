//! How the hero stands toward its target: what its blow would reach, and what the target's would.

use crate::basics::{FighterId, Name};
use crate::bout::Bout;
use crate::melee::{Button, Footwork, SwingPhase};
use crate::reach::Band;

#[derive(Clone, Debug, serde::Serialize)]
pub struct AttackReach {
    pub attack: Name,
    pub lands: Band,
    pub strong: Band,
}

/// Every distance is between the two centres.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Spacing {
    pub own: FighterId,
    pub other: FighterId,
    pub distance_m: f32,
    /// What a strike would make now. There is none in mid-swing.
    pub blow: Option<AttackReach>,
    /// The edge of the attack that the other is making, or else of its cuts.
    pub edge_m: f32,
    pub is_threatened: bool,
    /// The edge of its longest attack.
    pub furthest_m: f32,
}

impl Spacing {
    /// Beyond this much more than anyone's reach, distance is not yet a question.
    const RELEVANT_M: f32 = 3.0;

    pub fn of(bout: &Bout, own: FighterId, picking: Footwork) -> Option<Self> {
        let fight = bout.fight();
        let is_free =
            fight.fighter(own).is_here() && fight.bind_of(own).is_none() && fight.grapple_of(own).is_none();
        let other = fight.mark_of(own).filter(|_| is_free)?;
        let (own_gauge, theirs) = (bout.gauge(own), bout.gauge(other));
        let attack = fight
            .attack_for(own, Button::Strike, picking)
            .filter(|_| fight.fighter(own).fencer.swing().is_none());
        let blow = attack.and_then(|attack| {
            let reach = own_gauge.reach(&attack)?;
            let [lands, strong] = [reach.lands, reach.strong].map(|band| band.shifted(fight.girth_m(other)));
            Some(AttackReach { attack: attack.reported_name().clone(), lands, strong })
        });
        let swing =
            fight.fighter(other).fencer.swing().filter(|swing| swing.phase != SwingPhase::FollowThrough);
        let coming_m = swing.and_then(|swing| {
            Some(theirs.reach(swing.apparent())?.lands.to_m - swing.advanced_m() + swing.carried_m())
        });
        let furthest_m = theirs.longest_m() + fight.girth_m(own);
        let spacing = Self {
            own,
            other,
            distance_m: fight.distance(own, other),
            blow,
            edge_m: coming_m.unwrap_or(theirs.longest_cut_m()) + fight.girth_m(own),
            is_threatened: coming_m.is_some(),
            furthest_m,
        };
        (spacing.distance_m < furthest_m.max(own_gauge.longest_m()) + Self::RELEVANT_M).then_some(spacing)
    }
}

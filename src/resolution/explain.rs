//! A receipt in words: a line for each stage, and its formula with the numbers filled in.

use super::damage::KindEffect;
use super::poise::{PoiseResult, Shock};
use super::receipt::{EffectLine, EffectResult};
use super::rolls::Roll;
use super::{CombatTuning, Denial, Effect, GateVerdict, Outcome, PoiseState, Receipt, Wound};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StageMark {
    Passed,
    Skipped,
    Stopped,
}

impl StageMark {
    pub fn symbol(self) -> char {
        match self {
            Self::Passed => '✓',
            Self::Skipped => '-',
            Self::Stopped => '✗',
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReceiptStage {
    pub mark: StageMark,
    pub name: &'static str,
    /// A few words, for the side panel.
    pub summary: String,
    pub working: Vec<String>,
}

impl ReceiptStage {
    pub fn new(
        mark: StageMark,
        name: &'static str,
        summary: impl Into<String>,
        working: impl Into<Vec<String>>,
    ) -> Self {
        Self { mark, name, summary: summary.into(), working: working.into() }
    }

    /// The mark, name and summary, with the working in a column beside them.
    pub fn lines(&self) -> Vec<String> {
        let head = format!("{} {:<10}{:<16}", self.mark.symbol(), self.name, self.summary);
        let margins = std::iter::once(head.as_str()).chain(std::iter::repeat(""));
        let working = self.working.iter().map(String::as_str).chain(self.working.is_empty().then_some(""));
        margins
            .zip(working)
            .map(|(margin, line)| format!("{margin:<28} {line}").trim_end().to_owned())
            .collect()
    }

    fn unreached(name: &'static str) -> Self {
        Self::new(StageMark::Skipped, name, "", [])
    }
}

impl Denial {
    fn rule(self) -> &'static str {
        match self {
            Self::PvpForbiddenInZone => "one of the two stands in a Safe zone",
            Self::AttackerPvpNotEligible => {
                "the attacker is suspended for griefing, or under the minimum level"
            }
            Self::TargetPvpNotEligible => "the target has spawn protection, or is under the minimum level",
            Self::PvpConsentRequired => "in a Consent zone, each must have consented to the other",
            Self::PvpFlagMismatch => "in a Flagged zone, both must be flagged",
        }
    }

    /// A few words for a floater.
    pub fn brief(self) -> &'static str {
        match self {
            Self::PvpForbiddenInZone => "safe zone",
            Self::AttackerPvpNotEligible => "not eligible",
            Self::TargetPvpNotEligible => "off limits",
            Self::PvpConsentRequired => "no consent",
            Self::PvpFlagMismatch => "not flagged",
        }
    }
}

impl Roll {
    fn summary(self) -> String {
        let chance = self.chance * 100.0;
        match self.drawn {
            Some(drawn) => format!(
                "{:.0} {} {chance:.0}%",
                (drawn * 100.0).floor(),
                if self.passed() { '<' } else { '≥' }
            ),
            None => format!("sure, {chance:.0}%"),
        }
    }

    fn working(self, success: &str, failure: &str) -> String {
        let result = if self.passed() { success } else { failure };
        match self.drawn {
            Some(drawn) => format!(
                "rolled {drawn:.3} against {:.3}: {result} by {:.3}",
                self.chance,
                (self.chance - drawn).abs()
            ),
            None => format!("chance {:.0}%, so no roll: {result}", self.chance * 100.0),
        }
    }
}

impl Receipt {
    /// The seven stages after contact, in order.
    pub fn stages(&self, tuning: &CombatTuning) -> [ReceiptStage; 7] {
        let wound = self.wound();
        [
            self.gate_stage(),
            self.to_hit_stage(tuning),
            wound.map_or_else(
                || ReceiptStage::unreached("precision"),
                |wound| self.precision_stage(wound, tuning),
            ),
            wound.map_or_else(|| ReceiptStage::unreached("armor"), |wound| self.armor_stage(wound, tuning)),
            wound.map_or_else(|| ReceiptStage::unreached("damage"), |wound| self.damage_stage(wound, tuning)),
            self.effect_stage(tuning),
            wound.map_or_else(|| ReceiptStage::unreached("poise"), |wound| poise_stage(&wound.shock, tuning)),
        ]
    }

    fn gate_stage(&self) -> ReceiptStage {
        let stage =
            |mark, summary: &str, working: String| ReceiptStage::new(mark, "PvP gate", summary, [working]);
        match (self.outcome, self.verdict) {
            (Outcome::Helped, _) => {
                stage(StageMark::Skipped, "help", "nothing hostile, so nothing to forbid".into())
            }
            (_, GateVerdict::NotAsked) => {
                stage(StageMark::Skipped, "NPC, skipped", "asked only between two players".into())
            }
            (_, GateVerdict::Allowed) => stage(
                StageMark::Passed,
                "allowed",
                "no rule forbids it; the numbers are the same as for an NPC".into(),
            ),
            (_, GateVerdict::Denied(denial)) => {
                stage(StageMark::Stopped, denial.brief(), format!("{denial}: {}", denial.rule()))
            }
        }
    }

    fn to_hit_stage(&self, tuning: &CombatTuning) -> ReceiptStage {
        let Some(to_hit) = self.to_hit else {
            return match self.outcome {
                Outcome::Dodged => ReceiptStage::new(
                    StageMark::Stopped,
                    "to-hit",
                    "dodged",
                    ["it arrived while the target was untouchable".into()],
                ),
                Outcome::Deflected => ReceiptStage::new(
                    StageMark::Stopped,
                    "window",
                    "deflected",
                    ["it came from within the arc of an open `Deflect`, and does nothing".into()],
                ),
                Outcome::Blocked(damage) => ReceiptStage::new(
                    StageMark::Stopped,
                    "window",
                    format!("blocked, {:.0} → {:.0}", self.blow.base(), damage.dealt()),
                    [format!(
                        "a `Block` let {:.1} of {:.1} through; × (1 - {:.3}) = {:.1}, with no effect and no poise",
                        damage.base,
                        self.blow.base(),
                        damage.reduction,
                        damage.amount
                    )],
                ),
                Outcome::Hit(_) => ReceiptStage::new(
                    StageMark::Skipped,
                    "to-hit",
                    "area, no roll",
                    ["an area attack never rolls to hit".into()],
                ),
                _ => ReceiptStage::unreached("to-hit"),
            };
        };
        let CombatTuning { base_hit, hit_k, hit_floor, hit_ceil, .. } = tuning;
        let pair = if self.blow.magic {
            "the magic pair".into()
        } else {
            format!("evasion includes {:+.1} from gear", to_hit.gear_evasion)
        };
        let formula = format!(
            "clamp({base_hit} + {hit_k} × ({:.1} - {:.1}), {hit_floor}, {hit_ceil}) = {:.3}; {pair}",
            to_hit.accuracy, to_hit.evasion, to_hit.roll.chance
        );
        let mark = if to_hit.roll.passed() { StageMark::Passed } else { StageMark::Stopped };
        ReceiptStage::new(
            mark,
            "to-hit",
            to_hit.roll.summary(),
            [formula, to_hit.roll.working("hit", "missed")],
        )
    }

    fn precision_stage(&self, wound: &Wound, tuning: &CombatTuning) -> ReceiptStage {
        let precision = wound.precision;
        let mut working = vec![format!(
            "angle {:.0}° (back under {}°, side under {}°, front 180°{})",
            self.angle_deg,
            tuning.full_flank_angle,
            tuning.partial_flank_angle,
            if self.blow.precision_flank_invert { ", inverted" } else { "" }
        )];
        working.extend(
            precision.crit_roll.map(|roll| format!("no opening; {}", roll.working("crit", "no crit"))),
        );
        let Some(opening) = precision.opening else {
            return ReceiptStage::new(StageMark::Skipped, "precision", "none", working);
        };
        working.push(format!("p = {:.2} ({opening})", precision.value));
        ReceiptStage::new(
            StageMark::Passed,
            "precision",
            format!("{opening} {:.2}", precision.value),
            working,
        )
    }

    fn armor_stage(&self, wound: &Wound, tuning: &CombatTuning) -> ReceiptStage {
        let damage = &wound.damage;
        let protection = damage.facing_protection;
        let mut working = vec![format!(
            "armor = {protection:.1} / ({} + {protection:.1}) = {:.3}",
            tuning.armor_half_protection, damage.armor
        )];
        if damage.ward > 0.0 || damage.resistance > 0.0 {
            working.push(format!(
                "reduction = 1 - (1 - {:.3})(1 - {:.3} ward)(1 - {:.3} {} resistance) = {:.3}",
                damage.armor, damage.ward, damage.resistance, self.blow.kind, damage.reduction
            ));
        }
        if damage.reduction > 0.0 {
            ReceiptStage::new(
                StageMark::Passed,
                "armor",
                format!("-{:.0}%", damage.reduction * 100.0),
                working,
            )
        } else {
            ReceiptStage::new(StageMark::Skipped, "armor", "none", working)
        }
    }

    fn damage_stage(&self, wound: &Wound, tuning: &CombatTuning) -> ReceiptStage {
        let damage = &wound.damage;
        let factors: Vec<String> =
            self.blow.factors.iter().map(|factor| format!("{:.2} {}", factor.value, factor.label)).collect();
        let mut working = vec![
            format!("base = {} = {:.1}", factors.join(" × "), damage.base),
            format!(
                "{:.1} × (1 + {:.2} × ({} × {:.2} - 1)) × (1 - {:.3}) = {:.1} {}",
                damage.base,
                wound.precision.value,
                tuning.crit_damage_mult,
                damage.precision_power,
                damage.reduction,
                damage.amount,
                self.blow.kind
            ),
        ];
        working
            .extend((damage.absorbed > 0.0).then(|| format!("Shielded took {:.1} of it", damage.absorbed)));
        // The figure that is shown is always the health that was lost.
        let (lost, dealt) = (-self.health_change() + 0.0, damage.dealt());
        let further =
            format!("{dealt:.1}, and {:.1} from the stages below: {lost:.1} off health", lost - dealt);
        working.extend(((lost - dealt).abs() >= 0.05).then_some(further));
        ReceiptStage::new(StageMark::Passed, "damage", format!("{:.0} → {lost:.0}", damage.base), working)
    }

    fn effect_stage(&self, tuning: &CombatTuning) -> ReceiptStage {
        let kind = self.wound().and_then(|wound| kind_stage(wound, tuning));
        let lines: Vec<ReceiptStage> =
            self.effects.iter().map(|line| line.stage(tuning)).chain(kind).collect();
        let headline = [StageMark::Passed, StageMark::Stopped]
            .iter()
            .find_map(|&mark| lines.iter().find(|line| line.mark == mark));
        let working: Vec<String> = lines.iter().flat_map(|line| line.working.clone()).collect();
        match headline {
            Some(headline) => ReceiptStage { working, ..headline.clone() },
            None => ReceiptStage { working, ..ReceiptStage::unreached("effect") },
        }
    }
}

fn kind_stage(wound: &Wound, tuning: &CombatTuning) -> Option<ReceiptStage> {
    let (summary, working) = match wound.kind {
        KindEffect::Pierced { protection } if protection > 0.0 => (
            format!("pierced {protection:.0}"),
            format!(
                "piercing ignores {} × {:.1} = {protection:.1} protection",
                tuning.piercing_penetration_fraction, wound.damage.protection
            ),
        ),
        KindEffect::Drained { energy, shortfall } => (
            if shortfall > 0.0 {
                format!("health -{shortfall:.0}")
            } else {
                format!("energy {:.0}", 0.0 - energy.round())
            },
            format!(
                "slashing drains {} × {:.1}: {energy:.1} from energy, {shortfall:.1} from health",
                tuning.slashing_energy_fraction,
                wound.damage.dealt()
            ),
        ),
        KindEffect::Crushed { poise } if poise > 0.0 => (
            format!("crush +{poise:.0}"),
            format!(
                "crushing turns {} × the damage that armor stopped into {poise:.1} poise damage",
                tuning.crushing_poise_fraction
            ),
        ),
        _ => return None,
    };
    Some(ReceiptStage::new(StageMark::Passed, "effect", summary, [working]))
}

impl EffectLine {
    fn stage(&self, tuning: &CombatTuning) -> ReceiptStage {
        let name = match &self.effect {
            Effect::Buff(grant) | Effect::SelfBuff(grant) => format!("{:?}", grant.kind),
            Effect::Meter(name, _) => name.to_string(),
            Effect::Use(name) => format!("Use {name}"),
            effect => <&str>::from(effect).to_owned(),
        };
        let weakened = if self.strength < 1.0 {
            format!(" (× {:.2} at this range)", self.strength)
        } else {
            String::new()
        };
        let mark_of = |roll: Roll| if roll.passed() { StageMark::Passed } else { StageMark::Stopped };
        let (mark, working) = match self.result {
            EffectResult::Unmet(requirement) => {
                (StageMark::Skipped, vec![format!("{name} needs {requirement:?}")])
            }
            EffectResult::Done => (StageMark::Passed, vec![name.clone()]),
            EffectResult::Barred => (StageMark::Skipped, vec![format!("{name} needs its `when` to hold")]),
            EffectResult::Withstood => {
                (StageMark::Skipped, vec![format!("{name} does nothing to one in armor")])
            }
            EffectResult::Applied(amount) => {
                (StageMark::Passed, vec![format!("{name} {amount:.1}{weakened}")])
            }
            EffectResult::Rolled { roll, amount } => (
                mark_of(roll),
                vec![format!("{name} {amount:.2}{weakened}; {}", roll.working("applied", "failed"))],
            ),
            EffectResult::Thrown { throw, roll } => {
                let saves = &tuning.saving_throw;
                let formula = format!(
                    "{name}: {} + {} × ({:.1} - {:.1}) - {:.2} resistance - {} fighting → {:.3}",
                    saves.base,
                    saves.per_point,
                    throw.accuracy,
                    throw.evasion,
                    throw.resistance.min(saves.resistance_cap),
                    if throw.is_fighting { saves.fighting_penalty } else { 0.0 },
                    roll.chance
                );
                (mark_of(roll), vec![formula, roll.working("landed", "saved")])
            }
        };
        ReceiptStage::new(mark, "effect", name, working)
    }
}

fn poise_stage(shock: &Shock, tuning: &CombatTuning) -> ReceiptStage {
    let formula = format!(
        "{:.1} × (1 - {:.0} / ({} + {:.0})) × (1 - {:.2} buffs) = {:.1}",
        shock.raw,
        shock.resilience,
        tuning.poise.half_resilience,
        shock.resilience,
        shock.buff_reduction,
        shock.damage
    );
    match shock.landing {
        PoiseResult::Immune => {
            let reason =
                format!("resilience {:.0} is at least {}", shock.resilience, tuning.poise.immune_resilience);
            ReceiptStage::new(StageMark::Stopped, "poise", "immune", [reason])
        }
        PoiseResult::Armored => ReceiptStage::new(
            StageMark::Stopped,
            "poise",
            "armor",
            ["ignored during its attack's armor".to_owned()],
        ),
        PoiseResult::Buffered => {
            let reason = format!("ignored for {} s after a stagger", tuning.poise.buffer_time_s);
            ReceiptStage::new(StageMark::Stopped, "poise", "just recovered", [reason])
        }
        PoiseResult::Health { multiplier, damage } => {
            let result =
                format!("already staggered: {:.1} × {multiplier} = {damage:.1} off health", shock.damage);
            ReceiptStage::new(StageMark::Passed, "poise", format!("health -{damage:.0}"), [formula, result])
        }
        PoiseResult::Bar { after, state, margin } => {
            let margin = margin
                .map(|margin| format!("; {:.0} poise short of {:?}", margin.short_by.ceil(), margin.of));
            let result = format!("{:.1} → {after:.1}: {state:?}{}", shock.before, margin.unwrap_or_default());
            let symbol =
                if state == PoiseState::Normal { String::new() } else { format!(" {}", state.symbol()) };
            ReceiptStage::new(
                StageMark::Passed,
                "poise",
                format!("{:.0} → {after:.0}{symbol}", shock.before),
                [formula, result],
            )
        }
    }
}

impl PoiseState {
    pub fn symbol(self) -> char {
        match self {
            Self::Normal => '·',
            Self::Interrupted => '!',
            Self::Stunned => '*',
            Self::Dazed => '~',
            Self::KnockedDown => '_',
        }
    }
}

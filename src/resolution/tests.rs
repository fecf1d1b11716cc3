//! The worked values of `docs/resolution.md`, the measured rates, and the pipeline's invariants.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use strum::IntoEnumIterator;

use super::effect::{EffectRequirement, Grant, Modification};
use super::rolls::{SavingThrow, crit_chance, gear_evasion, hit_chance};
use super::*;
use crate::basics::FighterId;
use crate::basics::dice::Dice;
use crate::basics::units::Real;

static TUNING: LazyLock<CombatTuning> =
    LazyLock::new(|| ron::from_str(include_str!("../../tuning/combat.ron")).unwrap());

const FRONT: Circumstances = Circumstances {
    attacker: FighterId(0),
    verdict: GateVerdict::NotAsked,
    angle_deg: 180.0,
    distance_m: 1.0,
    is_dodging: false,
    is_armored: false,
    is_planted: false,

    cover: None,
    is_guarding: false,
    has_shield: false,
    is_ally: false,
    is_fighting_attacker: false,
};

#[track_caller]
fn assert_near(found: f32, expected: f32) {
    assert!((found - expected).abs() <= 0.001, "{found} is not {expected}");
}

fn class() -> Class {
    let base = [
        (Stat::Health, 100.0),
        (Stat::Energy, 100.0),
        (Stat::Poise, 100.0),
        (Stat::PrecisionPower, 1.0),
        (Stat::Accuracy, 1000.0),
    ];
    Class {
        about: String::new(),
        base: base.into(),
        per_level: [(Stat::Health, 2.0)].into(),
        resistance: BTreeMap::new(),
        flank: FlankMults::default(),
        precision_flank_invert: false,
        abilities: Vec::new(),
    }
}

fn stats_at(level: u32) -> Stats {
    let bare = Armor {
        about: String::new(),
        protection: 0.0,
        poise_resilience: 0.0,
        speed: 1.0,
        resistance: BTreeMap::new(),
    };
    Stats::new(&class(), level, &bare, &TUNING)
}

/// A fighter that never misses.
fn fighter(overrides: &[(Stat, f32)]) -> Combatant {
    Combatant::new(stats_at(1).overridden(&overrides.iter().copied().collect(), &BTreeMap::new()))
}

fn buffed(mut fighter: Combatant, kind: BuffKind, strength: f32) -> Combatant {
    fighter.buffs.add(Buff::new(kind, strength, 600, FighterId(0)));
    fighter
}

fn cut(kind: DamageKind, base: f32) -> Blow {
    Blow::new(BlowSource::Melee, kind, base, 0.0)
}

fn carrying(does: Effect, requires: &[EffectRequirement]) -> Blow {
    let rule = EffectRule { requires: requires.to_vec(), ..does.into() };
    Blow { effects: vec![rule], ..cut(DamageKind::Energy, 20.0) }
}

/// Resolves with crits switched off.
fn resolve(blow: Blow, attacker: &Combatant, target: &Combatant, circumstances: Circumstances) -> Receipt {
    let tuning = CombatTuning { crit_chance_floor: 0.0, ..TUNING.clone() };
    apply_attack(blow, attacker, target, &circumstances, Dice::new(0), &tuning)
}

fn after(mut fighter: Combatant, changes: &[Change]) -> Combatant {
    for change in changes {
        fighter.apply(change, &TUNING);
    }
    fighter.settle(&TUNING);
    fighter
}

fn struck(blow: Blow, target: Combatant) -> Combatant {
    let receipt = resolve(blow, &fighter(&[]), &target, FRONT);
    after(target, &receipt.changes.target)
}

fn shoved(poise: f32, target: Combatant) -> Combatant {
    struck(Blow::new(BlowSource::Melee, DamageKind::Energy, 0.0, poise), target)
}

fn wound_from(angle_deg: f32, blow: Blow, attacker: &Combatant, target: &Combatant) -> Wound {
    *resolve(blow, attacker, target, Circumstances { angle_deg, ..FRONT }).wound().unwrap()
}

#[test]
fn chances_match_the_worked_values() {
    for (accuracy, evasion, chance) in
        [(30.0, 30.0, 0.85), (38.0, 30.0, 0.97), (45.0, 25.0, 1.0), (0.0, 99.0, 0.05)]
    {
        assert_near(hit_chance(accuracy, evasion, &TUNING), chance);
    }
    for (protection, shield, evasion) in
        [(0.0, false, 12.0), (30.0, false, 3.0), (45.0, true, -3.5), (75.0, false, -10.0)]
    {
        assert_near(gear_evasion(protection, shield, &TUNING), evasion);
    }
    for (stat, chance) in [(0.0, 0.03), (0.3, 0.3), (1.0, 0.75)] {
        assert_near(crit_chance(stat, &TUNING), chance);
    }
    for (accuracy, evasion, resistance, is_fighting, chance) in [
        (12.0, 6.0, 0.15, false, 0.64),
        (12.0, 6.0, 0.15, true, 0.44),
        (42.0, 30.0, 0.0, false, 0.88),
        (8.0, 30.0, 0.0, false, 0.0),
    ] {
        assert_near(SavingThrow { accuracy, evasion, resistance, is_fighting }.chance(&TUNING), chance);
    }
}

#[test]
fn precision_follows_the_angle_and_scales_damage() {
    let plain = fighter(&[]);
    for (angle, precision, damage) in
        [(44.0, 0.75, 27.5), (46.0, 0.25, 22.5), (134.0, 0.25, 22.5), (136.0, 0.0, 20.0)]
    {
        let wound = wound_from(angle, cut(DamageKind::Energy, 20.0), &plain, &plain);
        assert_near(wound.precision.value, precision);
        assert_near(wound.damage.amount, damage);
    }
}

#[test]
fn inversion_rewards_the_front_with_the_front_multiplier() {
    let plain = fighter(&[]);
    let flank = FlankMults { back: 9.0, side: 2.0, front: 0.5 };
    let blow = Blow { flank, precision_flank_invert: true, ..cut(DamageKind::Energy, 20.0) };
    for (angle, precision) in [(180.0, 0.375), (90.0, 0.5), (0.0, 0.0)] {
        assert_near(wound_from(angle, blow.clone(), &plain, &plain).precision.value, precision);
    }
}

#[test]
fn the_largest_opening_wins_and_replaces_the_crit_roll() {
    let (plain, blow) = (fighter(&[(Stat::CritChance, 1.0)]), cut(DamageKind::Energy, 20.0));
    let parried = wound_from(90.0, blow.clone(), &plain, &buffed(fighter(&[]), BuffKind::Parried, 0.75));
    assert_near(parried.precision.value, 0.75);
    assert_eq!(parried.precision.crit_roll, None);

    let primed = buffed(fighter(&[]), BuffKind::ImminentCritical, 1.0);
    let receipt = resolve(blow, &primed, &plain, FRONT);
    assert_near(receipt.health_change(), -30.0);
    assert!(!after(primed, &receipt.changes.attacker).buffs.has(BuffKind::ImminentCritical));
}

#[test]
fn armor_wards_and_kinds_match_the_worked_values() {
    let armored = || fighter(&[(Stat::Protection, 60.0)]);
    assert_near(struck(cut(DamageKind::Piercing, 20.0), armored()).health, 84.0);
    assert_near(
        struck(cut(DamageKind::Energy, 40.0), buffed(armored(), BuffKind::ProtectingWard, 0.5)).health,
        90.0,
    );

    let mut tired = armored();
    tired.energy = 3.0;
    let slashed = struck(cut(DamageKind::Slashing, 30.0), tired);
    assert_near(slashed.health, 100.0 - 19.5);
    assert_near(slashed.energy, 0.0);

    let crushed = struck(
        cut(DamageKind::Crushing, 30.0),
        fighter(&[(Stat::Protection, 75.0), (Stat::PoiseResilience, 36.0)]),
    );
    assert_near(crushed.health, 100.0 - 13.333);
    assert_near(crushed.poise.value, 100.0 - 10.417);
}

#[test]
fn resistance_meets_only_areas_and_is_capped() {
    let reduction = |source, protection, resistance| {
        let stats = stats_at(1)
            .overridden(&[(Stat::Protection, protection)].into(), &[(DamageKind::Fire, resistance)].into());
        let blow = Blow::new(source, DamageKind::Fire, 20.0, 0.0);
        wound_from(180.0, blow, &fighter(&[]), &Combatant::new(stats)).damage.reduction
    };
    assert_near(reduction(BlowSource::Explosion, 60.0, 0.5), 0.75);
    assert_near(reduction(BlowSource::Pool, 0.0, 0.95), 0.75);
    assert_near(reduction(BlowSource::Projectile, 0.0, 0.95), 0.0);
}

#[test]
fn a_shielded_pool_takes_damage_after_armor_until_it_is_empty() {
    let target = buffed(fighter(&[(Stat::Protection, 60.0)]), BuffKind::Shielded, 15.0);
    let once = struck(cut(DamageKind::Energy, 20.0), target);
    assert_near(once.health, 100.0);
    let twice = struck(cut(DamageKind::Energy, 20.0), once);
    assert_near(twice.health, 95.0);
    assert!(!twice.buffs.has(BuffKind::Shielded));
}

#[test]
fn thresholds_pick_the_state_scale_with_the_bar_and_refill_it() {
    use PoiseState::{Dazed, Interrupted, KnockedDown, Normal, Stunned};
    for (damage, state) in
        [(49.0, Normal), (50.0, Interrupted), (70.0, Stunned), (85.0, Dazed), (95.0, KnockedDown)]
    {
        for scale in [1.0, 2.0] {
            let poise = shoved(damage * scale, fighter(&[(Stat::Poise, 100.0 * scale)])).poise;
            assert_eq!(poise.state, state);
            assert_near(poise.value, scale * if state == Normal { 100.0 - damage } else { 100.0 });
        }
    }
    assert_eq!(shoved(500.0, fighter(&[(Stat::PoiseResilience, 120.0)])).poise.state, Normal);
}

#[test]
fn dazed_acts_again_after_a_second_and_a_half_and_is_spared_for_one_more() {
    let mut dazed = shoved(85.0, fighter(&[]));
    for tick in 0..=150 {
        let again = shoved(10.0, dazed.clone());
        assert_eq!(dazed.poise.is_staggered(), tick < 90, "tick {tick}");
        assert_near(again.health, if tick < 90 { 95.0 } else { 100.0 });
        assert_near(again.poise.value, if tick < 150 { 100.0 } else { 90.0 });
        dazed.tick(false, &TUNING);
    }
}

#[test]
fn poise_returns_ever_faster_but_not_while_attacking() {
    let rested = |is_attacking, ticks| {
        let mut fighter = shoved(45.0, fighter(&[]));
        (0..ticks).for_each(|_| fighter.tick(is_attacking, &TUNING));
        fighter.poise.value - 55.0
    };
    assert!((rested(false, 120) - 4.0).abs() < 0.1);
    assert!((rested(false, 360) - 35.0).abs() < 0.2);
    assert_near(rested(true, 120), 0.0);
}

#[test]
fn stats_grow_faster_past_the_soft_cap() {
    for (level, growth) in [(1, 0.0), (50, 49.0), (60, 74.0)] {
        assert_near(stats_at(level)[Stat::Health], 100.0 + 2.0 * growth);
    }
}

#[test]
fn of_one_kind_only_the_strongest_buff_acts() {
    let mut fighter = buffed(fighter(&[]), BuffKind::Bleeding, 2.0);
    fighter.buffs.add(Buff::new(BuffKind::Bleeding, 10.0, 60, FighterId(0)));
    (0..120).for_each(|_| fighter.tick(false, &TUNING));
    assert!((fighter.health - 88.0).abs() < 0.01, "{}", fighter.health);
}

#[test]
fn buffs_follow_their_curves() {
    let with = |kind, strength| buffed(fighter(&[]), kind, strength);
    assert_near(with(BuffKind::Slowed, 0.5).buffs.movement(&TUNING), 0.5);
    assert_near(
        buffed(with(BuffKind::Slowed, 0.5), BuffKind::FreedomOfMovement, 1.0).buffs.movement(&TUNING),
        1.0,
    );
    assert_near(with(BuffKind::Hastened, 0.3).buffs.attack_speed(), 1.3);
    assert_near(with(BuffKind::Frenzied, 0.3).buffs.movement(&TUNING), 1.3);
    assert_near(with(BuffKind::Frenzied, 0.3).buffs.health_per_s(&TUNING), 3.0);
    assert_near(shoved(20.0, with(BuffKind::Fortitude, 0.5)).poise.value, 90.0);
    assert_near(shoved(20.0, with(BuffKind::OffBalance, 0.5)).poise.value, 70.0);
}

#[test]
fn costs_are_spent_only_if_every_requirement_passes() {
    let plain = fighter(&[]);
    let blow = carrying(
        Effect::AdditionalDamage(0.5),
        &[EffectRequirement::Energy(30.0), EffectRequirement::BehindTarget],
    );
    assert_eq!(resolve(blow.clone(), &plain, &plain, FRONT).changes.attacker, []);
    let behind = resolve(blow, &plain, &plain, Circumstances { angle_deg: 0.0, ..FRONT });
    assert_eq!(behind.changes.attacker, [Change::Energy(-30.0)]);
    assert_near(behind.health_change(), -27.5 * 1.5);
}

#[test]
fn range_weakens_an_effect_in_a_straight_line() {
    let mut blow = carrying(Effect::Poise(20.0), &[]);
    blow.effects[0].modified_by.push(Modification::RangeWeakening { from_m: 2.0, to_m: 6.0, least: 0.0 });
    for (distance_m, poise) in [(1.0, 20.0), (3.0, 15.0), (9.0, 0.0)] {
        let receipt =
            resolve(blow.clone(), &fighter(&[]), &fighter(&[]), Circumstances { distance_m, ..FRONT });
        assert_near(receipt.wound().unwrap().shock.damage, poise);
    }
}

#[test]
fn a_dodge_still_lets_help_reach_an_ally() {
    let plain = fighter(&[]);
    for (is_ally, change) in [(true, 5.0), (false, 0.0)] {
        let receipt = resolve(
            carrying(Effect::Heal(5.0), &[]),
            &plain,
            &plain,
            Circumstances { is_dodging: true, is_ally, ..FRONT },
        );
        assert_near(receipt.health_change(), change);
    }
}

#[test]
fn measured_rates_match_the_formulas() {
    const TRIALS: u32 = 20_000;
    let attacker = fighter(&[(Stat::Accuracy, 0.0), (Stat::CritChance, 0.3), (Stat::MagicAccuracy, 12.0)]);
    let target = fighter(&[(Stat::MagicEvasion, 6.0), (Stat::MagicResistance, 0.15)]);
    let (mut hits, mut crits, mut charms) = (0_u32, 0_u32, 0_u32);
    for seed in 0..TRIALS {
        let blow = carrying(Effect::Charm { duration_s: 1.0 }, &[]);
        let receipt = apply_attack(blow, &attacker, &target, &FRONT, Dice::new(seed.into()), &TUNING);
        hits += u32::from(receipt.wound().is_some());
        crits += u32::from(receipt.wound().is_some_and(|wound| wound.precision.value > 0.0));
        charms +=
            u32::from(receipt.changes.target.iter().any(|change| matches!(change, Change::Sway { .. })));
    }
    for (count, out_of, expected) in [(hits, TRIALS, 0.67), (crits, hits, 0.3), (charms, hits, 0.64)] {
        let rate = count.real() / out_of.real();
        assert!((rate - expected).abs() < 0.015, "{rate} is not {expected}");
    }
}

#[test]
fn an_area_attack_draws_no_random_number() {
    let fighter = fighter(&[(Stat::Accuracy, 0.0), (Stat::CritChance, 0.5)]);
    for source in BlowSource::iter() {
        let receipt = apply_attack(
            Blow::new(source, DamageKind::Fire, 20.0, 10.0),
            &fighter,
            &fighter,
            &FRONT,
            Dice::new(1),
            &TUNING,
        );
        assert_eq!(receipt.draws() > 0, source.is_single_target(), "{source}");
    }
}

fn any_blow() -> impl Strategy<Value = Blow> {
    let effect = (0.0_f32..10.0, prop::sample::select(BuffKind::iter().collect::<Vec<_>>())).prop_flat_map(
        |(amount, kind)| {
            let grant =
                Grant { kind, strength: amount, damage_fraction: 0.1, duration_s: amount, chance: 0.5 };
            prop::sample::select(vec![
                Effect::Heal(20.0 * amount - 100.0),
                Effect::Energy(20.0 * amount - 100.0),
                Effect::Buff(grant),
                Effect::SelfBuff(grant),
                Effect::Knockback(amount),
                Effect::Lifesteal(amount),
                Effect::Poise(10.0 * amount),
                Effect::DebuffsVulnerable(amount),
                Effect::Banish { duration_s: amount },
            ])
        },
    );
    let source = prop::sample::select(BlowSource::iter().collect::<Vec<_>>());
    let kind = prop::sample::select(DamageKind::iter().collect::<Vec<_>>());
    (source, kind, 0.1_f32..60.0, 0.0_f32..120.0, effect).prop_map(|(source, kind, base, poise, effect)| {
        Blow { effects: carrying(effect, &[]).effects, ..Blow::new(source, kind, base, poise) }
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn bars_stay_finite_and_in_range(blows in prop::collection::vec(any_blow(), 1..30), protection in 0.0_f32..200.0, seed: u64) {
        let mut pair = [fighter(&[]), fighter(&[(Stat::Protection, protection)])];
        for (index, blow) in blows.into_iter().enumerate() {
            let receipt = apply_attack(blow, &pair[0], &pair[1], &FRONT, Dice::new(seed).indexed(index), &TUNING);
            let [attacker, target] = pair;
            pair = [after(target, &receipt.changes.target), after(attacker, &receipt.changes.attacker)];
            for fighter in &mut pair {
                (0..20).for_each(|_| fighter.tick(false, &TUNING));
                prop_assert!([fighter.health, fighter.energy, fighter.poise.value].iter().all(|bar| (0.0..=100.0).contains(bar)));
            }
        }
    }

    #[test]
    fn a_miss_dodge_or_denial_changes_nothing(blow in any_blow(), is_dodging: bool, is_denied: bool, seed: u64) {
        let verdict = if is_denied { GateVerdict::Denied(Denial::PvpFlagMismatch) } else { GateVerdict::Allowed };
        let clumsy = fighter(&[(Stat::Accuracy, -20.0)]);
        // A window's or a trigger's effects never wound.
        let can_wound = blow.source != BlowSource::Effect;
        let receipt = apply_attack(blow, &clumsy, &clumsy, &Circumstances { verdict, is_dodging, ..FRONT }, Dice::new(seed), &TUNING);
        prop_assert!(!(is_dodging || is_denied) || receipt.wound().is_none());
        prop_assert!(!can_wound || receipt.changes.target.is_empty() == receipt.wound().is_none());
        prop_assert!(!is_denied || receipt.changes.target.is_empty());
    }

    #[test]
    fn an_allowed_pvp_blow_gives_the_numbers_it_would_on_an_npc(blow in any_blow(), seed: u64) {
        let fighter = fighter(&[(Stat::Accuracy, 10.0), (Stat::Protection, 20.0)]);
        let [npc, player] = [GateVerdict::NotAsked, GateVerdict::Allowed].map(|verdict| {
            apply_attack(blow.clone(), &fighter, &fighter, &Circumstances { verdict, ..FRONT }, Dice::new(seed), &TUNING)
        });
        prop_assert_eq!(Receipt { verdict: GateVerdict::Allowed, ..npc }, player);
    }
}

#[test]
fn every_source_kind_effect_requirement_and_buff_is_used_by_something_shipped() {
    use strum::VariantNames;
    let shipped = [
        include_str!("../../tuning/abilities.ron"),
        include_str!("../../tuning/weapons.ron"),
        include_str!("../../examples/games/deflect/game/hero.ron"),
        include_str!("../../examples/games/deflect/game/enemies.ron"),
    ]
    .concat();
    // Parried comes of a parry, and of no effect. An effect is a source, and no ability's shape.
    let buffs =
        BuffKind::iter().filter(|&kind| kind != BuffKind::Parried).map(|kind| format!("kind: {kind:?}"));
    let wanted = buffs
        .chain(
            BlowSource::iter()
                .filter(|&source| source != BlowSource::Effect)
                .map(|source| format!("shape: {source:?}")),
        )
        .chain(DamageKind::iter().map(|kind| format!("kind: {kind:?}")))
        .chain(Effect::VARIANTS.iter().map(|effect| format!("does: {effect}(")))
        .chain(["RangeWeakening(", "precision_flank_invert: true", "flank: ("].map(String::from));
    for text in wanted {
        assert!(shipped.contains(&text) || shipped.contains(&text.replace('(', ")")), "nothing has `{text}`");
    }
    let required: String =
        shipped.split("requires: ").skip(1).filter_map(|rest| rest.split(']').next()).collect();
    for requirement in EffectRequirement::VARIANTS {
        assert!(required.contains(requirement), "nothing requires {requirement}");
    }
}

//! What every brain shares, as written in `tuning/tactics.ron`.

use crate::basics::Name;
use crate::basics::settings::settings;

settings! {
    pub struct Tactics {
        default_brain: Name,
        project_brain: Name,
        ladder: Vec<Name>,
        grades: Vec<Name>,
        rules: RuleTactics,
        sight: SightTactics,
        habits: HabitTactics,
        defence: DefenceTactics,
        spacing: SpacingTactics,
        offence: OffenceTactics,
        movement: MovementTactics,
        pursuit: PursuitTactics,
        clinch: ClinchTactics,
        casting: CastingTactics,
        planner: PlannerTactics,
    }

    pub struct PlannerTactics {
        thinking_s: f32 [0.0, 0.5],
        look_s: f32 [0.05, 5.0],
        waits_s: f32 [0.0, 5.0],
        bucket_s: f32 [0.1, 10.0],
        urgent_share: f32 [0.0, 1.0],
        calm_share: f32 [0.0, 1.0],
        most_a_tick: u32 [1.0, 100_000.0],
        shortest_s: f32 [0.05, 5.0],
        longest_s: f32 [0.05, 5.0],
        answer_s: f32 [0.0, 2.0],
        refund: f32 [0.0, 1.0],
        kill: f32 [0.0, 1000.0],
        death: f32 [0.0, 1000.0],
        ally: f32 [0.0, 10.0],
        grapple: f32 [0.0, 1000.0],
        out_of_reach: f32 [0.0, 100.0],
        free_first: f32 [0.0, 100.0],
        longest_lead_s: f32 [0.0, 5.0],
        press_cost: f32 [0.0, 100.0],
        patience_s: f32 [0.1, 3600.0],
        trust: f32 [0.0, 100.0],
        curiosity: f32 [0.0, 1000.0],
        practice: u32 [0.0, 100.0],
        stranger: StrangerTactics,
    }

    pub struct StrangerTactics {
        shortest_s: f32 [0.0, 10.0],
        longest_s: f32 [0.0, 10.0],
        attack: f32 [0.0, 1.0],
        guard: f32 [0.0, 1.0],
        step: f32 [0.0, 1.0],
    }

    pub struct RuleTactics {
        reroll_s: f32 [0.05, 60.0],
        patience_s: f32 [0.0, 600.0],
        measure_from_m: f32 [0.0, 5.0],
        measure_to_m: f32 [0.0, 5.0],
        drill_rest_s: f32 [0.0, 60.0],
    }

    pub struct SightTactics {
        watch_m: f32 [0.0, 100.0],
        wary_m: f32 [0.0, 10.0],
        aimed_cos: f32 [-1.0, 1.0],
        lead_share: f32 [0.0, 1.0],
        passing_s: f32 [0.0, 5.0],
        return_s: f32 [0.0, 5.0],
        reconsider_s: f32 [0.0, 60.0],
        nearer_by_m: f32 [0.0, 100.0],
        hidden_detour: f32 [1.0, 100.0],
    }

    pub struct HabitTactics {
        remembered: u32 [1.0, 64.0],
        own_memory: u32 [1.0, 8.0],
        lately: u32 [1.0, 64.0],
        blame_s: f32 [0.0, 5.0],
        distrust: f32 [0.0, 1.0],
        feint_doubt: f32 [0.01, 100.0],
        bluff_s: f32 [0.0, 60.0],
        bluffs: u32 [1.0, 64.0],
        defence_doubt: f32 [0.01, 100.0],
        rhythm_s: f32 [0.0, 1.0],
        rhythm_rounds: u32 [0.0, 100.0],
        rhythm_learning: f32 [0.0, 1.0],
        tempo_s: f32 [0.0, 10.0],
        tempo_margin_s: f32 [0.0, 2.0],
        tempo_patience_s: f32 [0.0, 60.0],
        tempo_after_wound: f32 [0.0, 1.0],
        after_success: f32 [0.0, 10.0],
        after_counter: f32 [0.0, 10.0],
        countered_within_s: f32 [0.0, 5.0],
        through_weight: f32 [0.0, 10.0],
        after_slip: f32 [0.0, 10.0],
        least_confidence: f32 [0.0, 1.0],
        after_failure: f32 [0.0, 10.0],
        after_parry: f32 [0.0, 1.0],
        parried_within_s: f32 [0.0, 1.0],
        feint_spread_s: f32 [0.0, 1.0],
        shortfall_share: f32 [0.0, 10.0],
        most_shortfall_m: f32 [0.0, 10.0],
    }

    pub struct DefenceTactics {
        parry_lead_s: f32 [0.0, 2.0],
        beat_lead_s: f32 [0.0, 2.0],
        dodge_lead_s: f32 [0.0, 2.0],
        sidestep_lead_s: f32 [0.0, 2.0],
        linger_s: f32 [0.0, 2.0],
        practised_error: f32 [0.0, 1.0],
        beat_skill: f32 [0.0, 1.0],
        trade_chance: f32 [0.0, 1.0],
        stop_hit_gain: f32 [1.0, 100.0],
        sudden_s: f32 [0.0, 5.0],
        habit_guard: f32 [0.0, 100.0],
        shield_side: f32 [0.0, 100.0],
    }

    pub struct SpacingTactics {
        clearance_m: f32 [0.0, 5.0],
        start_s: f32 [0.0, 2.0],
        felt_early_s: f32 [0.0, 2.0],
        grace_s: f32 [0.0, 2.0],
        stop_hit_margin_s: f32 [0.0, 2.0],
        feared_after: f32 [0.0, 100.0],
        feared_clearance_m: f32 [0.0, 5.0],
        outreached_by_m: f32 [0.0, 5.0],
        crowds_after: f32 [0.0, 100.0],
        crowding_share: f32 [0.0, 1.0],
    }

    pub struct OffenceTactics {
        patience_s: f32 [0.1, 600.0],
        exposed_eagerness: f32 [0.0, 100.0],
        least_reach_m: f32 [0.0, 10.0],
        step_in_m: f32 [0.0, 10.0],
        plan_s: f32 [0.0, 60.0],
        slack_m: f32 [0.0, 2.0],
        band_least: f32 [0.0, 1.0],
        band_most: f32 [0.0, 1.0],
        step_weight: f32 [0.0, 1.0],
        open_step_weight: f32 [0.0, 1.0],
        futile_weight: f32 [0.0, 1.0],
        point_weight: f32 [0.0, 100.0],
        point_least: f32 [0.0, 100.0],
        point_most: f32 [0.0, 100.0],
        bash_chance: f32 [0.0, 1.0],
        blocked_strings: f32 [0.0, 1.0],
        releases_a_hold: f32 [0.0, 100.0],
        friend_clearance_m: f32 [0.0, 5.0],
        friend_height_m: f32 [0.0, 10.0],
        wall_clearance_m: f32 [0.0, 2.0],
        reckless_after_s: f32 [0.0, 600.0],
    }

    pub struct MovementTactics {
        slack_m: f32 [0.0, 10.0],
        slack_share: f32 [0.0, 1.0],
        engaged_m: f32 [0.0, 100.0],
        shortest_mood_s: f32 [0.05, 60.0],
        longest_mood_s: f32 [0.05, 60.0],
        standing_weight: f32 [0.0, 100.0],
        guard_within_m: f32 [0.0, 100.0],
        hampered_s: f32 [0.0, 60.0],
        probe_m: f32 [0.05, 5.0],
        reroute_s: f32 [0.0, 60.0],
        arrived_m: f32 [0.0, 5.0],
        watched_cos: f32 [-1.0, 1.0],
        behind_cos: f32 [-1.0, 1.0],
        elbow_room_m: f32 [0.1, 20.0],
        least_urge: f32 [0.0, 10.0],
        circling: f32 [0.0, 10.0],
        weaving: f32 [0.0, 10.0],
        flanking: f32 [0.0, 10.0],
        unmasking: f32 [0.0, 10.0],
        elbowing: f32 [0.0, 10.0],
        most_elbowing: f32 [0.0, 10.0],
        hidden_elbow_share: f32 [0.0, 1.0],
        pool_fear: f32 [0.0, 10.0],
    }

    pub struct PursuitTactics {
        walking_m_s: f32 [0.1, 20.0],
        steady_cos: f32 [-1.0, 1.0],
        average_s: f32 [0.05, 60.0],
        steady_share: f32 [0.0, 1.0],
        advance_share: f32 [0.0, 1.0],
        slip_m: f32 [0.0, 10.0],
        wide_breadth: f32 [0.0, 1.0],
        after_s: f32 [0.0, 600.0],
        foresight_s: f32 [0.0, 20.0],
        ready_s: f32 [0.0, 10.0],
        waylay_m: f32 [0.0, 10.0],
        least_share: f32 [0.0, 1.0],
    }

    pub struct ClinchTactics {
        exits_per_s: f32 [0.0, 60.0],
        steps_per_s: f32 [0.0, 60.0],
        circling_weight: f32 [0.0, 100.0],
        standing_weight: f32 [0.0, 100.0],
        answer_share: f32 [0.0, 1.0],
        displace_answer_share: f32 [0.0, 1.0],
        grapple_answer_share: f32 [0.0, 1.0],
        answer_s: f32 [0.0, 10.0],
        parting_s: f32 [0.0, 10.0],
        seize_s: f32 [0.0, 10.0],
        easy_struggle: f32 [1.0, 10.0],
        absorb_below: f32 [0.0, 1.0],
    }

    pub struct CastingTactics {
        range_share: f32 [0.0, 1.0],
        stand_off_share: f32 [0.0, 1.0],
        technique_share: f32 [0.0, 10.0],
        prepare_within_m: f32 [0.0, 100.0],
        heal_below: f32 [0.0, 1.0],
    }
}

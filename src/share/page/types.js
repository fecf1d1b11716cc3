// What the engine answers. The Rust types of the same names say what each field means.

/** @import { Vec2, Vec3 } from "../../page/vectors.js" */
/**
 * @typedef {{hand: Vec3, point: Vec3}} Blade
 * @typedef {{name: string, value: number, max: number, shown: "bar" | "pips" | "hidden"}} Meter
 * @typedef {"high" | "low" | "left" | "right"} Guard
 * @typedef {"idle" | "guarding" | "winding_up" | "striking" | "recovering" | "parrying" | "dodging" |
 *   "casting" | "staggered" | "bound" | "grappling" | "using"} Doing
 * @typedef {{name: string, team: string, presence: "waiting" | "here" | "banished" | "dead" | "absorbed",
 *   x: number, y: number, facing: number, radius: number, height: number,
 *   health: number, energy: number, poise: number, max_health: number, max_energy: number, max_poise: number,
 *   state: "normal" | "interrupted" | "stunned" | "dazed" | "knocked_down", doing: Doing,
 *   attack: string | null, guard: Guard | null, target: string | null, blade: Blade | null,
 *   shield: {hand: Vec3, normal: Vec3, radius: number} | null, ball: {centre: Vec3, radius: number} | null,
 *   meters: Meter[], buffs: {kind: string}[], windows: string[]}} Fighter
 * @typedef {{name: string, by: string, hostile: boolean, x: number, y: number, facing: number, radius: number,
 *   shape: "projectile" | "beam" | "shockwave" | "explosion" | "arc" | "pool",
 *   spread: number, path: Vec2[], glow: number}} Spell
 * @typedef {{tick: number, decided: boolean, winner: string | null, fighters: Fighter[], spells: Spell[],
 *   dropped: Blade[]}} Frame
 * @typedef {{name: string, map: string[], zones: {name: string, from: Vec2, to: Vec2}[]}} Scenery
 */
/**
 * @typedef {string} Command As key maps spell it.
 * @typedef {"fighting" | "bind" | "grapple"} KeyContext
 * @typedef {"plain" | "aside" | "own" | "good" | "bad" | "notable" | "magic" | "gate" | "gear" | "harm" |
 *   "fighter"} Role
 * @typedef {{text: string, role: Role, stress: "soft" | "firm" | "loud"}} Words
 * @typedef {{command: Command, name: string, timing: "hold" | "wait" | "now"}} Answer
 * @typedef {{by: number, attack: string, bearing: "ahead" | "left" | "right" | "behind",
 *   line: Capitalize<Guard> | null, wound_up: number, arrives_in: number, reaches: boolean,
 *   is_unguardable: boolean, answer: Answer | null}} Threat
 * @typedef {{from_m: number, to_m: number}} Band
 * @typedef {{own: number, other: number, blow: {lands: Band, strong: Band} | null, edge_m: number,
 *   is_threatened: boolean}} Spacing
 * @typedef {{command: Command, way: Vec2 | null, attack: string | null, is_picked: boolean,
 *   escapes: boolean}} CompassPoint
 * @typedef {{points: CompassPoint[], shows: Command, strike: Words, heavy: Words | null}} Compass
 * @typedef {{commands: Command[], name: string, is_favoured: boolean}} Offer
 * @typedef {{command: Command, name: string, is_ready: boolean, cooldown: number}} OnKey
 * @typedef {{number: number, of: number, title: string | null, text: string, done: number, parts: number,
 *   is_passed: boolean}} LessonCard
 * @typedef {{verdict: Words, is_won: boolean, summary: string, next_grade: string | null,
 *   scores: {name: string, own: number, against: number}[],
 *   fault: {share: string, cause: string, lesson: string, lesson_index: number} | null}} Card
 * @typedef {{viewer: number, frame: Frame, context: KeyContext, threat: Threat | null, punish: string | null,
 *   spacing: Spacing | null, compass: Compass, offers: Offer[], on_keys: OnKey[],
 *   floaters: {over: number, text: Words, born: number}[], defence: Words | null, cause: string | null,
 *   goals: string[], lesson: LessonCard | null, result: Card | null}} View
 */
/**
 * @typedef {{head: number, butt_m: number, is_edged: boolean}} Weapon
 * @typedef {{wound_up: number | null, path: Vec3[], is_open: boolean, struck_at: number | null,
 *   phase: string | null, weapon: Weapon | null, struggle: number | null}} Figure
 * @typedef {"tell" | "stroke" | "hit" | "block" | "parry" | "dodge" | "cast" | "stagger" | "death"} SoundKind
 * @typedef {{kind: SoundKind, by: number, to: number, place: Vec3}} Sound
 * @typedef {{views: View[], figures: Figure[], sounds: Sound[], freeze: number}} Picture
 * @typedef {{seat: number, command: Command, is_down: boolean}} Change
 * @typedef {{key: string, game: string, lines: string}} Recording
 * @typedef {"rival" | "ally"} Second
 * @typedef {{name: string, about: string, difficulty: string | null, has_lessons: boolean, games: string[]}} Arena
 * @typedef {{name: string, against: string | null, arenas: Arena[]}} Offering
 */

export {};

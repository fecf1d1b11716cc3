// What a player reads the fight by: reach on the floor, the coming blow, and the key that answers it.

import { arcOf, bearingOf, clamp, levelled, minus, plus } from "../../page/vectors.js";
import { INKS } from "./palette.js";
import { spaced } from "./prompts.js";

/** @import { Vec2, Vec3 } from "../../page/vectors.js" */
/** @import { Brush } from "./brush.js" */
/** @import { Actor, Scene } from "./scene.js" */
/** @import { Band, Command, Guard, Threat, View } from "./types.js" */
/** @typedef {(command: Command) => string} Labeller */

/** @type {Record<Guard, number>} Where each line lies around the foe, as the stage's angles run. */
const LINES = { right: 0, low: Math.PI / 2, left: Math.PI, high: -Math.PI / 2 };
const LINE_SPREAD = 0.42;

/**
 * The blue band is where the viewer's strike would land, and the red arc is the edge of the foe's.
 * @param {Brush} brush
 * @param {Scene} scene
 * @param {View} view
 */
export function drawReach(brush, { actors }, { spacing, compass, viewer }) {
  const own = actors[viewer];
  if (spacing) {
    const other = actors[spacing.other];
    const toward = bearingOf(minus(other.place, own.place));
    const band = (/** @type {Band} */ { from_m, to_m }) => [
      ...arcOf(own.place, to_m, toward, 0.8),
      ...arcOf(own.place, from_m, toward, 0.8).reverse(),
    ];
    for (const part of spacing.blow ? [spacing.blow.lands, spacing.blow.strong] : [])
      brush.path({ color: INKS.own, alpha: 0.11 }, band(part));
    const edge = arcOf(other.place, spacing.edge_m, toward + Math.PI, 1.7);
    if (spacing.is_threatened) brush.path({ color: INKS.danger, alpha: 0.15 }, [other.place, ...edge]);
    brush.path(
      {
        color: INKS.danger,
        alpha: spacing.is_threatened ? 0.95 : 0.45,
        width: 2.5,
        dash: spacing.is_threatened ? undefined : [7, 9],
      },
      edge,
    );
  }
  const way = compass.points.find(({ escapes }) => escapes)?.way;
  if (!way) return;
  /** @type {(forward: number, sideways: number) => Vec3} */
  const at = (forward, sideways) =>
    plus(plus(own.place, [...way, 0], forward), [-way[1], way[0], 0], sideways);
  for (const start of [0.5, 0.72])
    brush.path({ color: INKS.gold, width: 5 }, [at(start, 0.2), at(start + 0.18, 0), at(start, -0.2)]);
}

/**
 * The way that a point looks to be going, with an arrowhead.
 * @param {Brush} brush
 * @param {Actor} actor
 */
export function drawTell(brush, { path, wound_up }) {
  if (path.length < 2 || !path.every((point) => brush.lens.depth(point) > 1)) return;
  const ink = { color: INKS.heat, alpha: 0.25 + 0.6 * (wound_up ?? 0), width: 2.5 };
  brush.path({ ...ink, dash: [3, 8] }, path);
  const [[x0, y0], [x, y]] = path.slice(-2).map((point) => brush.lens.place(point));
  const back = Math.atan2(y0 - y, x0 - x);
  brush.shape(ink, (arrow) => {
    for (const side of [0.5, 0, -0.5])
      arrow.lineTo(x + (side && 12 * Math.cos(back + side)), y + (side && 12 * Math.sin(back + side)));
  });
}

/**
 * Where the rose of lines lies. It stays on the stage when the foe does not.
 * @param {Brush} brush
 * @param {Actor} foe
 */
function roseAround({ lens, em }, foe) {
  const chest = levelled(foe.place, 0.66 * foe.height);
  const [[x, y], radius] = [
    lens.place(chest),
    clamp(0.82 * foe.size * lens.scale(chest), 2.4 * em, 0.25 * lens.height),
  ];
  const margin = radius + 3 * em;
  return {
    x: clamp(x, margin, lens.width - margin),
    y: clamp(y, margin + 2 * em, lens.height - margin),
    radius,
  };
}

/**
 * @param {Brush} brush
 * @param {Threat} threat
 * @param {Vec2} at
 * @param {Labeller} label
 */
function drawAnswer(brush, { answer, arrives_in }, [x, y], label) {
  if (!answer) return;
  const { em } = brush;
  brush.keycap([x, y], label(answer.command), answer.timing !== "wait");
  if (answer.command.startsWith("guard")) return;
  if (answer.timing === "hold")
    return brush.words({ color: INKS.gold }, [x, y + 1.8 * em], spaced(answer.name), 0.95);
  brush.shape({ color: INKS.gold, alpha: clamp(1.3 - arrives_in / 40), width: 2 }, (ring) =>
    ring.arc(x, y, (1.4 + Math.min(arrives_in, 50) / 16) * em, 0, 2 * Math.PI),
  );
  const isNow = answer.timing === "now";
  brush.words(
    { color: isNow ? INKS.gold : INKS.steel },
    [x, y + 1.8 * em],
    `${spaced(answer.name)}${isNow ? " NOW" : ""}`,
    0.95,
  );
}

/**
 * Four lines around the foe: the threatened one fills, and the guarded one has a bar outside it.
 * @param {Brush} brush
 * @param {Scene} scene
 * @param {View} view
 * @param {Labeller} label
 */
export function drawPrompts(brush, { actors }, view, label) {
  const { threat, punish, compass, spacing } = view;
  const [own, foe, { em, lens }] = [actors[view.viewer], actors[threat?.by ?? spacing?.other ?? -1], brush];
  if (!foe || own.presence !== "here") return;
  const { x, y, radius } = roseAround(brush, foe);
  const hasGuards = view.offers.some(({ commands }) => commands.includes("guard_high"));
  const threatened = hasGuards ? threat?.line?.toLowerCase() : undefined;
  /** @type {(angle: number, out: number) => Vec2} */
  const beyond = (angle, out) => [x + (radius + out) * Math.cos(angle), y + (radius + out) * Math.sin(angle)];
  let answerAt = beyond(-0.5, 3 * em);
  for (const [line, angle] of hasGuards ? Object.entries(LINES) : []) {
    /** @type {(out: number, share?: number) => (path: CanvasRenderingContext2D) => void} */
    const arc =
      (out, share = 1) =>
      (path) =>
        path.arc(x, y, radius + out, angle - LINE_SPREAD * share, angle + LINE_SPREAD * share);
    brush.shape({ color: INKS.steel, alpha: threat ? 0.2 : 0.09, width: 3 }, arc(0));
    if (own.guard === line) brush.shape({ color: INKS.own, width: 4 }, arc(0.7 * em));
    if (!threat || threatened !== line) continue;
    brush.shape({ color: INKS.danger, alpha: 0.35, width: 0.55 * em }, arc(0));
    brush.shape(
      { color: INKS.danger, alpha: threat.reaches ? 1 : 0.5, width: 0.55 * em },
      arc(0, threat.wound_up),
    );
    if (threat.answer?.timing === "hold") answerAt = beyond(line === "high" ? angle + 0.62 : angle, 2.1 * em);
  }
  if (threat) drawAnswer(brush, threat, answerAt, label);
  if (threat && threat.bearing !== "ahead")
    brush.words(
      { color: INKS.danger },
      [x, y],
      threat.bearing === "behind" ? "behind you" : `on your ${threat.bearing}`,
    );
  if (punish) {
    brush.keycap(answerAt, label("strike"), true);
    brush.words({ color: INKS.gold }, [answerAt[0], answerAt[1] + 1.8 * em], "PUNISH", 1.1);
  }
  const step = compass.points.find(({ escapes }) => escapes);
  if (!step?.way) return;
  const [stepX, stepY] = lens.place(plus(own.place, [...step.way, 0], 1.2));
  brush.keycap(
    [clamp(stepX, 2 * em, lens.width - 2 * em), Math.min(stepY, lens.height - 5 * em)],
    label(step.command),
    true,
  );
}

/**
 * What stands over a head: a seat's number, health, a wind-up, or a struggle.
 * @param {Brush} brush
 * @param {Scene} scene
 * @param {Actor} actor
 */
export function drawOverhead(brush, { players, foe, views, actors }, actor) {
  const top = levelled(actor.place, 1.17 * actor.height);
  const [[middle, y], { em }, seat] = [brush.lens.place(top), brush, players.indexOf(actor)];
  const threat = views.map((view) => view.threat).find((threat) => threat?.by === actor.id);
  // A raised blade is not to be covered.
  const x = threat?.line === "High" ? middle - 6 * em : middle;
  const name = (/** @type {string} */ color, /** @type {string} */ text) =>
    brush.words({ color }, [x, y - 0.95 * em], spaced(text), 0.9);
  if (actor.struggle !== null && seat >= 0) {
    brush.gauge(INKS.gold, [x, y], actor.struggle, 6);
    name(INKS.gold, actor.doing === "bound" ? "leverage" : "struggle");
  } else if (seat >= 0) {
    if (players.length > 1) name(actor.livery.glow, `P${seat + 1}`);
    else if (actors.some((other) => other.isFriend && other !== actor)) name(INKS.white, "You");
  } else if (actor.wound_up !== null && (threat || actor.doing === "casting")) {
    brush.gauge(threat ? INKS.heat : INKS.magic, [x, y], actor.wound_up);
    if (threat)
      name(
        threat.is_unguardable ? INKS.danger : INKS.heat,
        `${threat.is_unguardable ? "! " : ""}${threat.attack}`,
      );
  } else if (actor === foe) {
    if (actors.filter(({ presence }) => presence === "here").length > 2)
      brush.words({ color: INKS.steel }, [x, y], "▼", 0.9);
  } else if (actor.health < actor.max_health)
    brush.gauge(actor.livery.glow, [x, y], actor.health / actor.max_health, 2.6);
}

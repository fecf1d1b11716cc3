"""A Gymnasium environment over `indes serve`. Run it to play one random fight: duel_env.py [INDES [ARENA]]"""

import json
import math
import subprocess
import sys
from typing import Any

import gymnasium
import numpy as np
from gymnasium.utils.env_checker import check_env
from numpy.typing import NDArray

Json = dict[str, Any]
Observation = NDArray[np.float32]

DOINGS = [
    *("guarding", "winding_up", "striking", "recovering", "parrying", "dodging"),
    *("casting", "staggered", "bound", "grappling", "using"),
]
BARS = ["health", "energy", "poise"]
TICKS_A_STEP = 6
MOST_TICKS = 60 * 60
FURTHEST_M = 6.0
NEAREST_FOES = 3


def features(fighter: Json, viewer: Json, meters: list[str]) -> list[float]:
    """That it is there, its bars and meters, what it is doing, and where it and its weapon are."""
    cos, sin = math.cos(math.radians(viewer["facing"])), math.sin(math.radians(viewer["facing"]))
    centre = [fighter["x"], fighter["y"], 0.0]
    weapon = (fighter["ball"] or {}).get("centre") or (fighter["blade"] or {}).get("point") or centre
    shares = {meter["name"]: meter["value"] / (meter["max"] or 1) for meter in fighter["meters"]}
    found = [1.0, *(fighter[bar] / max(fighter[f"max_{bar}"], 1) for bar in BARS)]
    found += [shares.get(name, 0.0) for name in meters]
    found += [fighter["doing"] == doing for doing in DOINGS]
    for x, y, z in (centre, weapon):
        x, y = x - viewer["x"], y - viewer["y"]
        found += [metres / FURTHEST_M for metres in (x * cos + y * sin, y * cos - x * sin, z)]
    return found


def health_share(fighters: list[Json]) -> float:
    return float(sum(max(one["health"], 0) / one["max_health"] for one in fighters) / max(len(fighters), 1))


class DuelEnv(gymnasium.Env[Observation, np.int64]):
    """The agent is an arena's hero, with every action that its game has.

    It sees itself and its nearest foes. The reward is the lead in health gained over all of them.
    """

    def __init__(self, arena: str = "salle", program: str = "indes", render_mode: None = None) -> None:
        self.render_mode = render_mode
        pipe = subprocess.PIPE
        self.server = subprocess.Popen([program, "serve"], stdin=pipe, stdout=pipe, encoding="utf-8")
        try:
            opened = self.ask(op="open", arena=arena)
        except RuntimeError:
            self.close()
            raise
        self.hero: str = next(iter(opened["actions"]))
        self.actions: list[str] = opened["actions"][self.hero]
        fighters = opened["frame"]["fighters"]
        team = next(one["team"] for one in fighters if one["name"] == self.hero)
        self.foes = {one["name"] for one in fighters if one["team"] != team}
        self.meters = sorted({meter["name"] for one in fighters for meter in one["meters"]})
        self.start = self.ask(op="save")["state"]
        self.action_space = gymnasium.spaces.Discrete(len(self.actions))
        self.observation_space = gymnasium.spaces.Box(-1, 1, self.observe(opened)[0].shape)

    def ask(self, **request: object) -> Json:
        assert self.server.stdin
        assert self.server.stdout
        print(json.dumps(request), file=self.server.stdin, flush=True)
        answer: Json = json.loads(self.server.stdout.readline())
        if not answer["ok"]:
            raise RuntimeError(answer["error"])
        return answer

    def observe(self, answer: Json) -> tuple[Observation, Json]:
        fighters = answer["frame"]["fighters"]
        hero = next(one for one in fighters if one["name"] == self.hero)
        foes = [one for one in fighters if one["name"] in self.foes]
        here = [foe for foe in foes if foe["presence"] == "here"]
        here.sort(key=lambda foe: math.hypot(foe["x"] - hero["x"], foe["y"] - hero["y"]))
        rows = [features(one, hero, self.meters) for one in [hero, *here[:NEAREST_FOES]]]
        seen = np.zeros((1 + NEAREST_FOES, len(rows[0])), np.float32)
        seen[: len(rows)] = rows
        self.lead = health_share([hero]) - health_share(foes)
        # One who is off the field can do nothing, but a mask must allow something.
        self.can: list[str] = answer["can"][self.hero] or self.actions[:1]
        return seen.flatten().clip(-1, 1), {"action_mask": self.action_masks().astype(np.int8)}

    def action_masks(self) -> NDArray[np.bool_]:
        """The actions that would begin now, under the name that sb3-contrib calls."""
        return np.array([action in self.can for action in self.actions])

    def reset(self, *, seed: int | None = None, options: Json | None = None) -> tuple[Observation, Json]:
        super().reset(seed=seed, options=options)
        fight_seed = int(self.np_random.integers(2**32))
        return self.observe(self.ask(op="restore", state=self.start, seed=fight_seed))

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, Json]:
        order = f'"{self.hero}" {self.actions[action]}'
        answer = self.ask(op="step", orders=[order], ticks=TICKS_A_STEP)
        lead_before, frame = self.lead, answer["frame"]
        seen, info = self.observe(answer)
        return seen, self.lead - lead_before, frame["decided"], frame["tick"] >= MOST_TICKS, info

    def close(self) -> None:
        # Closing its input may not end it: a process forked since then holds that pipe too.
        if self.server.poll() is None:
            self.server.terminate()
            self.server.wait()
        for pipe in filter(None, [self.server.stdin, self.server.stdout]):
            pipe.close()


gymnasium.register("indes/Duel-v0", entry_point=f"{__name__}:DuelEnv")


def play_at_random(program: str = "indes", arena: str = "salle") -> float:
    """Runs Gymnasium's check, and gives the reward of one fight."""
    with gymnasium.make("indes/Duel-v0", program=program, arena=arena) as env:
        check_env(env.unwrapped)
        env.action_space.seed(1)
        (_, info), total, is_over = env.reset(seed=1), 0.0, False
        while not is_over:
            _, reward, decided, timed_out, info = env.step(env.action_space.sample(info["action_mask"]))
            total, is_over = total + float(reward), decided or timed_out
    return total


if __name__ == "__main__":
    print(f"check_env passed; a random fight's reward is {play_at_random(*sys.argv[1:3]):.2f}")

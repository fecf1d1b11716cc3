"""A Gymnasium environment over `indes serve`. Run it to check it, and to play one random fight."""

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

ACTIONS = [
    *(f"move {way}" for way in ("stop", "forward", "back", "left", "right")),
    *(f"guard {line}" for line in ("off", "high", "low", "left", "right")),
    *("strike", "parry", "dodge"),
]
DOINGS = ["guarding", "winding_up", "striking", "recovering", "parrying", "dodging", "staggered"]
BARS = ["health", "energy", "poise"]
TICKS_A_STEP = 6
MOST_TICKS = 60 * 60
FURTHEST_M = 6.0


def features(fighter: Json, viewer: Json) -> list[float]:
    """Its bars, what it is doing, and where it and its point are as the viewer faces."""
    cos, sin = math.cos(math.radians(viewer["facing"])), math.sin(math.radians(viewer["facing"]))
    centre = [fighter["x"], fighter["y"], 0.0]
    found = [fighter[bar] / max(fighter[f"max_{bar}"], 1) for bar in BARS]
    found += [fighter["doing"] == doing for doing in DOINGS]
    for x, y, z in (centre, fighter["blade"]["point"] if fighter["blade"] else centre):
        x, y = x - viewer["x"], y - viewer["y"]
        found += [metres / FURTHEST_M for metres in (x * cos + y * sin, y * cos - x * sin, z)]
    return found


class DuelEnv(gymnasium.Env[Observation, np.int64]):
    """The agent is `hero`, against `foe` and its brain. The reward is the lead in health gained."""

    def __init__(self, arena: str = "salle", program: str = "indes") -> None:
        self.action_space = gymnasium.spaces.Discrete(len(ACTIONS))
        self.observation_space = gymnasium.spaces.Box(-1, 1, (2 * (len(BARS) + len(DOINGS) + 6),))
        pipe = subprocess.PIPE
        self.server = subprocess.Popen([program, "serve"], stdin=pipe, stdout=pipe, encoding="utf-8")
        self.ask(op="open", arena=arena, control=["hero"])
        self.start = self.ask(op="save")["state"]
        self.lead = 0.0

    def ask(self, **request: object) -> Json:
        assert self.server.stdin
        assert self.server.stdout
        print(json.dumps(request), file=self.server.stdin, flush=True)
        answer: Json = json.loads(self.server.stdout.readline())
        if not answer["ok"]:
            raise RuntimeError(answer["error"])
        return answer

    def observe(self, answer: Json) -> tuple[Observation, Json]:
        fighters = {fighter["name"]: fighter for fighter in answer["frame"]["fighters"]}
        hero, foe = fighters["hero"], fighters["foe"]
        self.lead = hero["health"] / hero["max_health"] - foe["health"] / foe["max_health"]
        seen = np.array(features(hero, hero) + features(foe, hero), np.float32).clip(-1, 1)
        mask = np.array([action in answer["can"]["hero"] for action in ACTIONS], np.int8)
        return seen, {"action_mask": mask}

    def reset(self, *, seed: int | None = None, options: Json | None = None) -> tuple[Observation, Json]:
        super().reset(seed=seed, options=options)
        fight_seed = int(self.np_random.integers(2**32))
        return self.observe(self.ask(op="restore", state=self.start, seed=fight_seed))

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, Json]:
        answer = self.ask(op="step", orders=[f"hero {ACTIONS[action]}"], ticks=TICKS_A_STEP)
        lead_before, frame = self.lead, answer["frame"]
        seen, info = self.observe(answer)
        return seen, self.lead - lead_before, frame["decided"], frame["tick"] >= MOST_TICKS, info

    def close(self) -> None:
        if self.server.poll() is None:
            self.server.communicate()


gymnasium.register("indes/Duel-v0", entry_point=f"{__name__}:DuelEnv")

if __name__ == "__main__":
    with gymnasium.make("indes/Duel-v0", program=sys.argv[1] if sys.argv[1:] else "indes") as env:
        check_env(env.unwrapped)
        env.action_space.seed(1)
        (_, info), total, is_over = env.reset(seed=1), 0.0, False
        while not is_over:
            _, reward, decided, timed_out, info = env.step(env.action_space.sample(info["action_mask"]))
            total, is_over = total + float(reward), decided or timed_out
        print(f"check_env passed; a random fight's reward is {total:.2f}")

"""INDES=PATH python -m unittest discover examples/gym"""

import os
import unittest
from pathlib import Path

import gymnasium
import numpy as np
from duel_env import DuelEnv, play_at_random

PROGRAM = os.environ.get("INDES", "indes")
GAMES = Path(__file__).parent.parent / "games"
BOSS = str(GAMES / "deflect/arenas/boss.ron")


class DuelEnvTest(unittest.TestCase):
    def test_any_arena_passes_the_check_and_is_played_to_its_end(self) -> None:
        for arena in ["salle", "warden", "spellyard", "skirmish", BOSS, str(GAMES / "brawl/arenas/ring.ron")]:
            with self.subTest(arena):
                self.assertLessEqual(abs(play_at_random(PROGRAM, arena)), 2)

    def test_a_games_own_moves_are_actions_and_are_masked_while_it_is_busy(self) -> None:
        with DuelEnv(BOSS, PROGRAM, render_mode=None) as env:
            assert isinstance(env, DuelEnv)
            self.assertLessEqual({"heavy", "move forward-left", "use throw"}, set(env.actions))
            env.reset(seed=0)
            throw = env.actions.index("use throw")
            self.assertTrue(env.action_masks()[throw])
            env.step(np.int64(throw))
            self.assertFalse(env.action_masks()[throw])

    def test_it_closes_while_a_later_vector_environment_is_open(self) -> None:
        first = DuelEnv(program=PROGRAM)
        later = gymnasium.vector.AsyncVectorEnv([lambda: DuelEnv(program=PROGRAM)], context="fork")
        first.close()
        self.assertIsNotNone(first.server.poll())
        later.close()

    def test_an_unknown_arena_is_an_error_that_names_it(self) -> None:
        with self.assertRaisesRegex(RuntimeError, "sale"):
            DuelEnv("sale", PROGRAM)

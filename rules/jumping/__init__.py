"""How far a creature jumps, the ways in which it may, and the one judge of a jump, with a map or without."""

from rules.jumping.judge import (
    JUMP_DC,
    JumpVerdict,
    collision_check,
    judge_jump,
    landing_check,
    low_obstacle_check,
)
from rules.jumping.limits import RUN_UP_FEET, JumpLimits, jump_limits, needs_run_up
from rules.jumping.ways import ACTION_JUMP_COST, JumpWay, jump_expense, jump_ways

__all__ = [
    "ACTION_JUMP_COST",
    "JUMP_DC",
    "RUN_UP_FEET",
    "JumpLimits",
    "JumpVerdict",
    "JumpWay",
    "collision_check",
    "judge_jump",
    "jump_expense",
    "jump_limits",
    "jump_ways",
    "landing_check",
    "low_obstacle_check",
    "needs_run_up",
]

"""The sheets that there are, in the order in which they are listed."""

from sangar.referee.sheets import afv_tables, crew_tables, ground_tables, gun_tables, infantry_fire
from sangar.referee.sheets.close_combat import CLOSE_COMBAT
from sangar.referee.sheets.hindrance_table import HINDRANCES
from sangar.referee.sheets.hit_and_kill import HIT_AND_KILL
from sangar.referee.sheets.pillbox_table import PILLBOX_FIRE
from sangar.referee.sheets.tank_hunting import TANK_HUNTING

CALCULATORS = (infantry_fire.FIRE, infantry_fire.SPLIT, HIT_AND_KILL, CLOSE_COMBAT, TANK_HUNTING)
TABLES = (
    gun_tables.DUEL,
    crew_tables.DIRECTION,
    crew_tables.UNDER_FIRE,
    crew_tables.SMOKE,
    crew_tables.ON_THE_MOVE,
    afv_tables.ENTRY,
    afv_tables.OVERRUN,
    ground_tables.WEAPONS,
    PILLBOX_FIRE,
    gun_tables.CRITICAL_HITS,
    ground_tables.PASSING,
    HINDRANCES,
)
SHEETS = {sheet.id: sheet for sheet in (*CALCULATORS, *TABLES)}

"""The rules that every scenario uses."""

from sangar.tactical import control, map_overrides, overrides
from sangar.tactical.action import Done
from sangar.tactical.infantry import (
    advance,
    combat,
    concealment,
    exits,
    fire,
    move,
    movement,
    rally,
    rout,
    setup,
    weapons,
)
from sangar.tactical.infantry.crest_moves import Crest
from sangar.tactical.infantry.wall_advantage import WallAdvantage
from sangar.tactical.rulebook import Rulebook

BASE_RULES = Rulebook(
    actions=(
        setup.Place,
        rally.Rally,
        rally.KeepDM,
        move.Move,
        Crest,
        WallAdvantage,
        exits.Exit,
        fire.Fire,
        rout.Rout,
        rout.BreakVoluntarily,
        advance.Advance,
        combat.CloseAttack,
        combat.Withdraw,
        weapons.Repair,
        weapons.Recover,
        weapons.Transfer,
        weapons.Drop,
        concealment.DropConcealment,
        Done,
        control.Concede,
        overrides.MoveCounter,
        overrides.RemoveCounter,
        overrides.AddCounter,
        overrides.AlterCounter,
        overrides.ImposeCheck,
        overrides.SetControl,
        overrides.SkipStep,
        map_overrides.CorrectTerrain,
        map_overrides.AddMarker,
        map_overrides.RemoveMarker,
    ),
    steps=(
        setup.SettingUp,
        rally.Rallying,
        fire.PrepFire,
        movement.Movement,
        movement.Moving,
        movement.FireWindow,
        fire.FinalFire,
        fire.AdvancingFire,
        rout.Routs,
        rout.Routing,
        advance.Advances,
        combat.CloseCombats,
        combat.Combat,
        combat.Withdrawals,
        combat.Declarations,
    ),
)

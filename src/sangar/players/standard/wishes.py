"""The wishes of `standard`. Those with the same place among greedy's are tried in the order of this page."""

from sangar.players.greedy import advance, cavalry, fire, movement, setup
from sangar.players.standard.attack import assault, bounds, fire_base, jump_off, riders
from sangar.players.standard.attack.offensive import on_the_offensive
from sangar.players.standard.wish import Wish
from sangar.tactical.infantry.advance import Advances
from sangar.tactical.infantry.fire import AdvancingFire, PrepFire
from sangar.tactical.infantry.movement import Movement, Moving
from sangar.tactical.infantry.setup import SettingUp

_ATTACK: tuple[Wish, ...] = (
    Wish((SettingUp,), jump_off.placements, on_the_offensive, before=setup.placements),
    Wish((PrepFire,), fire_base.prep_fire, on_the_offensive, replaces=fire.prep_fire),
    Wish((Movement,), riders.first_steps, on_the_offensive, before=cavalry.first_steps),
    Wish((Moving,), riders.next_steps, on_the_offensive, before=cavalry.next_steps),
    Wish((Movement,), bounds.first_steps, on_the_offensive, replaces=movement.first_steps),
    Wish((Moving,), bounds.next_steps, on_the_offensive, replaces=movement.next_steps),
    Wish((AdvancingFire,), fire_base.advancing_fire, on_the_offensive, replaces=fire.parting_shots),
    Wish((Advances,), assault.advances, on_the_offensive, replaces=advance.advances),
)

_DEFENCE: tuple[Wish, ...] = ()

_ARMOR: tuple[Wish, ...] = ()

WISHES = (*_ATTACK, *_DEFENCE, *_ARMOR)

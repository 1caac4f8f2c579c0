"""The set-up sequence of 19.1, from a request to a mission."""

import secrets
from math import ceil
from typing import NamedTuple

from sangar.boards.library import has_vasl_boards
from sangar.core.errors import InputError
from sangar.core.hexes import Hex
from sangar.solitaire.all_tables import TABLE_FILES, own_tables
from sangar.solitaire.cards import CARDS, RANDOM, Card
from sangar.solitaire.generation import features
from sangar.solitaire.generation.boards import choose_boards, choose_settlement
from sangar.solitaire.generation.climate import NIGHT, roll_climate, roll_landscape
from sangar.solitaire.generation.desert_suspects import place_desert_suspects, roll_number
from sangar.solitaire.generation.forces import choose_enemy, muster, usual_date
from sangar.solitaire.generation.objectives import choose_vpos
from sangar.solitaire.generation.other_suspects import place_ambush, place_on_bank, place_other_suspects
from sangar.solitaire.generation.request import Request
from sangar.solitaire.generation.rolls import Rolls
from sangar.solitaire.generation.setup_tables import SETUP, Landscape, SetupTables
from sangar.solitaire.generation.site import Plot, Site
from sangar.solitaire.generation.writing import Draft, mission_text
from sangar.solitaire.organisations import ORGANISATIONS
from sangar.solitaire.settings import Attitude

_USUAL_ELR = 3


class Generated(NamedTuple):
    mission: str
    """The id of its card."""
    title: str
    enemy: str
    text: str
    """A scenario file."""


def easy_seed() -> str:
    """One that can be read out to a friend."""
    return str(100_000 + secrets.randbelow(900_000))


def generate(request: Request) -> Generated:
    """The same request gives the same mission, as long as the tables and the installed VASL files are the same."""
    own = own_tables()
    rolls, tables, armies = Rolls(request.seed, own), SETUP.installed(), ORGANISATIONS.installed()
    army = armies.army(request.nationality)
    if request.vasl and not has_vasl_boards():
        raise InputError("no VASL board is installed: add yours on the home page, or set SANGAR_BOARDS")

    rolls.begin("Mission")
    id, card = choose_card(rolls, request)
    rolls.roll_for(id)
    landscape = roll_landscape(rolls, tables, request.terrain)
    desert = landscape.desert_boards
    date = request.date or usual_date(tables, request, desert)
    enemy = choose_enemy(rolls, tables, request, army, date, desert)

    rolls.begin("Climate and time of day")
    at_night = request.model_copy(update={"time": NIGHT}) if card.night else request
    climate = roll_climate(rolls, tables, at_night, landscape, date[1])

    rolls.begin("Boards")
    site = Site(choose_boards(rolls, tables, request, card, desert), date[1])
    _build_map(rolls, tables, site, card, landscape)
    area = _friendly_area(site, card)
    _place_enemy(rolls, tables, site, card, request.size == "short")

    rolls.begin("Forces")
    force = muster(request, army, card, enemy, date, desert)
    if pool := ceil(card.pool * force.size):
        what = f"Advance S? in the pool, {card.pool:g} for each of {force.size} US#"
        rolls.note(what, "", str(pool), f"19.611e, {rolls.source(CARDS, 'missions', id)}")

    theirs = armies.armies.get(enemy)
    elrs = (army.elr if request.elr is None else request.elr, theirs.elr if theirs else _USUAL_ELR)
    if theirs and card.enemy_bonus is not None:
        card = card.model_copy(update={"enemy_bonus": card.enemy_bonus + theirs.handicap.get(card.attitude, 0)})
    carried = {file.name: own[file.name] for file in TABLE_FILES if file.in_play and file.name in own}
    draft = Draft(request, id, card, date, enemy, elrs, landscape, climate, site, area, force, pool, carried, rolls)
    return Generated(id, card.title, enemy, mission_text(draft))


def choose_card(rolls: Rolls, request: Request) -> tuple[str, Card]:
    """A random one suits whatever else has been asked for."""
    cards = CARDS.installed()
    if request.mission.lower() != RANDOM:
        id, dice = cards.find(request.mission), ""
    else:
        suitable = [
            id
            for id, card in cards.missions.items()
            if (not card.night or request.time in (None, NIGHT))
            and (not request.boards or len(request.boards) == len(card.boards))
        ]
        id, dice = rolls.draw(suitable or list(cards.missions)), "drawn"
    rolls.note("Mission", dice, f"{id}. {cards.missions[id].title}", rolls.source(CARDS, "missions", id))
    return id, cards.missions[id]


def _build_map(rolls: Rolls, tables: SetupTables, site: Site, card: Card, landscape: Landscape) -> None:
    """Steps 5b to 5e."""
    rivers = [plot for plot in site.plots if plot.pick.card.kind == "river"]
    for plot in rivers:
        features.open_crossings(rolls, site, plot)
    rolls.begin("Overlays")
    features.lay_overlays(rolls, tables, site, card)

    rolls.begin("City or village")
    choose_settlement(rolls, card, [plot.pick for plot in site.plots])
    settled = [plot for plot in site.plots if plot.pick.desert and plot.pick.settlement]
    road = card.road and all(plot.pick.desert for plot in site.first_plots)
    if settled or road:
        site.survey()
    for plot in settled:
        features.build_settlement(rolls, tables, site, plot, road)
    if road:
        rolls.begin("Road")
        features.lay_road(rolls, site)

    site.transformations += tables.transformations.get(landscape, ())
    if landscape is Landscape.DESERT:  # 19.21
        patch = tables.transformations.get(Landscape.CACTUS_PATCH, ())
        site.transformations += (f"{phrase} on board {plot.name}" for plot in rivers for phrase in patch)
    site.survey()


def _ground_to_hold(site: Site, plot: Plot, card: Card) -> list[Hex]:
    """The part of a board on which the defender may be: on a river board, his own bank."""
    if plot.pick.card.kind != "river" or plot.pick.card.objective == "bridge":
        return site.hexes(plot)
    near, far = features.banks(site, plot)
    return near if card.attitude is Attitude.ADVANCE else far


def _friendly_area(site: Site, card: Card) -> list[dict[str, object]]:
    """Against an advance it sets up at least ten hexes from the EBE, and so on any board but the last."""
    parts: list[dict[str, object]] = []
    for plot in site.plots[:-1] if card.attitude is Attitude.ADVANCE else ():
        hexes = _ground_to_hold(site, plot, card)
        whole = hexes == site.hexes(plot)
        parts.append({"board": plot.name} if whole else {"hexes": " ".join(map(site.name, sorted(hexes)))})
    return parts


def _place_enemy(rolls: Rolls, tables: SetupTables, site: Site, card: Card, short: bool) -> None:
    """Steps 7 and 8."""
    rolls.begin("Objectives")
    for plot in site.plots:
        choose_vpos(rolls, site, plot, set(_ground_to_hold(site, plot, card)))
    rolls.begin("Suspect counters")
    for plot in site.plots:
        if card.ambush:
            place_ambush(rolls, site, plot, short)
        elif (drm := plot.pick.card.hold) is not None:
            number = roll_number(rolls, plot.pick.title, drm, short)
            if plot.pick.desert:
                place_desert_suspects(rolls, site, plot, number, tables.sangars)
            else:
                place_other_suspects(rolls, site, plot, number, set(_ground_to_hold(site, plot, card)))
        if plot.pick.card.bank:
            place_on_bank(rolls, site, plot, features.banks(site, plot)[1], short)

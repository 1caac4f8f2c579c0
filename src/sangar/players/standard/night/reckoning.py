"""What a plan is worth, in squads: it is played through, in averages, to the end of the enemy's next turn."""

from collections.abc import Iterable, Sequence
from math import prod, sqrt

from sangar.players.standard.night.aftermath import Aftermath
from sangar.players.standard.night.field import Fire, NightField
from sangar.players.standard.night.melee import FULL, Band, Meeting, assault, fight
from sangar.players.standard.night.teams import Plan, Team
from sangar.tactical.state import Phase

Stacks = dict[int, tuple[Team, ...]]

_BREAK = 0.75
"""What a break costs, beside a death. DM lasts at night (E1.54)."""
_PINNED, _UNVEILED = 0.3, 1.8
"""The chance of each, for each unit of harm."""
_FINAL_FIRE = 0.6
"""Beside a full shot: the second that a foe has at his neighbours (A8.4)."""
_MARKER = 1.3
"""What the enemy takes a "?" to be worth."""
_DISCIPLINE = 0.25
"""The chance that a concealed foe keeps his "?" with a target beside him."""
_WORTH_A_VEIL = 0.15
"""The harm for which a later shot will be taken, at the cost of the "?"."""
_SQUAD = 1.2
"""What one of his is worth, with its share of his leaders."""
_ROUNDS = 3
_REACH, _STORMS = 3, 0.5
"""The range from which a foe may storm a post in his next turn, and the chance that he gets there."""
_MEN = (0.1, 0.45, 0.7, 0.9, 1)
"""By the Player Turns left, what men count for beside the objectives."""


def stacks_of(places: Iterable[tuple[Team, int]]) -> Stacks:
    stacks: Stacks = {}
    for team, place in places:
        stacks[place] = (*stacks.get(place, ()), team)
    return stacks


class Reckoning:
    def __init__(self, field: NightField, plan: Plan) -> None:
        self.field, self.plan, self.style = field, plan, field.style
        self.left = [1.0] * len(field.foes)
        """The share of each foe that still fights."""
        self.masked = [float(foe.veiled) for foe in field.foes]
        """The chance that each foe has a "?"."""
        self.fit = {team: max(0, 1 - team.frailty * course.risk) for team, course in plan.items()}
        """The share of each team that still fights."""
        self.veil = {team: float(team.veiled and not course.shown) for team, course in plan.items()}
        """The chance that each team has a "?"."""
        self.posts = stacks_of((team, course.post) for team, course in plan.items())
        self.cleared: dict[int, float] = {}
        """For each Location that is stormed, the chance that it is won."""
        self.men = -_BREAK * sum(team.worth * (1 - fit) for team, fit in self.fit.items())
        """The enemy's losses less the side's own."""

    def value(self) -> float:
        field, plan = self.field, self.plan
        stops = stacks_of((team, course.stop) for team, course in plan.items())
        if field.phase is Phase.PREP_FIRE:
            self._fire(stacks_of((team, course.stop) for team, course in plan.items() if course.fires), half=False)
        if field.exposed:
            self._suffer(stops, field.defensive_fire, 1, _FINAL_FIRE)
        if field.exposed or field.phase is Phase.ADVANCING_FIRE:
            self._fire(stacks_of((team, course.stop) for team, course in plan.items() if self._parts(team)), half=True)
        for post, teams in self.posts.items():
            if post in field.foe_at and any(team.real for team in teams):
                self._storm(post, teams)
        winning = self._chance_to_win() if field.appraisal.attacking else None
        veils = self.style.stealth * sum(team.worth * veil for team, veil in self.veil.items())
        if field.his_turns:
            self._his_turn()
        if winning is None:  # a garrison must first live through his Prep Fire
            winning = self._chance_to_win()
        men = _MEN[min(field.turns + field.his_turns, len(_MEN) - 1)]
        return men * (self.men + veils) + self.style.night_stakes * winning

    def _chance_to_win(self) -> float:
        return Aftermath(self.field, self.plan, self.fit, self.veil, self.left, self.cleared).chance_to_win()

    def _parts(self, team: Team) -> bool:
        """Whether it uses Advancing Fire. Until that phase, a "?" is expected to be kept instead."""
        if self.field.phase is Phase.ADVANCING_FIRE:
            return self.plan[team].fires
        return not (self.veil[team] > 0 or self.plan[team].fires or team.units[0].has_fired)

    def _fire(self, stacks: Stacks, half: bool, later: float = 0) -> None:
        """Each stack at its best target. A shot that is `later` counts for that share."""
        foes, left, masked = self.field.foes, self.left, self.masked
        for place, teams in stacks.items():
            harm = 0.0
            if place not in self.cleared and (shots := self.field.shots(place, teams, half, bool(later))):
                harms = ((at, bare + masked[at] * (veiled - bare)) for at, bare, veiled in shots)
                _, index, harm = max((each * foes[at].prize * foes[at].real * left[at], at, each) for at, each in harms)
                harm *= sum(self.fit[team] for team in teams) / len(teams) * (later or 1)
                self.men += _BREAK * harm * foes[index].prize * foes[index].real * left[index]
                left[index] *= 1 - harm
                masked[index] *= max(0, 1 - _UNVEILED * harm)
            if harm > _WORTH_A_VEIL or not later:
                self.veil |= dict.fromkeys(teams, 0)

    def _suffer(self, stacks: Stacks, fire: Fire, weight: float, again: float = 0) -> None:
        """Each foe is the likelier to fire at a stack, the better it looks. He fires `again` at a neighbour."""
        foes, shots = self.field.foes, []
        lures, close = [0.0] * len(foes), [0.0] * len(foes)
        for place, teams in stacks.items():
            veil, looks, marker = 1.0, 0.0, 0.0
            for team in teams:
                if own := self.veil[team]:
                    veil, marker = min(veil, own), _MARKER
                else:
                    veil, looks = 0, looks + team.worth
            for index, known, veiled, beside in fire(place):
                harm = known + veil * (veiled - known)
                lure = (harm * (looks + marker)) ** 2 + 1e-9
                shots.append((place, index, harm, lure, beside))
                lures[index] += lure
                close[index] += lure * beside
        spared = dict.fromkeys(stacks, 1.0)
        for place, index, harm, lure, beside in shots:
            share = lure / lures[index] + (again * lure / close[index] if beside else 0)
            spared[place] *= 1 - min(0.9, weight * foes[index].real * self.left[index] * harm * share)
        self.masked = [masked * (_DISCIPLINE if near else 1) for masked, near in zip(self.masked, close, strict=True)]
        for place, chance in spared.items():
            for team in stacks[place] if chance < 1 else ():
                harm = min(0.95, team.frailty * (1 - chance) * self.style.night_fear)
                self.men -= _BREAK * team.worth * self.fit[team] * harm
                self.fit[team] *= 1 - harm
                self.veil[team] *= max(0.01, 1 - _UNVEILED * (1 - chance))

    def _storm(self, post: int, teams: Sequence[Team]) -> None:
        """The chances are rounded, so that most fights have been worked out before."""
        field, index = self.field, self.field.foe_at[post]
        foe, men = field.foes[index], [team for team in teams if team.squads]
        arriving = sum(self.fit[team] * (1 - _PINNED * (1 - self.fit[team])) for team in men) / max(1, len(men))
        meeting = Meeting(
            len(men),
            round(20 * arriving) / 20,
            round(self.left[index], 1),
            round(1 - prod(1 - self.veil[team] for team in men), 1),
            round(self.masked[index], 1),
        )
        rounds, garrison = min(_ROUNDS, 1 + field.turns + field.his_turns), foe.band._replace(relief=self._relief(post))
        result = assault(_band(teams), garrison, meeting, rounds, not field.land.lit[post])
        count, own = sum(team.squads for team in men), sum(team.worth for team in teams)
        lost = result.losses / count if men else 1
        self.men += foe.real * (result.kills * 2 / foe.band.halves * foe.prize - lost * own)
        self.cleared[post] = 1 - foe.real + foe.real * result.won
        self.left[index] *= result.lost if men else 1
        for team in teams:
            self.fit[team] *= 1 - foe.real * lost
            self.veil[team] *= 1 - foe.real / 2

    def _relief(self, post: int) -> int:
        """The half-squads that are expected to join a Melee there."""
        foes, ranges = self.field.foes, self.field.ranges
        free = [at for at, foe in enumerate(foes) if ranges[at][post] <= _REACH and foe.number not in self.posts]
        return round(2 * _STORMS * sum(foes[at].real * foes[at].squads * self.left[at] for at in free))

    def _his_turn(self) -> None:
        field, style = self.field, self.style
        self._suffer(self.posts, field.prep_fire, style.night_dread)
        armed = {post: teams for post, teams in self.posts.items() if any(team.squads for team in teams)}
        self._fire(armed, half=False, later=style.night_watch)
        for post, teams in self.posts.items() if field.awake else ():
            if post not in field.foe_at and any(team.real for team in teams):
                self.men -= self._stormed(post, teams)
        if field.turns:
            self._fire(armed, half=False, later=style.second_volley)
            self._suffer(self.posts, field.prep_fire, style.second_volley * style.night_dread / 2)

    def _stormed(self, post: int, teams: Sequence[Team]) -> float:
        """What the enemy would gain by a Close Combat there, if anything, shared among the posts that he might pick."""
        field = self.field
        near = [index for index, foe in enumerate(field.foes) if foe.squads and field.ranges[index][post] <= _REACH]
        comers = ((field.foes[at], self.left[at] / sqrt(max(1, field.ranges[at][post]))) for at in near)
        halves = min(FULL, round(2 * sum(foe.squads * foe.real * share for foe, share in comers)))
        if not halves:
            return 0
        own, foe = sum(team.worth * self.fit[team] for team in teams), field.foes[near[0]]
        if not (count := sum(team.squads for team in teams)):
            return _STORMS * own / sqrt(len(self.posts))
        veiled = any(self.veil[team] > 0.5 for team in teams)
        result = fight(Band(halves, foe.band.strength), _band(teams), 2, foe.veiled, veiled, True)
        return _STORMS * max(0, result.kills / count * own - result.losses * _SQUAD) / sqrt(len(self.posts))


def _band(teams: Sequence[Team]) -> Band:
    halves = round(2 * sum(team.squads for team in teams))
    strength = sum(team.strength for team in teams) / max(1, halves)
    leadership = min(0, *(team.leadership for team in teams))
    return Band(halves, round(2 * strength) / 2, sum(team.leaders for team in teams), leadership)

"""Why a party goes where it does. The networks give only values, so this says what stands out in the place."""

from sangar.core.hexes import Location
from sangar.players.standard.instinct.judgement import Judgement

_FAIR_SHOT, _FAIR_WATCH = 0.12, 0.1


def for_moving(judgement: Judgement, start: Location | None, stop: int) -> str:
    land = judgement.appraisal.land
    post = max(land.around[stop].tolist(), key=lambda number: judgement.posts[number])
    hides = judgement.outlook(stop)["unseen"] and not judgement.outlook(post)["unseen"]
    if hides and land.locations[post] == start:
        return "Skulk: step out of the enemy's Defensive Fire, and advance back."
    return for_standing(judgement, post)


def for_standing(judgement: Judgement, post: int) -> str:
    appraisal, reading, outlook = judgement.appraisal, judgement.reading, judgement.outlook(post)
    name, aim = appraisal.seat.map.name(appraisal.land.locations[post]), int(reading.far[:, post].argmin())
    objective, men = reading.objectives[aim].name, any(unit.multi_man for unit in judgement.units)
    if not judgement.units[0].real:
        return f'A "?" in {name} will keep the enemy guessing.'
    if outlook["storming"]:
        hopeful = outlook["toll_with_help"] > outlook["toll_taken"]
        return (
            f"Close Combat in {name} is {'at good odds' if hopeful else 'worth the risk, with the time that is left'}."
        )
    if not men and outlook["broken_here"]:
        return f"The broken men in {name} need a leader."
    if outlook["in_objective"]:
        return f"Somebody must {'guard' if reading.holds(aim) else 'take'} {objective}."
    if not men:
        return f"The men in {name} need a leader." if outlook["company"] else f"In {name} he is at hand to rally men."
    if outlook["beside_broken"]:
        return f"In {name} they will keep the broken enemy on the run."
    if outlook["best_shot"] > _FAIR_SHOT:
        return f"There is a good shot from {name}."
    if appraisal.attacking:
        return f"{name} is {'out of sight, and ' if outlook['unseen'] else ''}a good place from which to go on."
    if outlook["shots_soon"] + outlook["shots_later"] > _FAIR_WATCH:
        return f"{name} covers the ways that the enemy is likeliest to come."
    return f"In {name} they are {'out of sight, and ' if outlook['unseen'] else ''}at hand for {objective}."

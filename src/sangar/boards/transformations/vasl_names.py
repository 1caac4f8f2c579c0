"""The names that VASL gives to transformations, in our own plain words."""

import re

_LIGHT_JUNGLE = "woods are light jungle"
_NAMES = {
    "nograin": ("no grain",),
    "plowedfields": ("grain is plowed fields",),
    "orchardoutofseason": ("orchards are out of season",),
    "nocliffs": ("no cliffs",),
    "nowalls": ("no walls",),
    "nohedges": ("no hedges",),
    "wallsonly": ("hedges are walls",),
    "walltocactus": ("walls are cactus hedges",),
    "hedgetocactus": ("hedges are cactus hedges",),
    "rivertovalley": ("no water",),
    "pondtovalley": ("no water",),
    "lightwoods": ("woods are light woods",),
    "drystreams": ("streams are dry",),
    "floodedstreams": ("streams are flooded",),
    "nostairwells": ("no stairwells",),
    "rowhousebarstobuildings": ("no rowhouse bars",),
    "nobridge": ("no bridges",),
    "bridgetoford": ("bridges are fords",),
    "roadstopaths": ("roads are paths",),
    "nowoodsroads": ("woods roads are paths",),
    "noroads": ("no roads",),
    "allpaved": ("roads are paved",),
    "alldirt": ("roads are dirt",),
    "allstone": ("buildings are stone",),
    "allwood": ("buildings are wooden",),
    "palmtrees": ("orchards are palms", _LIGHT_JUNGLE),
    "bamboo": ("brush is bamboo", _LIGHT_JUNGLE),
    "densejungle": ("woods are dense jungle", "light jungle is dense jungle"),
    "swamptoswamppattern": ("marsh next to jungle is swamp", _LIGHT_JUNGLE),
    "steppeterrain": ("steppe terrain",),
    "brokenterrain": ("broken terrain",),
    "nohillnums": (),
    "nowhitehexids": (),
}
_TERM = r"(woods|brush|grain|marsh|swamp|crags|orchard|shellholes|walls|hedges|bocage|gullies|streams|hammada|scrub"
_TERM += r"|openground|og|level_?\d)"


def in_plain_words(text: str) -> tuple[str, ...]:
    """The phrases that a name in lower case stands for. Anything else comes back as it is.

    >>> in_plain_words("level_1tomarsh")
    ('level -1 is marsh',)
    """
    if match := re.fullmatch(f"{_TERM}to{_TERM}", text):
        old, new = (re.sub("^(og|openground)$", "open ground", term) for term in match.groups())
        return (f"{old} is {new}".replace("level", "level ").replace("_", "-"),)
    return _NAMES.get(text, (text,))

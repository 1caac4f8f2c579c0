"""In an online game, going back and going outside the rules need the opponent's consent."""

from sangar.core.codec import dump_tagged
from sangar.core.explain import Refusal
from sangar.core.journal import readable
from sangar.core.match import AnyMatch, Petition
from sangar.core.procedure import Command


def can_undo(match: AnyMatch, side: str) -> bool:
    """By himself, or by asking."""
    if not match.online:
        return match.record.can_undo(side)
    return match.game.deciding is not None and not match.seating.petition and _last_decision(match, side) is not None


def undo(match: AnyMatch, side: str) -> None:
    """What the opponent was told nothing of, such as a step of the set-up, needs no consent.

    A move does, even if nothing came of it: that nothing did shows where there are no mines and no hidden units.
    """
    if not match.online:
        return match.undo(side)
    if (number := _last_decision(match, side)) is None:
        raise Refusal("You have made no decision yet.")
    since = [event for entry in match.record.entries[number:] for event in entry.events]
    if match.record.can_undo(side) and not match.seating.petition and not readable(since, _other(match, side)):
        return match.undo(side)
    return rewind(match, side, number - 1)


def rewind(match: AnyMatch, side: str, number: int) -> None:
    if not match.online:
        return match.rewind(side, number)
    since = [event for entry in match.record.entries[number + 1 :] for event in entry.events]
    words = {}
    for reader in match.game.sides:
        first = next((f"“{line.text}”" for line in readable(since, reader)), "a decision that left no line in your log")
        words[reader] = f"take back {first}, and all that follows it"
    return _ask(match, Petition(side, words, entry=number))


def submit(match: AnyMatch, side: str, commands: list[Command]) -> None:
    if not (match.online and any(command.override for command in commands)):
        return match.submit(side, commands)
    if len(commands) > 1:
        raise Refusal("Ask for one override at a time.")
    # Only the line that announces it: those that follow may tell what dice or a hidden unit would do.
    notes = [event.text for event in match.record.rehearse(side, commands[0]) if event.kind == "override"]
    words = f"make this change: “{notes[0] if notes else 'Override'}”"
    return _ask(match, Petition(side, dict.fromkeys(match.game.sides, words), command=dump_tagged(commands[0])))


def answer(match: AnyMatch, side: str, agreed: bool) -> Petition:
    """The opponent agrees or refuses. Whoever asked may only withdraw."""
    petition: Petition | None = match.seating.petition
    if petition is None:
        raise Refusal("Nothing waits for consent.")
    if agreed and side == petition.side:
        raise Refusal("It is your opponent who must agree.")
    if agreed and petition.command:
        try:
            match.submit(petition.side, [match.game.commands.load(petition.command)])
        except Refusal:  # whose reason is in terms of what the other side knows
            raise Refusal("The game has moved on, so that cannot be done just now.") from None
    elif agreed and petition.entry is not None:
        match.rewind(petition.side, petition.entry)
    match.seating.petition = None
    match.record.revise(*match.game.sides)
    return petition


def _ask(match: AnyMatch, petition: Petition) -> None:
    if match.seating.petition:
        raise Refusal("Another request waits for consent.")
    match.seating.petition = petition
    match.record.revise(*match.game.sides)


def _other(match: AnyMatch, side: str) -> str:
    other: str = next(each for each in match.game.sides if each != side)
    return other


def _last_decision(match: AnyMatch, side: str) -> int | None:
    """The number of its entry, which for a command in flight is yet to be made."""
    record = match.record
    if record.head.flight and record.head.flight[0].side == side and not record.head.flight[0].automatic:
        return len(record.entries)
    for number in range(len(record.entries) - 1, 0, -1):
        entry = record.entries[number]
        if entry.side == side and entry.command and not entry.automatic:
            return number
    return None

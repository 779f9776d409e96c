"""Which rule takes which event. A rule only adds to a `Changes`, so it can safely run again."""

from bot.askers import questions
from bot.desk import Desk
from bot.events import (
    AnswerChosen,
    AskerWrote,
    ConnectRequested,
    Event,
    GroupMoved,
    ProposalSettled,
    RepliedToDesk,
    Tapped,
)
from bot.tickets import group, learning, replies
from knowledge.store.commit import Changes


async def apply(desk: Desk, changes: Changes, event: Event) -> None:
    match event:
        case AskerWrote():
            await questions.on_message(desk, changes, event)
        case RepliedToDesk():
            await replies.on_reply(desk, changes, event)
        case AnswerChosen():
            await replies.on_answer_chosen(desk, changes, event)
        case ProposalSettled():
            await learning.on_proposal_settled(desk, changes, event)
        case ConnectRequested():
            await group.on_connect(desk, changes, event)
        case GroupMoved():
            await group.on_moved(desk, changes, event.old, event.new)
        case Tapped():
            await _on_tap(desk, changes, event)


async def _on_tap(desk: Desk, changes: Changes, event: Tapped) -> None:
    match event.action.split(":"):
        case ["expert", exchange]:
            await questions.on_ask_expert(desk, changes, event, exchange)
        case ["choose", exchange, position] if position.isdecimal():
            await questions.on_choice(desk, changes, event, exchange, int(position))
        case ["reuse" | "hold" as verb, code, revision] if revision.isdecimal():
            await learning.on_toggle(desk, changes, event, code, int(revision), live=verb == "reuse")
        case ["confirm", proposal]:
            await apply(desk, changes, ProposalSettled(event.message, proposal, is_confirmed=True))

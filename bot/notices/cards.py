"""A ticket's card in the experts' group."""

import re

from bot.notices import wording
from bot.notices.model import Notice, Styled, compose
from bot.tickets.model import Ticket

_OPENING = re.compile(r"#(\w+) · ")


def card_opening(code: str) -> str:
    """How a card, and no other message, begins. By this a reply finds its ticket even if the receipt was lost."""
    return f"#{code} · "


def code_on_card(text: str) -> str | None:
    return match[1] if (match := _OPENING.match(text)) else None


def card(say: wording.Say, ticket: Ticket) -> Notice:
    return compose(
        Styled("bold", card_opening(ticket.id) + say(wording.CARD_FROM, pseudonym=ticket.pseudonym)),
        Styled("bold", say(wording.CARD_URGENT)) if ticket.question.is_urgent else "",
        Styled("quote", ticket.question.text),
        say(wording.CARD_PARTS) if ticket.question.parts else "",
        *ticket.question.quoted_parts(),
        say(wording.CARD_FILE) if ticket.question.has_file else "",
        Styled("italic", say(wording.CARD_HINT)),
    )

"""How an answer, a passage and a set of choices look to an asker."""

from bot.askers.model import Exchange
from bot.notices import wording
from bot.notices.model import Button, Notice, Styled, compose, opening
from knowledge.search.entries import Offer

_LABEL_WIDTH = 60


def offered(say: wording.Say, exchange: Exchange, offer: Offer) -> Notice:
    buttons = [Button(say(wording.ASK_AN_EXPERT), f"expert:{exchange.id}")]
    if offer.tier == "answer":
        return compose(*exchange.question.quoted_parts(), offer.text, buttons=buttons)
    return compose(
        *exchange.question.quoted_parts(),
        Styled("bold", wording.citation(say, offer.source)),
        Styled("quote", offer.text),
        "\n".join(filter(None, (offer.source.date and say(wording.DATED, date=offer.source.date), offer.source.url))),
        Styled("italic", say(wording.NOT_ADVICE)),
        buttons=buttons,
    )


def choices(say: wording.Say, exchange: Exchange) -> Notice:
    buttons = [
        Button(opening(offer.label, _LABEL_WIDTH), f"choose:{exchange.id}:{position}")
        for position, offer in enumerate(exchange.offers)
    ]
    none = Button(say(wording.NONE_OF_THESE), f"expert:{exchange.id}")
    return compose(*exchange.question.quoted_parts(), say(wording.CHOICES), buttons=[*buttons, none])

"""Every sentence that the desk says, worded through gettext."""

import gettext
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from knowledge.answers.personal import Hold
from knowledge.search.entries import Source


class Say(Protocol):
    def __call__(self, sentence: str, /, **values: object) -> str: ...


def translator(folder: Path, languages: Sequence[str]) -> Say:
    catalogue = gettext.translation("askdesk", folder, languages[:1], fallback=True)
    return lambda sentence, /, **values: catalogue.gettext(sentence).format(**values)


def citation(say: Say, source: Source) -> str:
    if not source.article:
        return say(FROM_DOCUMENT, title=source.title)
    statute = source.statute.removeprefix("The ")
    look = (
        say(LOOK_AT_STATUTE, article=source.article, statute=statute)
        if statute
        else say(LOOK_AT, article=source.article)
    )
    return f"{look} ({source.title}):" if source.title else f"{look}:"


def N_(sentence: str) -> str:
    """Mark a sentence for extraction, under the name that gettext's tools look for."""
    return sentence


# To askers.
WELCOME = N_(
    "Type your question. If I have an approved answer, you get it at once. If not, I pass the question to an expert "
    "and bring you the reply.\n\nExperts see your words, but not your name. Questions are stored.\n\n"
    "This desk is not for emergencies. If a life is in danger, call your emergency number."
)
SMALL_TALK = N_("I am here to help whenever you have a question.")
EMERGENCY = N_("This may be an emergency. Call your local emergency number now. Do not wait for a reply here.")
TEXT_ONLY = N_("I can only read text. Please type your question.")
FILE_LEFT_OUT = N_("I cannot open files or pass them on, so I will go by your words alone.")
EDIT_NOT_SEEN = N_("I do not follow edits. If your question has changed, please send it as a new message.")
FROM_DOCUMENT = N_("From “{title}”:")
LOOK_AT = N_("Look at {article}")
LOOK_AT_STATUTE = N_("Look at {article} of the {statute}")
DATED = N_("Dated {date}.")
NOT_ADVICE = N_("This is a quote, not advice on your own case.")
CHOICES = N_("I am not sure what you mean. Is it one of these?")
ASK_AN_EXPERT = N_("Ask an expert")
NONE_OF_THESE = N_("None of these")
PARKED = N_("I have passed your question to an expert. Their reply will come here. Your ticket is #{code}.")
NOT_FOR_EMERGENCIES = N_("In an emergency, do not wait: call your emergency number.")
ALREADY_PARKED = N_("That question has already gone to an expert, as ticket #{code}.")
TOO_MANY_WAITING = N_(
    "You already have {count} questions waiting, so I have not passed this one on. "
    "Please send it again when one has been answered."
)
BUTTON_EXPIRED = N_("That button no longer works. Please send your question again.")
EXPERT_REPLIED = N_("An expert replied to your question")
EXPERT_CORRECTED = N_("The expert corrected their reply to your question")
FAILED = N_("Something went wrong on our side, and I could not handle your last message. Please send it again.")

# To experts.
CARD_FROM = N_("from {pseudonym}")
CARD_URGENT = N_("URGENT: this may be an emergency. The asker was told to call the emergency number.")
CARD_FILE = N_("They also sent a file, which the desk cannot pass on.")
CARD_PARTS = N_("The desk has replied to the rest. This is still open:")
CARD_HINT = N_("Reply to this card to answer.")
REPLY_SENT = N_("Your reply to #{code} is on its way to {pseudonym}.")
FOLLOW_UP_SENT = N_("#{code} already had a reply, so yours goes to {pseudonym} as a follow-up.")
CORRECTION_SENT = N_("Your corrected reply to #{code} is on its way to {pseudonym}.")
FOR_THEM_ONLY = N_("It is for them alone, and will not be reused.")
WENT_LIVE = N_("The next person who asks this will get it at once.")
HELD = N_("Nobody else will get it, because {reason}. If it suits anyone who asks this, tap Reuse.")
SAME_AS_STORED = N_("A stored answer says the same, so this question now leads to that one.")
PHRASING_LEARNED = N_("The next person who asks this way will get that answer at once.")
DUPLICATES = N_("A stored answer says the same: “{text}”")
CONTRADICTS = N_("A stored answer says something else to this question: “{text}”")
DOES_NOT_FIT = N_("That answer does not fit this question")
SETTLED = N_("Noted. It counts from the next question on.")
ALREADY_SETTLED = N_("That has already been decided.")
CANNOT_SEND = N_("Nothing was sent, because that answer is no longer in use.")
REUSED = N_("The reply to #{code} now goes to anyone who asks this.")
TAKEN_BACK = N_("The reply to #{code} is held, and nobody else will get it.")
REUSE = N_("Reuse")
TAKE_BACK = N_("Do not reuse")
SUPERSEDED = N_("#{code} has had another reply or a correction since. Use the latest button.")
NOT_A_CARD = N_("Nothing was sent. To answer a question, reply to its card.")
REPLY_NOT_TEXT = N_(
    "Nothing was sent, because I can only pass on text. Please reply to the card again, in words alone."
)
REPLY_IS_COMMAND = N_("Nothing was sent, because a message that starts with / is not taken for an answer.")
NOT_DELIVERED = N_("The reply to #{code} could not be delivered: {reason}.")
HOLD_REASONS = {
    Hold.UNREADABLE: N_("I can check only English for personal details"),
    Hold.NO_ANSWER: N_("it does not seem to be the answer yet"),
    Hold.OWN_CASE: N_("the question seems to be about their own case"),
    Hold.NAME: N_("it seems to name someone"),
    Hold.CONTACT: N_("it seems to have contact details"),
    Hold.REFERENCE: N_("it seems to have a reference"),
    Hold.DOSE: N_("it seems to give a dose"),
    Hold.RELATIVE_DATE: N_("it seems to depend on today's date"),
    Hold.CIRCUMSTANCES: N_("it seems to be about their circumstances"),
    Hold.FOLLOW_UP: N_("it is part of a longer exchange"),
    Hold.OTHER_ANSWER: N_("the desk already has an answer to this, and askers would have to choose between the two"),
}

# To a group that is being connected.
CONNECTED = N_("Connected. Questions for experts will appear here as cards. Reply to a card to answer it.")
WRONG_CODE = N_("That code does not work. Use the one that `askdesk run` printed; each works once.")
PUBLIC_GROUP = N_(
    "This group is public, so anyone could read the questions. Make it private or use a private group, "
    "then send the command there yourself."
)
CONNECT_IN_GROUP = N_("Send that command in the experts' group, not here.")

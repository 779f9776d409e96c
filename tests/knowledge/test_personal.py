from functools import partial
from pathlib import Path

import pytest

from knowledge.answers.personal import Hold, reason_to_hold

GENERAL_QUESTION = "Where can I borrow a wheelchair?"
GENERAL_REPLY = "Ask at reception."
PAIRS = Path(__file__).with_name("reply_pairs.tsv")
"""Model-written and model-labelled: `general` or `personal`, a question and its reply."""


@pytest.fixture
def hold(analyser):
    return partial(reason_to_hold, analyser)


@pytest.mark.parametrize(
    ("question", "reply"),
    [
        ("Where can I recycle old batteries?", "Take them to the red bin at the recycling centre on Mill Road."),
        ("How do I renew my passport?", "Bring your old passport and a photo to the Town Hall."),
        ("When is the swimming pool open?", "It is open Monday to Friday from 9:00 to 17:00."),
        ("Can I bring my dog to the park?", "Yes, dogs are welcome if they are on a lead."),
        ("How much does a fishing licence cost?", "It costs 125 euros a year. See https://example.org/fishing"),
        ("Does the clinic offer flu vaccines?", "Yes, every autumn. No appointment is needed."),
        ("Hi, I'd like to know where the library is, thanks", "The library is next to the station."),
        ("Is there parking at the clinic?", "There is free parking behind the building."),
        ("What do I need to register a boat?", "You need proof of ownership and photo ID."),
    ],
)
def test_what_is_plainly_general_goes_live(hold, question, reply):
    assert hold(question, reply) is None


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        ("Yes, it was approved", Hold.CIRCUMSTANCES),
        ("Since your husband cannot walk, it is free.", Hold.CIRCUMSTANCES),
        ("Your results are normal.", Hold.CIRCUMSTANCES),
        ("I have put one aside.", Hold.CIRCUMSTANCES),
        ("Take 5 mg", Hold.DOSE),
        ("Take two tablets with food.", Hold.DOSE),
        ("Closed tomorrow", Hold.RELATIVE_DATE),
        ("We get new ones next week.", Hold.RELATIVE_DATE),
        ("Talk to Maria at the front desk.", Hold.NAME),
        ("Hello Amber, they are at reception.", Hold.NAME),
        ("just ask for maria", Hold.NAME),
        ("Call us on 020 7946 0000.", Hold.CONTACT),
        ("Write to desk@example.org for one.", Hold.CONTACT),
        ("It will be brought to 12 Mill Road.", Hold.CONTACT),
        ("Quote AB-4471 at the desk.", Hold.REFERENCE),
        ("da, vaš zahtev je odobren", Hold.UNREADABLE),
        ("uzmite jednu tabletu dnevno", Hold.UNREADABLE),
    ],
)
def test_a_personal_reply_is_held(hold, reply, reason):
    assert hold(GENERAL_QUESTION, reply) is reason


@pytest.mark.parametrize(
    "question",
    [
        "Has my application been approved?",
        "Are my test results back?",
        "Can I stop taking warfarin?",
        "Can I swim with my stoma?",
        "I moved here in spring and lost the letter, what now?",
        "How do I get my son's passport?",
        "Should I appeal the decision?",
        "What did the scan show?",
        "Is the prescription ready?",
        "What is the status of case 2291/2026?",
    ],
)
def test_the_reply_to_a_personal_question_is_held(hold, question):
    assert hold(question, GENERAL_REPLY) is Hold.OWN_CASE


@pytest.mark.parametrize(
    ("question", "reply"),
    [
        ("Do I need to pay council tax?", "No, exempt as a student."),
        ("Can I change a date?", "Moved to the afternoon slot."),
        ("Can I use the swimming pool?", "Wait until the stitches are out."),
    ],
)
def test_a_verdict_on_one_person_is_held(hold, question, reply):
    assert hold(question, reply) is Hold.CIRCUMSTANCES


@pytest.mark.parametrize("question", ["and for children?", "What about Sundays?", "How much does it cost?", "why?"])
def test_some_questions_need_their_conversation(hold, question):
    assert hold(question, GENERAL_REPLY) is Hold.NEEDS_CONTEXT


@pytest.mark.parametrize("name", ["Karen Fleming", "Felicity", "O'Brien", "ANNA", "our Maria"])
def test_a_name_is_held_however_general_the_rest(hold, name):
    assert hold(GENERAL_QUESTION, f"Visitors can usually get one from {name} at reception.") is Hold.NAME


@pytest.mark.parametrize(
    ("question", "reply"),
    [
        ("Is het recept klaar?", "Ja, ligt klaar."),
        ("Was kostet ein Pass?", "Das kostet 70 Euro."),
        ("A che ora apre la farmacia?", "Apre alle 9."),
        ("Где получить справку?", "В регистратуре."),
        (GENERAL_QUESTION, "Is in de hal, bij de receptie."),
    ],
)
def test_another_language_is_held_on_an_english_desk(hold, question, reply):
    assert hold(question, reply) is Hold.UNREADABLE


def test_few_personal_pairs_and_most_general_ones_go_live(hold):
    rows = [line.split("\t") for line in PAIRS.read_text(encoding="utf-8").splitlines()]

    def share_live(kind):
        fates = [hold(question, reply) is None for label, question, reply in rows if label == kind]
        assert len(fates) == 100
        return sum(fates) / len(fates)

    assert share_live("personal") <= 0.02
    assert share_live("general") >= 0.8


@pytest.mark.parametrize("reply", ["I will check and get back to you.", "Let me find out.", "Does anyone know this?"])
def test_a_reply_that_answers_nothing_is_held(hold, reply):
    assert hold(GENERAL_QUESTION, reply) is Hold.NO_ANSWER

"""What an asker wrote, with the questions found in it."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from nlu.analysis import Analyser, Analysis
from nlu.languages import ENGLISH
from nlu.sentences import questions_in

MAX_QUESTIONS = 4


class Message(NamedTuple):
    whole: Analysis
    questions: tuple[Analysis, ...] = ()
    """Each by itself, unless the whole is one sentence."""

    @property
    def only_asks(self) -> bool:
        """Whether it tells nothing beside its questions."""
        return set(self.whole.stems) <= {stem for question in self.questions for stem in question.stems}

    @property
    def readings(self) -> list[Analysis]:
        """The texts worth looking up."""
        return [self.whole, *filter(stands_alone, self.questions)]


def read_messages(analyser: Analyser, texts: Sequence[str]) -> list[Message]:
    """Beyond `MAX_QUESTIONS`, one more is analysed, to show that there are too many."""
    parts = [[text, *questions_in(text)[: MAX_QUESTIONS + 1]] for text in texts]
    analyses = iter(analyser.analyse([text for each in parts for text in each]))
    return [Message(next(analyses), tuple(islice(analyses, len(each) - 1))) for each in parts]


def stands_alone(question: Analysis) -> bool:
    """Unlike "Is it free?"."""
    return bool(question.nouns) if question.language == ENGLISH.code else len(question.stems) > 1

"""spaCy pipelines: a tagger where the language has one, else its tokenizer alone."""

from functools import partial
from typing import TYPE_CHECKING

from nlu.languages import Language
from nlu.models.cache import fetch_once, install_conda_package

if TYPE_CHECKING:
    from spacy.language import Language as Pipeline

_VERSION = "3.8.0"


def load_pipeline(language: Language) -> "Pipeline":
    import spacy

    if not (name := language.pipeline):
        try:
            return spacy.blank(language.code)
        except ImportError:  # spaCy has no rules for this language, or they need another package.
            return spacy.blank("xx")
    fetch = partial(install_conda_package, f"spacy-model-{name}=={_VERSION}", dependencies=False)
    folder = fetch_once(f"{name}-{_VERSION}", fetch) / "site-packages" / name / f"{name}-{_VERSION}"
    return spacy.load(folder, exclude=["parser", "senter", "ner", "lemmatizer"])

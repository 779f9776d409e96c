"""A retrieval experiment on a folder. It needs no desk, and keeps only the run file."""

import logging
from pathlib import Path

from bot.admin.batches import Progress
from knowledge.evaluation.experiment import Experiment, measures
from knowledge.files.documents import read_documents
from knowledge.files.questions import read_labelled
from knowledge.files.trec import Collection, Topic, read_collection, write_run
from nlu.errors import OperatorError

log = logging.getLogger(__name__)


def compare(folder: Path, experiment: Experiment, run_file: Path, progress: Progress) -> dict[str, float]:
    collection = read_collection(folder) or _from_json_lines(folder)
    _check(folder, collection, experiment.fields)
    run = experiment.run(collection, progress)
    write_run(run_file, run, experiment.name)
    return measures(run, collection.relevant) | {"documents": len(collection.documents)}


def _from_json_lines(folder: Path) -> Collection:
    documents, questions = folder / "documents.jsonl", folder / "questions.jsonl"
    for path in (questions, documents):
        if not path.exists():
            raise OperatorError(
                f"{folder} has neither {path.name} nor a TREC or FIRE collection. Check the path, or add one of them."
            )
    read, skipped = read_documents([str(documents)])
    if skipped:
        raise OperatorError(skipped[0])
    texts = {each.id: " ".join((each.title, *(passage.text for passage in each.passages))) for each in read}
    labels = {str(number): label for number, label in enumerate(read_labelled(questions), 1)}
    topics = {number: Topic(label.question) for number, label in labels.items()}
    return Collection(texts, topics, {number: set(label.expected or ()) for number, label in labels.items()})


def _check(folder: Path, collection: Collection, fields: str) -> None:
    """Each of these would give a figure that looks real and is not."""
    if not any(getattr(topic, fields) for topic in collection.topics.values()):
        raise OperatorError(f"No topic in {folder} has a {fields}. Choose other --fields.")
    wanted = {name for topic in collection.topics for name in collection.relevant.get(topic, ())}
    missing = wanted - collection.documents.keys()
    if missing == wanted:
        raise OperatorError(
            f"No topic in {folder} has a relevant document there. "
            'Make the ids in the qrels, or in "expected", match those of the topics and documents.'
        )
    if missing:
        log.warning("Relevant documents not in %s count as missed: %d, such as %s.", folder, len(missing), min(missing))

"""`eval` with a retrieval method: MAP, MRR and a run file."""

import json
from pathlib import Path

from rich.console import Console

from bot.admin.comparing import compare
from bot.settings import load_settings
from handlers.cli.progress import progress_bar
from handlers.cli.tables import table
from knowledge.evaluation.experiment import Experiment
from nlu.languages import language


def compare_folder(folder: Path, chosen: dict[str, str], run_file: Path | None, *, as_json: bool) -> None:
    experiment = Experiment(language(load_settings().languages[0]), **chosen)
    run_file = run_file or Path(f"{folder.resolve().name}-{experiment.name}.run")
    with progress_bar("Indexing") as progress:
        found = compare(folder, experiment, run_file, progress)
    if as_json:
        method = experiment._asdict() | {"language": experiment.language.code}
        print(json.dumps({"figures": found, **method, "run": str(run_file)}, ensure_ascii=False))
        return
    title = f"{found['topics']:,} topics, {found['documents']:,} documents, language {experiment.language.code}"
    rows = [("method", experiment.name), ("MAP", f"{found['map']:.4f}"), ("MRR", f"{found['mrr']:.4f}")]
    Console(highlight=False).print(table(title, (), rows))
    print(f"The run is in {run_file}.")

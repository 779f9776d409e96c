import json
import re
from pathlib import Path


def lines(*rows):
    return "\n".join(map(json.dumps, rows))


async def test_eval_finds_a_trec_collection_and_writes_its_run(askdesk, file, home, tmp_path, monkeypatch):
    file("fire/docs", "<DOC><DOCNO>a</DOCNO><TEXT>Hund</TEXT></DOC><DOC><DOCNO>b</DOCNO><TEXT>Hund Maus</TEXT></DOC>")
    file("fire/topics", "<top><num>7</num><title>Hunde</title></top>")
    folder = file("fire/qrels", "7 0 b 1\n7 0 gone 1").parent
    askdesk.environment["PYTHONPATH"] = str(Path.cwd())  # A relative one would not survive the change of folder.
    monkeypatch.chdir(tmp_path)
    done = await askdesk("eval", folder, languages="de")
    assert re.search(r"MAP +0.2500\s+MRR +0.5000", done.stdout)
    assert "such as gone" in done.stderr
    run = (tmp_path / "fire-bm25-snowball-title.run").read_text()
    assert [line.split()[:4] for line in run.splitlines()] == [["7", "Q0", "a", "1"], ["7", "Q0", "b", "2"]]
    assert list(home.iterdir()) == []


async def test_eval_compares_methods_on_json_lines(askdesk, file, tmp_path):
    file("set/documents.jsonl", lines({"id": "a", "title": "Hund", "text": "Maus"}, {"id": "b", "text": "Katze"}))
    folder = file("set/questions.jsonl", lines({"question": "Hund?", "expected": ["a"]})).parent
    options = ("--weighting", "concepts-jaccard", "--run", tmp_path / "out", "--json")
    report = json.loads((await askdesk("eval", folder, *options, languages="de")).stdout)
    assert report["figures"] == {"map": 1, "mrr": 1, "topics": 1, "documents": 2}
    assert (tmp_path / "out").read_text() == "1 Q0 a 1 0.5 concepts-jaccard-snowball-title\n"
    assert "has a narrative" in (await askdesk("eval", folder, "--fields", "narrative")).stderr


async def test_related_lists_rules_or_says_why_there_are_none(askdesk, file):
    texts = {"p10": "The passport fee.", "p9": "The fee for a passport.", "p1": "Dogs need a licence."}
    await askdesk("ingest", file("rules.jsonl", lines(*({"id": name, "text": text} for name, text in texts.items()))))
    [rule] = json.loads((await askdesk("related", "Passport", "--json")).stdout)["related"]
    assert rule == {"term": "fee", "support": 2 / 3, "confidence": 1, "lift": 1.5, "articles": ["p9", "p10"]}
    assert "No rule for passport passes" in (await askdesk("related", "passport", "--support", "0.7")).stdout
    assert "No passage in force has 'visa'" in (await askdesk("related", "visa")).stderr

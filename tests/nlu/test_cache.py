import pytest

from nlu.errors import OperatorError
from nlu.models.cache import fetch_once


def test_a_broken_download_is_named_and_fetched_afresh(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))

    def break_off(folder):
        (folder / "half").touch()
        raise ConnectionError("no route")

    with pytest.raises(OperatorError, match=r"(?s)Could not fetch thing: no route.*askdesk setup"):
        fetch_once("thing", break_off)
    folder = fetch_once("thing", lambda folder: (folder / "whole").touch())
    assert fetch_once("thing", break_off) == folder
    assert (folder / "whole").exists()
    assert not (folder / "half").exists()

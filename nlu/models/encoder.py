"""A text's meaning as a unit vector, from int8 MiniLM."""

import shutil
from functools import partial
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer, Truncation

from nlu.models.cache import fetch_once

ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
DIMENSIONS = 384
_MAX_TOKENS = 256


class Encoder:
    """Thread-safe, and it releases the GIL.

    Texts are encoded one at a time: int8 scales are taken over the whole input,
    so in a batch a text's vector would depend on its neighbours.
    """

    def __init__(self, model: str) -> None:
        import onnxruntime

        folder = fetch_once(f"{Path(model).name}-int8", partial(_fetch, model))
        config = Tokenizer.from_file(str(folder / "tokenizer.json"))
        config.truncation = Truncation(max_length=_MAX_TOKENS)
        config.padding = None
        self._tokenizer = config.compile()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(folder / "model.onnx", options)

    def encode(self, text: str) -> np.ndarray:
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int32)
        [tokens] = self._session.run(None, {"ids": ids, "segments": np.zeros_like(ids)})
        total = tokens[0].sum(axis=0)
        return np.asarray(total / np.linalg.norm(total))


def _fetch(model: str, folder: Path) -> None:
    from huggingface_hub import hf_hub_download

    from nlu.models.convert import fused_model, quantise

    def download(name: str) -> Path:
        return Path(hf_hub_download(model, name))

    shutil.copyfile(download("tokenizer.json"), folder / "tokenizer.json")
    quantise(fused_model(download("config.json"), download("model.safetensors")), folder / "model.onnx")

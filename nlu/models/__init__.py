"""Pretrained models: fetched once into the user's cache, converted, and run."""

import os

# onnxruntime reports to its makers unless this is set before it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

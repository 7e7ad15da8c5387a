"""An encoder with a head for each task. Only `training` and `torch_backend` need torch."""

import os

# Unless this is set before its import, onnxruntime stores a device id and reports to Microsoft.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

"""The three-headed encoder tagger. Only the `training` folder needs torch."""

import os

# Unless this is set before its import, onnxruntime stores a device id and reports to Microsoft.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

"""The pretrained models that run on this computer."""

import os

# ONNX Runtime makes a device id and queues a report as it is imported, so this must come before that.
# The process that converts a model inherits both variables.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

"""The child process of `conversion`: python to_onnx.py WEIGHTS TARGET."""

import sys
from pathlib import Path


def main(weights: str, target: Path) -> None:
    import torch
    from onnxruntime.quantization import QuantType, quantize_dynamic
    from transformers import AutoModelForSequenceClassification

    model = AutoModelForSequenceClassification.from_pretrained(weights, attn_implementation="eager").eval()
    names, full = ["input_ids", "attention_mask", "token_type_ids"], target.with_name("full.onnx")
    torch.onnx.export(
        model,
        (),
        full,
        kwargs={name: torch.ones(1, 8, dtype=torch.long) for name in names},
        input_names=names,
        dynamic_axes={name: {1: "tokens"} for name in names},
        opset_version=17,
        dynamo=False,
    )
    # The reduced range keeps sums from overflowing on processors without VNNI.
    quantize_dynamic(full, target, per_channel=True, reduce_range=True, weight_type=QuantType.QInt8)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))

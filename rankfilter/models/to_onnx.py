"""The child process of `conversion`: python to_onnx.py ranker|embedder|entailer WEIGHTS TARGET."""

import sys
from pathlib import Path
from typing import Any


def main(job: str, weights: str, target: Path) -> None:
    """Export the model in the folder `weights` to ONNX, and write its int8 build to `target`."""
    import onnx
    import torch
    from onnxruntime.quantization import QuantType, quantize_dynamic
    from transformers import AutoModel, AutoModelForSequenceClassification

    loader = AutoModel if job == "embedder" else AutoModelForSequenceClassification
    names = ["input_ids", "token_type_ids"] if job == "ranker" else ["input_ids"]

    class OneText(torch.nn.Module):  # type: ignore[misc]
        """OneText gives one text's logits, or its first token's vector. A single text needs no mask."""

        def __init__(self) -> None:
            super().__init__()
            self.model = loader.from_pretrained(weights, attn_implementation="eager").float()
            # Only the first token's output is used, so the last layer's costly half can skip the others.
            last = self.model.base_model.encoder.layer[-1].attention
            last.register_forward_hook(lambda _module, _inputs, output: (output[0][:, :1], *output[1:]))

        def forward(self, *inputs: Any) -> Any:
            output = self.model(**dict(zip(names, inputs, strict=True)))
            return output.last_hidden_state[:, 0] if job == "embedder" else output.logits

    full = target.with_name("full.onnx")
    torch.onnx.export(
        OneText().eval(),
        tuple(torch.ones(1, 8, dtype=torch.long) for _ in names),
        full,
        input_names=names,
        dynamic_axes={name: {1: "tokens"} for name in names},
        opset_version=17,
        dynamo=False,
    )
    exact = []
    if job == "entailer":  # these layers get a few huge values, which would leave the others no precision
        nodes = (node.name for node in onnx.load(full).graph.node)
        exact = [name for name in nodes if "/output/dense" in name and "attention" not in name]
    # The reduced range keeps sums from overflowing on processors without VNNI.
    quantize_dynamic(
        full, target, per_channel=True, reduce_range=True, weight_type=QuantType.QInt8, nodes_to_exclude=exact
    )


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], Path(sys.argv[3]))

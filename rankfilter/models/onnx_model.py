"""Running a converted model."""

from pathlib import Path

import numpy as np

from rankfilter.support.arrays import Vectors


class OnnxModel:
    """An OnnxModel runs a BERT-like model on one text a call, on one core.

    That needs no padding, and no result depends on its neighbours, as it would in a batch quantised together.
    """

    def __init__(self, model: Path, tokenizer: Path, max_tokens: int) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(str(tokenizer))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(max_tokens)
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"])
        self._input_names = [each.name for each in self._session.get_inputs()]

    def run(self, text: str | tuple[str, str]) -> Vectors:
        """Return the model's first output for a text, or for a pair of texts."""
        # The batch call releases the GIL, which the single one does not.
        [tokens] = self._tokenizer.encode_batch_fast([text])
        ids, types = (np.array([values], dtype=np.int64) for values in (tokens.ids, tokens.type_ids))
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": types}
        output: Vectors = self._session.run(None, {name: inputs[name] for name in self._input_names})[0][0]
        return output

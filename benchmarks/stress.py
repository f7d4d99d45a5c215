"""Eight processes at once, and fifty kills. Any loss ends this with an assertion."""

import tempfile
from pathlib import Path

from tests import stress

with tempfile.TemporaryDirectory() as folder:
    labels = stress.crowd(Path(folder) / "crowd", 8, 10)
    print(f"8 processes made 80 runs and {labels:,} labels at once: none lost, and no error", flush=True)
    done = stress.kills(Path(folder), 50)
    print(
        f"50 kills, after {done['run'] + done['label']:,} labels, {done['import']} imports and",
        f"{done['migrate']} migrations: every database sound, nothing acknowledged lost, nothing half done",
    )

"""The product draws the order of an audit and of a final check at random. A test must run alike each time."""

import os
import random
from pathlib import Path
from types import SimpleNamespace

from rankfilter.review import final_check
from rankfilter.store import database


def seed_orders(patch):
    seed, connect = os.environ.get("ORDER_SEED", "0"), database.connect
    chance = random.Random(seed)

    def seeded(path):
        db = connect(path)  # the workspace's id fixes an audit's order, and each workspace needs its own
        db.conn.create_function("randomblob", 1, random.Random(seed + Path(path).parent.name).randbytes)
        return db

    patch(database, "connect", seeded)
    patch(final_check, "random", SimpleNamespace(SystemRandom=lambda: chance))

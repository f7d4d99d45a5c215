"""The long-running services: MCP and HTTP."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

AT_ONCE = 16  # calls; each needs a few of the 256 descriptors that a process gets on macOS


def make_room(calls: int) -> None:
    """Give the running event loop a thread for each of this many calls.

    By default asyncio has only a few threads, and a call spends most of its time waiting for a service.
    """
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(calls))

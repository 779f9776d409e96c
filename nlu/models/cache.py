"""The download cache, shared by every desk of one user."""

import asyncio
import logging
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from nlu.errors import OperatorError

log = logging.getLogger(__name__)


def fetch_once(name: str, fetch: Callable[[Path], None]) -> Path:
    """Return the cached folder `name`, first filling it with `fetch` unless an earlier call completed."""
    folder = user_cache_path("askdesk") / name
    complete = folder / ".complete"
    if complete.exists():
        return folder
    with FileLock(f"{folder}.lock"):
        if not complete.exists():
            log.info("Fetching %s, once.", name)
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(parents=True)
            try:
                fetch(folder)
            except Exception as error:  # Each downloader has errors of its own, with no common base.
                raise OperatorError(
                    f"Could not fetch {name}: {error}\n"
                    f"Check the network and the free space in {folder.parent}, then run `askdesk setup`."
                ) from error
            complete.touch()
    return folder


def install_conda_package(spec: str, prefix: Path, *, dependencies: bool) -> None:
    """Install a conda-forge package under `prefix`, without conda."""
    import rattler
    from rattler.package_streaming import download_and_extract

    async def install() -> None:
        downloads = prefix.parent / "conda"
        gateway = rattler.Gateway(cache_dir=downloads)
        if dependencies:
            system = rattler.VirtualPackage.detect()
            records = await rattler.solve(["conda-forge"], [spec], gateway=gateway, virtual_packages=system)
            await rattler.install(records, prefix, cache_dir=downloads, show_progress=sys.stderr.isatty())
        else:
            found = await gateway.query(["conda-forge"], ["noarch"], [spec], recursive=False)
            record = found[0][0]
            await download_and_extract(rattler.Client(), record.url, prefix, record.sha256)

    asyncio.run(install())

"""Unpacks conda-forge's packages, for any platform. It needs neither conda nor micromamba."""

import asyncio
import json
import os
import sys
from pathlib import Path

from common.project import BUILD, GLIBC, emptied, run

_NO_DEPENDENCIES = "--no-deps"


def install(prefix: Path, platform: str, *specs: str, dependencies: bool = True) -> Path:
    """`platform` is conda's name for one, such as win-64."""
    arguments = (emptied(prefix), platform, *specs, *([] if dependencies else [_NO_DEPENDENCIES]))
    run(sys.executable, "-m", "common.conda", *arguments, cwd=Path(__file__).parents[1])
    return prefix


def installed(prefix: Path) -> list[dict]:
    """Conda's record of each package in `prefix`."""
    return [json.loads(path.read_text("utf-8")) for path in (prefix / "conda-meta").glob("*.json")]


def licence_folder(record: dict) -> Path:
    return Path(record["extracted_package_dir"], "info/licenses")


async def _install(prefix: str, platform: str, *specs: str) -> None:
    import rattler

    is_linux = platform.startswith("linux")
    if specs[-1] == _NO_DEPENDENCIES:
        (found,) = await rattler.Gateway().query(["conda-forge"], [platform], specs[:-1], recursive=False)
        oldest_first = sorted(found, key=lambda record: (record.version, record.build_number))
        records = {record.name.normalized: record for record in oldest_first}.values()
    else:
        oldest = rattler.VirtualPackageOverrides(
            libc=rattler.Override.string(f"2.{GLIBC}"), archspec=rattler.Override.string("x86_64")
        )
        system = rattler.VirtualPackage.detect(oldest) if is_linux else []
        records = await rattler.solve(
            ["conda-forge"], specs, platforms=[platform, "noarch"], virtual_packages=system
        )
    await rattler.install(
        [record for record in records if record.subdir != "noarch"],  # pip, time zones and the like
        target_prefix=prefix,
        cache_dir=BUILD / "conda",
        platform=rattler.Platform(platform),
        show_progress=False,
        # Linux libraries have their data's path written in, and the keyboard's tables are the desktop's.
        alternative_target_prefix="/usr" if is_linux else None,
    )


if __name__ == "__main__":
    asyncio.run(_install(*sys.argv[1:]))
    os._exit(0)  # rattler's threads can crash Python as it shuts down

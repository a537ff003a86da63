"""Runs the program against a monitor, as the official language host would."""

import asyncio
import os

import pulumi


def program() -> None:
    import program

    program.main()


async def main() -> None:
    monitor, engine = os.environ["PULUMI_MONITOR"], os.environ["PULUMI_ENGINE"]
    settings = pulumi.runtime.Settings("bench", "dev", monitor=monitor, engine=engine, parallel=32, dry_run=True)
    pulumi.runtime.configure(settings)
    await pulumi.runtime.run_in_stack(program)


asyncio.run(main())

"""Runs programs with the official SDK: one JSON job a line on stdin, one JSON answer a line on stdout.

Importing the SDK takes seconds, so this process does it once and forks for each job.
"""

import asyncio
import gc
import importlib
import json
import os
import re
import signal
import sys
import warnings

import pulumi
import pulumi_gcp
from pulumi.runtime import run_in_stack


def warm_up(source: str) -> None:
    for service, name in re.findall(r"gcp\.(\w+)\.(\w+)", source):
        if hasattr(pulumi_gcp, service):
            getattr(importlib.import_module(f"pulumi_gcp.{service}"), name, None)
    gc.freeze()


def run(job: dict) -> None:
    signal.alarm(120)
    if job["folder"]:
        os.chdir(job["folder"])
        sys.path.insert(0, job["folder"])
    address = job["address"]
    settings = pulumi.runtime.Settings(
        job["project"], "dev", address, address, parallel=16, dry_run=False, organization="organization"
    )
    pulumi.runtime.configure(settings)
    pulumi.runtime.set_all_config(job["config"], job["secret_keys"])
    code = compile(job["source"], "__main__.py", "exec")
    names = {"__name__": "__main__", "__file__": os.path.abspath("__main__.py")}
    asyncio.run(run_in_stack(lambda: exec(code, names)))


def error_of(job: dict) -> str | None:
    reader, writer = os.pipe()
    child = os.fork()
    if child == 0:
        silence = os.open(os.devnull, os.O_WRONLY)
        os.dup2(silence, 1)
        os.dup2(silence, 2)
        try:
            run(job)
        except BaseException as error:
            os.write(writer, f"{type(error).__name__}: {error}"[:500].encode())
        os._exit(0)
    os.close(writer)
    with os.fdopen(reader) as pipe:
        message = pipe.read()
    if os.waitpid(child, 0)[1] != 0:
        raise RuntimeError("a program hung or was killed")
    return message or None


def main() -> None:
    warnings.simplefilter("ignore")
    sys.dont_write_bytecode = False
    for line in sys.stdin:
        job = json.loads(line)
        warm_up(job["source"])
        sys.dont_write_bytecode = bool(job["folder"])
        print(json.dumps(error_of(job)), flush=True)
        sys.dont_write_bytecode = False


if __name__ == "__main__":
    main()

"""Runs the Pulumi command in the arguments, with this folder's `__main__.py` as an inline program.

The official Python language host is in no package registry, and an inline program needs none.
"""

import os
import runpy
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import grpc
from pulumi.automation._server import LanguageServer
from pulumi.runtime.proto import language_pb2_grpc


def program() -> None:
    runpy.run_path("__main__.py", run_name="__main__")


def main() -> int:
    sys.path.insert(0, os.getcwd())
    server = grpc.server(ThreadPoolExecutor(4))
    language_pb2_grpc.add_LanguageRuntimeServicer_to_server(LanguageServer(program), server)
    port = server.add_insecure_port("127.0.0.1:0")
    server.start()
    try:
        return subprocess.call([*sys.argv[1:], f"--client=127.0.0.1:{port}", "--exec-kind=auto.inline"])
    finally:
        server.stop(0)


if __name__ == "__main__":
    sys.exit(main())

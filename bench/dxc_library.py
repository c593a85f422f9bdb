"""Calls IDxcCompiler3 in DXC's library or in Sheen's."""

import ctypes
import uuid
from collections.abc import Callable
from ctypes import byref, c_void_p
from pathlib import Path
from typing import Any

COMPILER_CLASS = uuid.UUID("73e22d93-e6ce-47f3-b5bf-f0664f39c1b0").bytes_le
UTILS_CLASS = uuid.UUID("6245d6af-66e0-48fd-80b4-4d271796748c").bytes_le
COMPILER = uuid.UUID("228b4687-5a6a-4730-900c-9702b2203f54").bytes_le
UTILS = uuid.UUID("4605c4cb-2019-492a-ada4-65f20bb7d67f").bytes_le
RESULT = uuid.UUID("58346cda-dde7-4497-9461-6f87af5e0659").bytes_le
RELEASE, COMPILE, GET_STATUS, CREATE_INCLUDE_HANDLER = 2, 3, 3, 9
UTF8 = 65001


class Buffer(ctypes.Structure):
    _fields_ = [("data", ctypes.c_char_p), ("size", ctypes.c_size_t), ("code_page", ctypes.c_uint32)]


def call(instance: c_void_p, slot: int, *arguments: Any) -> None:
    """Every argument is a pointer, or a number that fits in one."""
    methods = ctypes.cast(instance, ctypes.POINTER(ctypes.POINTER(c_void_p)))[0]
    method = ctypes.CFUNCTYPE(ctypes.c_int32, *[c_void_p] * (1 + len(arguments)))(methods[slot])
    if method(instance, *arguments) < 0:
        raise SystemExit(f"method {slot} of the compiler's library failed")


class DxcLibrary:
    def __init__(self, path: Path) -> None:
        library, utils = ctypes.CDLL(str(path)), c_void_p()
        self.compiler, self.includes = c_void_p(), c_void_p()
        library.DxcCreateInstance(COMPILER_CLASS, COMPILER, byref(self.compiler))
        library.DxcCreateInstance(UTILS_CLASS, UTILS, byref(utils))
        call(utils, CREATE_INCLUDE_HANDLER, byref(self.includes))

    def compiler_for(self, source: Path, arguments: list[str]) -> Callable[[], None]:
        text = source.read_bytes()
        buffer, wide = Buffer(text, len(text), UTF8), (ctypes.c_wchar_p * len(arguments))(*arguments)

        def compile_once() -> None:
            result, status = c_void_p(), ctypes.c_int32()
            call(self.compiler, COMPILE, byref(buffer), wide, len(arguments), self.includes, RESULT, byref(result))
            call(result, GET_STATUS, byref(status))
            call(result, RELEASE)
            if status.value:
                raise SystemExit(f"failed in the library: {' '.join(arguments)}")

        return compile_once

// RUN: -P
// RUN: -P -fdiagnostics-format=msvc -fno-caret-diagnostics
#include "include/faulty.hlsli"
#include <include/once.hlsli>

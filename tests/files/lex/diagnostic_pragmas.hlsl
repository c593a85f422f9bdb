// RUN: -T ps_6_0 -fsyntax-only -fno-caret-diagnostics
#define A 1
#pragma dxc diagnostic push
#pragma dxc diagnostic ignored "-Wmacro-redefined"
#define A 2
#pragma dxc diagnostic error "-Wmacro-redefined"
#define A 3
#pragma dxc diagnostic pop
#define A 4
#pragma dxc diagnostic pop
#pragma dxc diagnostic loud
#pragma pack_matrix(diagonal)
#pragma message("two " "parts")
#pragma warning(disable : 3206)
#pragma of_another_compiler
/* never closed

// RUN: -T ps_6_0 -E absent -fsyntax-only -fno-caret-diagnostics
// RUN: -T ps_6_0 -E twice -fsyntax-only -fno-caret-diagnostics
// RUN: -T ps_6_0 -E staged -fsyntax-only -fno-caret-diagnostics
void twice() {}
void twice(int i : I) {}
[shader("vertex")] void staged() {}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_0 -E absent -fsyntax-only -fno-caret-diagnostics
// entry_errors.hlsl:1:1: error: the source defines no function 'absent'; name the entry point with -E
//
// ==== -T ps_6_0 -E twice -fsyntax-only -fno-caret-diagnostics
// entry_errors.hlsl:5:6: error: several functions are named 'twice'; the entry point needs a name of its own
// entry_errors.hlsl:4:6: note: another function of that name is here
//
// ==== -T ps_6_0 -E staged -fsyntax-only -fno-caret-diagnostics
// entry_errors.hlsl:6:2: error: the profile's stage 'pixel' conflicts with shader attribute type 'vertex' on entry function 'staged'

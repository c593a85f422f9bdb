// RUN: -T lib_6_6 -fsyntax-only -fno-caret-diagnostics
// RUN: -T lib_6_6 -fsyntax-only -fno-caret-diagnostics -HV 2018
void redeclared(int n) {
  for (int a = 0; a < n; ++a) { int a = 1; }
  if (int b = n) { } else { int b = 1; }
  while (int c = n) int c = 1;
  switch (int d = n) { default: int d = 1; }
  // These have scopes of their own.
  for (int e = 0; e < n; ++e) { { int e = 1; } }
  if (int f = n) { } else if (int f = 1) { }
  do { int n = 0; } while (false);
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T lib_6_6 -fsyntax-only -fno-caret-diagnostics
// header_scopes.hlsl:4:37: error: 'a' is already defined in this scope
// header_scopes.hlsl:4:12: note: it was first defined here
// header_scopes.hlsl:5:33: error: 'b' is already defined in this scope
// header_scopes.hlsl:5:11: note: it was first defined here
// header_scopes.hlsl:6:25: error: 'c' is already defined in this scope
// header_scopes.hlsl:6:14: note: it was first defined here
// header_scopes.hlsl:7:37: error: 'd' is already defined in this scope
// header_scopes.hlsl:7:15: note: it was first defined here
//
// ==== -T lib_6_6 -fsyntax-only -fno-caret-diagnostics -HV 2018
// header_scopes.hlsl:5:33: error: 'b' is already defined in this scope
// header_scopes.hlsl:5:11: note: it was first defined here
// header_scopes.hlsl:6:25: error: 'c' is already defined in this scope
// header_scopes.hlsl:6:14: note: it was first defined here
// header_scopes.hlsl:7:37: error: 'd' is already defined in this scope
// header_scopes.hlsl:7:15: note: it was first defined here

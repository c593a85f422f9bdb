// RUN: -T lib_6_7 -fsyntax-only -fno-caret-diagnostics
// RUN: -T lib_6_7 -fsyntax-only -fno-caret-diagnostics -DORDER
#ifdef ORDER
struct [raypayload] Pointless { int a : read(miss) : write(miss); };
#else
struct Plain { int a; };
struct [raypayload] Inner { int a : write(caller) : read(miss); };
struct [raypayload] Outer {
  int bare;
  Inner fine;
  Inner qualified : write(caller) : read(miss);
};
[shader("miss")] void plain(inout Plain payload) {}
[shader("miss")] void outer(inout Outer payload) {}
#endif

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T lib_6_7 -fsyntax-only -fno-caret-diagnostics
// payload_errors.hlsl:13:41: error: type 'Plain' is used as a payload, so it needs [raypayload]
// payload_errors.hlsl:9:7: error: payload field 'bare' has no payload access qualifiers
// payload_errors.hlsl:11:9: error: payload field 'qualified' is a payload itself, so it cannot have access qualifiers
//
// ==== -T lib_6_7 -fsyntax-only -fno-caret-diagnostics -DORDER
// payload_errors.hlsl:4:37: error: field 'a' is read by 'miss', but no earlier stage writes it
// payload_errors.hlsl:4:37: error: field 'a' is written by 'miss', but no later stage reads it

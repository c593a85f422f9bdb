// RUN: -T ps_6_0 -fno-caret-diagnostics -DOBJECT=loose
// RUN: -T ps_6_0 -fno-caret-diagnostics -DOBJECT=counters[0] -spirv
struct Counter {
  int value;
  int next() { return ++value; }
};
Counter loose;
StructuredBuffer<Counter> counters;

int main() : SV_Target { return OBJECT.next(); }

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_0 -fno-caret-diagnostics -DOBJECT=loose
// read_only_writes.hlsl:5:23: error: this writes to an object that is read-only
// read_only_writes.hlsl:10:40: note: in 'next', called from here
//
// ==== -T ps_6_0 -fno-caret-diagnostics -DOBJECT=counters[0] -spirv
// read_only_writes.hlsl:5:23: error: this writes to an object that is read-only
// read_only_writes.hlsl:10:40: note: in 'next', called from here

// RUN: -T vs_6_0
// SHOW: storeOutput\.i32\(i32 5
// RUN: -T vs_6_0 -D UNQUALIFIED

enum struct Section { Scheduler = 8, Traversal = 6 };

uint marker(uint section) { return section << 8; }

uint main() : MARKER {
#ifdef UNQUALIFIED
  return Traversal;
#endif
  return marker(Section::Scheduler) + Section::Traversal;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T vs_6_0
//   call void @dx.op.storeOutput.i32(i32 5, i32 0, i32 0, i8 0, i32 2054)  ; StoreOutput
//
// ==== -T vs_6_0 -D UNQUALIFIED
// enum_struct.hlsl:11:10: error: nothing is declared with the name 'Traversal'; did you mean 'TraceRay'?
//   return Traversal;
//          ^

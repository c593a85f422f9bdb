// RUN: -T cs_6_6 --emit-ir
// SHOW: raw_pointer|atomic|status
RWByteAddressBuffer bytes;

struct Record {
  bool flag;
  double wide;
  row_major float2x3 rows;
  column_major float2x3 columns;
  uint2 pairs[2];
};

[numthreads(1, 1, 1)]
void main() {
  uint status;
  Record record = bytes.Load<Record>(1000, status);
  bytes.Store(2000, record.pairs);
  bytes.InterlockedMin(3000, -1);
  bytes.InterlockedMin(3004, 1);
  bytes.InterlockedMin(3016, status ? 1 : 2);
  bytes.InterlockedMax64(3008, uint64_t(status));
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//   %0: uint* = variable "status"
//   %5: uint* = raw_pointer %2, 1000u
//   %6: uint = load %5 !wants_status
//   %7: uint = status %6
//   %10: double* = raw_pointer %2, 1008u
//   %13: float4* = raw_pointer %2, 1016u
//   %19: float2* = raw_pointer %2, 1032u
//   %27: float4* = raw_pointer %2, 1040u
//   %33: float2* = raw_pointer %2, 1056u
//   %43: uint2* = raw_pointer %2, 1064u
//   %46: uint2* = raw_pointer %2, 1072u
//   %52: uint2* = raw_pointer %2, 2000u
//   %55: uint2* = raw_pointer %2, 2008u
//   %56: int* = raw_pointer %2, 3000u
//   %57: int = atomic %56, -1 mode=5
//   %58: uint* = raw_pointer %2, 3004u
//   %59: uint = atomic %58, 1u mode=5
//   %63: uint* = raw_pointer %2, 3016u
//   %64: uint = atomic %63, %62 mode=5
//   %67: uint64_t* = raw_pointer %2, 3008u
//   %68: uint64_t = atomic %67, %66 mode=6

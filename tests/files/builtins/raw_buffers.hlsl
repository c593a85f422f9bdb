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
  bytes.InterlockedMax64(3008, status);
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//   %0: uint* = variable "status"
//   %5: uint* = raw_pointer %2, 1000u
//   %6: uint = load %5 !wants_status
//   %7: uint = status %6
//   %10: double* = raw_pointer %2, 1008u
//   %13: float3* = raw_pointer %2, 1016u
//   %15: float3* = raw_pointer %2, 1028u
//   %19: float2* = raw_pointer %2, 1040u
//   %21: float2* = raw_pointer %2, 1048u
//   %23: float2* = raw_pointer %2, 1056u
//   %29: uint2* = raw_pointer %2, 1064u
//   %32: uint2* = raw_pointer %2, 1072u
//   %38: uint2* = raw_pointer %2, 2000u
//   %41: uint2* = raw_pointer %2, 2008u
//   %42: int* = raw_pointer %2, 3000u
//   %43: int = atomic %42, -1 mode=5
//   %44: uint* = raw_pointer %2, 3004u
//   %45: uint = atomic %44, 1u mode=5
//   %48: uint64_t* = raw_pointer %2, 3008u
//   %49: uint64_t = atomic %48, %47 mode=6

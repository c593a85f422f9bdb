// RUN: -T lib_6_3 -Wno-misplaced-attributes
// SHOW: alloca|bitcast|call.*\\01|callShader.*CallShader|getelementptr.*Record
// RUN: -T as_6_5 -E task
// SHOW: addrspace\(3\) global|call.*dispatchMesh
// RUN: -T ps_6_0 -E exact_minimum
// SHOW: fpext|fptrunc|call.*(Sin|Deriv)|fsub
// RUN: -T ps_6_0 -E reserved_name
// SHOW: ^@
// Source whose plain translation the validator would reject.
struct Record {
  uint value;
};

// Variables have one dimension, even those whose address is passed on.
float outside(float grid[2][3]);
export float whole_grid(float x) { return outside((float[2][3])x); }

export void one_record(uint row) {
  Record records[2][3] = (Record[2][3])0;
  CallShader(0, records[row][1]);
}

groupshared Record shared_records[2][2];
[numthreads(1, 1, 1)]
void task(uint row : SV_GroupID) { DispatchMesh(1, 1, 1, shared_records[row][1]); }

// Neither a precise operation of minimum precision nor the derivative of infinity may be written.
min16float exact_minimum(min16float angle : ANGLE) : SV_Target {
  precise min16float sine = sin(angle);
  min16float huge = 1e6;
  return sine + ddx(huge);
}

struct Tables {
  float used[2];
};
static const Tables llvm = {1, 2};
float reserved_name(uint i : I) : SV_Target { return llvm.used[i]; }

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T lib_6_3 -Wno-misplaced-attributes
//   %2 = alloca [6 x float], align 4
//   %9 = bitcast [6 x float]* %2 to [2 x [3 x float]]*
//   %10 = call float @"\01?outside@@YAMY112M@Z"([2 x [3 x float]]* %9)
//   %2 = alloca [6 x %struct.Record], align 4
//   %3 = getelementptr inbounds [6 x %struct.Record], [6 x %struct.Record]* %2, i32 0, i32 1, i32 0
//   %4 = getelementptr inbounds [6 x %struct.Record], [6 x %struct.Record]* %2, i32 0, i32 4, i32 0
//   %7 = getelementptr inbounds [6 x %struct.Record], [6 x %struct.Record]* %2, i32 0, i32 %6
//   call void @dx.op.callShader.struct.Record(i32 159, i32 0, %struct.Record* %7)  ; CallShader
//
// ==== -T as_6_5 -E task
// @shared_records = addrspace(3) global [4 x %struct.Record] undef, align 4
//   call void @dx.op.dispatchMesh.struct.Record(i32 173, i32 1, i32 1, i32 1, %struct.Record addrspace(3)* %4)  ; DispatchMesh
//
// ==== -T ps_6_0 -E exact_minimum
//   %2 = fpext half %1 to float
//   %3 = call float @dx.op.unary.f32(i32 13, float %2), !dx.precise !14  ; Sin
//   %4 = fptrunc float %3 to half
//   %5 = fsub fast half 0xH7C00, 0xH7C00
//
// ==== -T ps_6_0 -E reserved_name
// @_llvm.used = internal unnamed_addr constant [2 x float] [float 1.000000e+00, float 2.000000e+00], align 4

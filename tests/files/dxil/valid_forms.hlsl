// RUN: -T lib_6_3
// SHOW: alloca|bitcast|call.*\\01|callShader.*CallShader|getelementptr.*Record
// RUN: -T as_6_5 -E task
// SHOW: addrspace\(3\) global|call.*dispatchMesh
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

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T lib_6_3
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

// RUN: -T cs_6_0 -spirv -E with_continue
// SHOW: OpLabel|Merge|Branch|OpPhi|OpSwitch|OpStore|OpReturn
// RUN: -T cs_6_0 -spirv -E tested_last
// SHOW: OpLabel|Merge|Branch|OpPhi|OpSwitch|OpStore|OpReturn
// RUN: -T cs_6_0 -spirv -E leaves_two_loops
// SHOW: OpLabel|Merge|Branch|OpPhi|OpSwitch|OpStore|OpReturn
// RUN: -T cs_6_0 -spirv -E falls_through
// SHOW: OpLabel|Merge|Branch|OpPhi|OpSwitch|OpStore|OpReturn
RWStructuredBuffer<uint> data;

[numthreads(1, 1, 1)]
void with_continue() {
  for (uint i = 1; i < data[0]; ++i) {
    switch (data[i]) {
      case 0: continue;
      default: data[i] = 1;
    }
    data[i + 1] = 2;
  }
}

[numthreads(1, 1, 1)]
void tested_last() {
  uint i = 0;
  [loop] do data[++i] = 1;
  while (data[0] != i);
}

uint find() {
  for (uint i = 0; i < data[0]; ++i) {
    for (uint j = 0; j < data[1]; ++j) {
      if (data[i + j] == 7) return j;
    }
  }
  return 99;
}

[numthreads(1, 1, 1)]
void leaves_two_loops() { data[2] = find(); }

[numthreads(1, 1, 1)]
void falls_through() {
  uint value = 1;
  switch (data[0]) {
    case 3: value = data[1];
    case 4:
    case 5: data[2] = value;
  }
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T cs_6_0 -spirv -E with_continue
//           %1 = OpLabel
//                OpBranch %2
//           %2 = OpLabel
//           %3 = OpPhi %uint %uint_1 %1 %4 %5
//                OpLoopMerge %6 %5 None
//                OpBranchConditional %7 %8 %6
//           %8 = OpLabel
//                OpSelectionMerge %9 None
//                OpSwitch %10 %11 0 %12
//          %12 = OpLabel
//                OpBranch %5
//          %11 = OpLabel
//                OpStore %13 %uint_1
//                OpBranch %9
//           %9 = OpLabel
//                OpStore %14 %uint_2
//                OpBranch %5
//           %5 = OpLabel
//                OpBranch %2
//           %6 = OpLabel
//                OpReturn
//
// ==== -T cs_6_0 -spirv -E tested_last
//           %1 = OpLabel
//                OpBranch %2
//           %2 = OpLabel
//           %3 = OpPhi %uint %uint_0 %1 %4 %2
//                OpStore %5 %uint_1
//                OpLoopMerge %6 %2 DontUnroll
//                OpBranchConditional %7 %2 %6
//           %6 = OpLabel
//                OpReturn
//
// ==== -T cs_6_0 -spirv -E leaves_two_loops
//           %1 = OpLabel
//                OpSelectionMerge %2 None
//                OpSwitch %uint_0 %3
//           %3 = OpLabel
//                OpBranch %4
//           %4 = OpLabel
//           %5 = OpPhi %uint %uint_0 %3 %6 %7
//                OpLoopMerge %8 %7 None
//                OpBranchConditional %9 %10 %8
//          %10 = OpLabel
//                OpBranch %11
//          %11 = OpLabel
//          %12 = OpPhi %uint %uint_0 %10 %13 %14
//                OpLoopMerge %15 %14 None
//                OpBranchConditional %16 %17 %15
//          %17 = OpLabel
//                OpBranchConditional %18 %15 %14
//          %14 = OpLabel
//                OpBranch %11
//          %15 = OpLabel
//          %19 = OpPhi %uint %20 %11 %12 %17
//          %21 = OpPhi %bool %false %11 %true %17
//                OpBranchConditional %21 %8 %7
//           %7 = OpLabel
//                OpBranch %4
//           %8 = OpLabel
//          %22 = OpPhi %uint %20 %4 %19 %15
//          %23 = OpPhi %bool %false %4 %true %15
//                OpBranchConditional %23 %2 %24
//          %24 = OpLabel
//                OpBranch %2
//           %2 = OpLabel
//          %25 = OpPhi %uint %22 %8 %uint_99 %24
//                OpStore %26 %25
//                OpReturn
//
// ==== -T cs_6_0 -spirv -E falls_through
//           %1 = OpLabel
//                OpSelectionMerge %2 None
//                OpSwitch %3 %4 3 %5 4 %6 5 %6
//           %5 = OpLabel
//                OpBranch %6
//           %6 = OpLabel
//           %7 = OpPhi %uint %8 %5 %uint_1 %1
//                OpStore %9 %7
//                OpBranch %2
//           %4 = OpLabel
//                OpBranch %2
//           %2 = OpLabel
//                OpReturn

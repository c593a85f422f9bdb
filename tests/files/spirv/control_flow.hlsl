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
//           %2 = OpLabel
//                OpBranch %5
//           %5 = OpLabel
//           %7 = OpPhi %uint %uint_1 %2 %28 %19
//                OpLoopMerge %6 %19 None
//                OpBranchConditional %17 %18 %6
//          %18 = OpLabel
//                OpSelectionMerge %22 None
//                OpSwitch %21 %24 0 %23
//          %23 = OpLabel
//                OpBranch %19
//          %24 = OpLabel
//                OpStore %20 %uint_1
//                OpBranch %22
//          %22 = OpLabel
//                OpStore %27 %uint_2
//                OpBranch %19
//          %19 = OpLabel
//                OpBranch %5
//           %6 = OpLabel
//                OpReturn
//
// ==== -T cs_6_0 -spirv -E tested_last
//           %2 = OpLabel
//                OpBranch %5
//           %5 = OpLabel
//           %7 = OpPhi %uint %uint_0 %2 %9 %5
//                OpStore %15 %uint_1
//                OpLoopMerge %6 %5 DontUnroll
//                OpBranchConditional %19 %5 %6
//           %6 = OpLabel
//                OpReturn
//
// ==== -T cs_6_0 -spirv -E leaves_two_loops
//           %2 = OpLabel
//                OpSelectionMerge %3 None
//                OpSwitch %uint_0 %4
//           %4 = OpLabel
//                OpBranch %7
//           %7 = OpLabel
//           %9 = OpPhi %uint %uint_0 %4 %42 %41
//                OpLoopMerge %8 %41 None
//                OpBranchConditional %18 %19 %8
//          %19 = OpLabel
//                OpBranch %20
//          %20 = OpLabel
//          %22 = OpPhi %uint %uint_0 %19 %34 %33
//                OpLoopMerge %21 %33 None
//                OpBranchConditional %26 %27 %21
//          %27 = OpLabel
//                OpBranchConditional %32 %21 %33
//          %33 = OpLabel
//                OpBranch %20
//          %21 = OpLabel
//          %36 = OpPhi %uint %35 %20 %22 %27
//          %40 = OpPhi %bool %false %20 %true %27
//                OpBranchConditional %40 %8 %41
//          %41 = OpLabel
//                OpBranch %7
//           %8 = OpLabel
//          %43 = OpPhi %uint %35 %7 %36 %21
//          %44 = OpPhi %bool %false %7 %true %21
//                OpBranchConditional %44 %3 %45
//          %45 = OpLabel
//                OpBranch %3
//           %3 = OpLabel
//          %47 = OpPhi %uint %43 %8 %uint_99 %45
//                OpStore %49 %47
//                OpReturn
//
// ==== -T cs_6_0 -spirv -E falls_through
//           %2 = OpLabel
//                OpSelectionMerge %12 None
//                OpSwitch %11 %16 3 %14 4 %15 5 %15
//          %14 = OpLabel
//                OpBranch %15
//          %15 = OpLabel
//          %20 = OpPhi %uint %19 %14 %uint_1 %2
//                OpStore %22 %20
//                OpBranch %12
//          %16 = OpLabel
//                OpBranch %12
//          %12 = OpLabel
//                OpReturn

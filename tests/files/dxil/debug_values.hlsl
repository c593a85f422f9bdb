// -Od keeps a value that only a debugger needs, unless that would use another resource. Optimised code keeps none.
// RUN: -T ps_6_0 -Od -Zi -Qembed_debug
// SHOW: ^  .*(llvm.dbg|dx.nothing|alloca|fmul)|^; (used|unused) |= !DI(LocalVariable|LexicalBlock)
// RUN: -T ps_6_0 -Zi -Qembed_debug
// SHOW: ^  .*(llvm.dbg|dx.nothing|alloca|fmul)
Buffer<float> used, unused;

float main(uint at : A) : SV_Target {
  const float read = used[at];
  const float tripled = read * 3;
  const float lost = unused[at];
  float2 pairs[2];
  pairs[at] = read;
  return pairs[at / 2].y;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_0 -Od -Zi -Qembed_debug
// ; used                              texture     f32         buf      T0             t0     1
//   %1 = alloca [2 x float], align 4
//   %2 = alloca [2 x float], align 4
//   %3 = alloca [2 x float], align 4
//   call void @llvm.dbg.value(metadata i32 %5, i64 0, metadata !31, metadata !59), !dbg !58 ; var:"at" !DIExpression()
//   %6 = load i32, i32* getelementptr inbounds ([1 x i32], [1 x i32]* @dx.nothing.a, i32 0, i32 0), align 4, !dbg !60 ; line:9 col:15
//   call void @llvm.dbg.value(metadata float %8, i64 0, metadata !32, metadata !59), !dbg !60 ; var:"read" !DIExpression()
//   %9 = load i32, i32* getelementptr inbounds ([1 x i32], [1 x i32]* @dx.nothing.a, i32 0, i32 0), align 4, !dbg !62 ; line:10 col:15
//   %10 = fmul fast float %8, 3.000000e+00, !dbg !63 ; line:10 col:30
//   call void @llvm.dbg.value(metadata float %10, i64 0, metadata !33, metadata !59), !dbg !62 ; var:"tripled" !DIExpression()
//   %11 = load i32, i32* getelementptr inbounds ([1 x i32], [1 x i32]* @dx.nothing.a, i32 0, i32 0), align 4, !dbg !64 ; line:11 col:15
//   %12 = load i32, i32* getelementptr inbounds ([1 x i32], [1 x i32]* @dx.nothing.a, i32 0, i32 0), align 4, !dbg !65 ; line:12 col:10
//   call void @llvm.dbg.declare(metadata [2 x float]* %2, metadata !35, metadata !66), !dbg !65, !dx.dbg.varlayout !67 ; var:"pairs" !DIExpression(DW_OP_bit_piece, 0, 32)
//   call void @llvm.dbg.declare(metadata [2 x float]* %3, metadata !35, metadata !68), !dbg !65, !dx.dbg.varlayout !69 ; var:"pairs" !DIExpression(DW_OP_bit_piece, 32, 32)
//   %13 = load i32, i32* getelementptr inbounds ([1 x i32], [1 x i32]* @dx.nothing.a, i32 0, i32 0), align 4, !dbg !70 ; line:13 col:3
//   %17 = load i32, i32* getelementptr inbounds ([1 x i32], [1 x i32]* @dx.nothing.a, i32 0, i32 0), align 4, !dbg !72 ; line:14 col:3
// !31 = !DILocalVariable(tag: DW_TAG_arg_variable, scope: !25, name: "at", file: !23, line: 8, type: !29, arg: 1)
// !32 = !DILocalVariable(tag: DW_TAG_auto_variable, scope: !25, name: "read", file: !23, line: 9, type: !28)
// !33 = !DILocalVariable(tag: DW_TAG_auto_variable, scope: !25, name: "tripled", file: !23, line: 10, type: !28)
// !34 = !DILocalVariable(tag: DW_TAG_auto_variable, scope: !25, name: "lost", file: !23, line: 11, type: !28)
// !35 = !DILocalVariable(tag: DW_TAG_auto_variable, scope: !25, name: "pairs", file: !23, line: 12, type: !36)
//
// ==== -T ps_6_0 -Zi -Qembed_debug
//   %1 = alloca [2 x float], align 4
//   call void @llvm.dbg.value(metadata i32 %3, i64 0, metadata !30, metadata !58), !dbg !57 ; var:"at" !DIExpression()
//   call void @llvm.dbg.value(metadata float %5, i64 0, metadata !31, metadata !58), !dbg !60 ; var:"read" !DIExpression()

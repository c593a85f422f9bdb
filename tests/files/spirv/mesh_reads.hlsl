// Vulkan forbids reading a mesh shader's outputs. Those that the source reads have a copy in groupshared memory.
// RUN: -T ms_6_5 -spirv -fspv-target-env=vulkan1.3
// SHOW: OpVariable|OpAccessChain|OpLoad|OpStore
// A packed array that is indexed at run time is stored under conditions, not read and selected.
// RUN: -T ms_6_5 -spirv -fspv-target-env=vulkan1.3 -pack-optimized -Od -fvk-invert-y
// SHOW: OpVariable %_ptr_(Output|Workgroup)|OpSelectionMerge
struct Vertex { float height : HEIGHT; float weights[2] : WEIGHT; };

[outputtopology("line")] [numthreads(2, 1, 1)]
void main(uint i : SV_GroupIndex, out vertices Vertex ends[2], out indices uint2 lines[2]) {
  SetMeshOutputCounts(2, 2);
  ends[i].height = i;
  lines[i] = uint2(0, 1);
  GroupMemoryBarrierWithGroupSync();
  ends[i].weights[i] = ends[lines[0].y].height;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ms_6_5 -spirv -fspv-target-env=vulkan1.3
//           %1 = OpVariable %_ptr_Workgroup__arr_v2uint_uint_2 Workgroup
//           %2 = OpVariable %_ptr_Workgroup__arr_float_uint_2 Workgroup
// %out_var_HEIGHT = OpVariable %_ptr_Output__arr_float_uint_2 Output
// %out_var_WEIGHT = OpVariable %_ptr_Output__arr__arr_float_uint_2_uint_2 Output
// %gl_LocalInvocationIndex = OpVariable %_ptr_Input_uint Input
// %gl_PrimitiveLineIndicesEXT = OpVariable %_ptr_Output__arr_v2uint_uint_2 Output
//           %3 = OpLoad %uint %gl_LocalInvocationIndex
//           %4 = OpAccessChain %_ptr_Workgroup_float %2 %3
//                OpStore %4 %5
//           %6 = OpAccessChain %_ptr_Output_float %out_var_HEIGHT %3
//                OpStore %6 %5
//           %7 = OpAccessChain %_ptr_Workgroup_v2uint %1 %3
//                OpStore %7 %8
//           %9 = OpAccessChain %_ptr_Output_v2uint %gl_PrimitiveLineIndicesEXT %3
//                OpStore %9 %8
//          %10 = OpAccessChain %_ptr_Workgroup_uint %1 %uint_0 %uint_1
//          %11 = OpLoad %uint %10
//          %12 = OpAccessChain %_ptr_Workgroup_float %2 %11
//          %13 = OpLoad %float %12
//          %14 = OpAccessChain %_ptr_Output_float %out_var_WEIGHT %3 %3
//                OpStore %14 %13
//
// ==== -T ms_6_5 -spirv -fspv-target-env=vulkan1.3 -pack-optimized -Od -fvk-invert-y
//           %1 = OpVariable %_ptr_Workgroup__arr_v2uint_uint_2 Workgroup
//           %2 = OpVariable %_ptr_Workgroup__arr_float_uint_2 Workgroup
// %out_var_HEIGHT = OpVariable %_ptr_Output__arr_float_uint_2 Output
// %out_var_WEIGHT = OpVariable %_ptr_Output__arr_float_uint_2 Output
// %out_var_WEIGHT_16 = OpVariable %_ptr_Output__arr_float_uint_2 Output
// %gl_PrimitiveLineIndicesEXT = OpVariable %_ptr_Output__arr_v2uint_uint_2 Output
//                OpSelectionMerge %3 None
//                OpSelectionMerge %4 None

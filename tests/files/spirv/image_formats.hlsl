// RUN: -T cs_6_0 -spirv
// SHOW: OpCapability|OpTypeImage
// RUN: -T cs_6_0 -spirv -fspv-use-unknown-image-format
// SHOW: OpCapability|OpTypeImage
RWBuffer<half2> halves;
RWTexture1D<min16int4> shorts;
RWTexture2D<uint64_t> longs;

[numthreads(1, 1, 1)]
void main() {
  halves[0] = 1;
  shorts[0] = 1;
  longs[uint2(0, 0)] = 1;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T cs_6_0 -spirv
//                OpCapability Shader
//                OpCapability ImageBuffer
//                OpCapability StorageImageExtendedFormats
//                OpCapability Image1D
//                OpCapability Int64ImageEXT
//                OpCapability Int64
//  %type_image = OpTypeImage %float Buffer 2 0 0 2 Rg16f
// %type_image_14 = OpTypeImage %int 1D 2 0 0 2 Rgba16i
// %type_image_22 = OpTypeImage %ulong 2D 2 0 0 2 R64ui
//
// ==== -T cs_6_0 -spirv -fspv-use-unknown-image-format
//                OpCapability Shader
//                OpCapability ImageBuffer
//                OpCapability StorageImageWriteWithoutFormat
//                OpCapability Image1D
//                OpCapability Int64ImageEXT
//                OpCapability Int64
//  %type_image = OpTypeImage %float Buffer 2 0 0 2 Unknown
// %type_image_14 = OpTypeImage %int 1D 2 0 0 2 Unknown
// %type_image_22 = OpTypeImage %ulong 2D 2 0 0 2 Unknown

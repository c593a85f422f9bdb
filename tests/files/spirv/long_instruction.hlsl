// RUN: -T ps_6_0 -spirv -fno-caret-diagnostics
#define TIMES_8(text) text text text text text text text text
[[vk::ext_extension(TIMES_8(TIMES_8(TIMES_8(TIMES_8("More than sixty-four letters, which the macros repeat 4,096 times.")))))]]
void main() {}

// ---- Expected output; `make refresh` rewrites what follows. ----
// long_instruction.hlsl:3:3: error: this needs a SPIR-V instruction of more than 65535 words

// RUN: -T lib_6_6 -fsyntax-only -fno-caret-diagnostics -spirv
struct Block { float gain; };
[[vk::push_constant, vk::binding(0)]] Block first;
[[vk::push_constant]] Block second;
[[vk::binding(1)]] float loose;
[[vk::constant_id(0)]] const int unset;
[[vk::constant_id(1)]] static const int hidden = 1;
[[vk::location(0)]] Texture2D misplaced;
[[vk::ext_capability(1)]] void inline_spirv();
void both([[vk::builtin("PointSize"), vk::location(0)]] float size);

// ---- Expected output; `make refresh` rewrites what follows. ----
// vulkan_errors.hlsl:3:22: error: a push constant or shader record cannot have a 'vk::binding'
// vulkan_errors.hlsl:4:3: error: a shader can have only one push constant block
// vulkan_errors.hlsl:3:3: note: the first is here
// vulkan_errors.hlsl:5:3: error: variable 'loose' is placed in $Globals, so it cannot have a 'vk::binding'
// vulkan_errors.hlsl:6:34: error: a specialization constant or string needs a value
// vulkan_errors.hlsl:7:41: error: a specialization constant or subpass input must be externally visible
// vulkan_errors.hlsl:8:3: error: attribute 'location' cannot be applied here
// vulkan_errors.hlsl:10:13: error: a built-in variable has no location; remove 'vk::location' or 'vk::builtin'

"""The words and options that mutations draw on."""


def groups(text: str) -> list[list[str]]:
    return [group.split() for group in text.split(";")]


UNARY_FUNCTIONS = """
    abs saturate sin cos tan asin atan exp exp2 log log2 log10 sqrt rsqrt rcp frac floor ceil round trunc sign degrees
    normalize length isnan isinf isfinite any all ddx ddy ddx_fine ddy_coarse fwidth countbits reversebits
    firstbithigh firstbitlow asuint asint asfloat asfloat16 asuint16 f16tof32 f32tof16 transpose determinant
    WaveActiveSum WaveActiveProduct WaveActiveMin WaveActiveBitOr WaveActiveAllEqual WavePrefixSum WaveReadLaneFirst
    WaveMatch QuadReadAcrossX QuadAny EvaluateAttributeCentroid NonUniformResourceIndex
""".split()

# A word mostly fits where another of its group stood.
SIBLINGS = groups("""
    + - * / % ; & | ^ << >> + ; < > <= >= == != ; && || ; = += -= *= /= %= |= &= ^= <<= >>= ; ++ -- ; true false ;
    break continue discard return ; in out inout ; row_major column_major ; static groupshared uniform const ;
    cbuffer tbuffer ; unorm snorm ; unroll loop fastopt ; branch flatten ; vertices primitives ;
    point line triangle lineadj triangleadj ; PointStream LineStream TriangleStream ; InputPatch OutputPatch ;
    linear centroid nointerpolation noperspective sample ; SamplerState SamplerComparisonState ;
    Buffer RWBuffer StructuredBuffer RWStructuredBuffer RasterizerOrderedBuffer RasterizerOrderedStructuredBuffer
      Texture1D RWTexture1D ;
    AppendStructuredBuffer ConsumeStructuredBuffer RWStructuredBuffer ; ConstantBuffer TextureBuffer ;
    ByteAddressBuffer RWByteAddressBuffer RasterizerOrderedByteAddressBuffer ;
    Texture2D Texture1DArray Texture2DMS RWTexture2D RWTexture1DArray RasterizerOrderedTexture2D RWTexture2DMS ;
    Texture3D Texture2DArray TextureCube TextureCubeArray Texture2DMSArray RWTexture3D RWTexture2DArray ;
    Sample Gather GatherRed GatherAlpha CalculateLevelOfDetail CalculateLevelOfDetailUnclamped ;
    SampleLevel SampleBias SampleCmp SampleCmpLevelZero GatherCmp GatherCmpRed ;
    SampleGrad SampleCmpLevel SampleCmpBias ; Load Load2 Load3 Load4 ; Store Store2 Store3 Store4 ;
    IncrementCounter DecrementCounter Consume ;
    InterlockedAdd InterlockedMin InterlockedMax InterlockedAnd InterlockedOr InterlockedXor InterlockedExchange
      InterlockedCompareStore InterlockedAdd64 InterlockedExchangeFloat InterlockedCompareStoreFloatBitwise ;
    min max pow fmod atan2 step ldexp dot mul distance reflect cross and or WaveReadLaneAt QuadReadLaneAt
      EvaluateAttributeAtSample GetAttributeAtVertex ;
    lerp clamp mad fma smoothstep select faceforward refract ;
    GroupMemoryBarrier GroupMemoryBarrierWithGroupSync DeviceMemoryBarrier DeviceMemoryBarrierWithGroupSync
      AllMemoryBarrier AllMemoryBarrierWithGroupSync IgnoreHit AcceptHitAndEndSearch
""") + [UNARY_FUNCTIONS]

SEMANTICS = """
    A A1 B7 TEXCOORD3 COLOR POSITION SV_Position SV_Target SV_Target1 SV_Target7 SV_Depth SV_DepthLessEqual SV_Coverage
    SV_InnerCoverage SV_StencilRef SV_ClipDistance SV_ClipDistance1 SV_CullDistance SV_VertexID SV_InstanceID
    SV_PrimitiveID SV_IsFrontFace SV_SampleIndex SV_RenderTargetArrayIndex SV_ViewportArrayIndex SV_ViewID
    SV_Barycentrics SV_ShadingRate SV_CullPrimitive SV_GSInstanceID SV_DomainLocation SV_OutputControlPointID
    SV_TessFactor SV_InsideTessFactor SV_DispatchThreadID SV_GroupID SV_GroupThreadID SV_GroupIndex
    SV_StartVertexLocation
""".split()

BASES = """
    bool int uint float half double int64_t uint64_t int16_t uint16_t float16_t min16float min16int min16uint min10float
    min12int
""".split()
SHAPES = ["", "", "1", "2", "3", "4", "1x1", "1x3", "3x1", "2x2", "2x3", "3x2", "4x3", "4x4"]
NUMBERS = "0 0 1 1 2 3 4 5 7 8 9 16 31 32 33 64 255 256 1024 65536 -1 -9 0x7fffffff 0xffffffff 0.5 0.0 1e39".split()

QUALIFIERS = """
    precise precise const static groupshared uniform row_major column_major unorm snorm nointerpolation centroid sample
    noperspective globallycoherent inout out export
""".split()

# `#` stands for a small number.
DECLARATION_ATTRIBUTES = """
    [[vk::location(#)]] [[vk::binding(#)]] [[vk::binding(#,#)]] [[vk::counter_binding(#)]] [[vk::offset(#)]]
    [[vk::push_constant]] [[vk::constant_id(#)]] [[vk::index(1)]] [[vk::builtin("PointSize")]]
    [[vk::builtin("HelperInvocation")]] [[vk::builtin("DrawIndex")]] [[vk::image_format("rgba8")]]
    [[vk::image_format("r32ui")]] [[vk::image_format("r64i")]] [[vk::combinedImageSampler]] [[vk::shader_record_ext]]
""".split()
FUNCTION_ATTRIBUTES = """
    [noinline] [earlydepthstencil] [WaveSize(32)] [WaveSize(8,64,16)] [numthreads(#,#,1)] [instance(#)]
    [maxvertexcount(#)] [maxtessfactor(#)] [outputcontrolpoints(#)] [domain("isoline")] [outputtopology("line")]
    [WaveOpsIncludeHelperLanes] [shader("compute")] [shader("pixel")] [shader("vertex")] [shader("raygeneration")]
    [shader("miss")] [[vk::post_depth_coverage]] [[vk::early_and_late_tests]] [RootSignature("CBV(b0)")]
""".split()
PLACEMENTS = """
    register(t#) register(u#) register(b#) register(s#) register(c#) register(t#,space#) register(space#)
    packoffset(c#) packoffset(c#.y) packoffset(c#.w)
""".split()

# @ stands for a statement, and ` for a name from nearby.
WRAPPERS = [
    "if (any(`)) { @ }",
    "[branch] if (all(` > 1)) { @ } else { @ }",
    "[flatten] if (any(`)) { @ }",
    "if (false) { @ }",
    "[unroll] for (int turn = 0; turn < 3; ++turn) { @ }",
    "[loop] for (int turn = 0; turn < 3; ++turn) { if (any(`)) continue; @ }",
    "while (any(`)) { @ }",
    "do { @ if (any(`)) break; } while (true);",
    "for (;;) { @ }",
    "switch ((int)`) { case 1: @ case 2: @ break; default: break; }",
    "if (any(`)) return; @",
    "if (any(`)) discard; @",
    "` = `; @",
    "` = 0; @",
]

# Here @ stands for a value, $ for a function and ~ for a type.
VALUE_WRAPPERS = """
    $@ ; $@ ; $@ ; $((~)@) ; (~)@ ; (~)@ ; @ + ` ; @ * (~)` ; @ / # ; @ % # ; @ / (` - `) ; (~)@ << # ; -@ ; !@ ;
    @ < ` ; any(`) ? @ : 0 ; select(@ > 0, @, `) ; mul(@, `) ; pow(@, #) ; dot(@, @) ; @[(uint)`] ; @.x ;
    (`, @) ; ` = @
""".split(";")

# `+` parts an option from its values.
COMMON_OPTIONS = """
    -Od -Od -Od -O1 -Zi -Zpr -Zpc -enable-16bit-types -enable-16bit-types -HV+2016 -HV+2018 -HV+2021 -HV+202x -Gis -Gfa
    -Gfp -Gec -all-resources-bound -auto-binding-space+1 -default-linkage+external
""".split()
DXIL_OPTIONS = """
    -pack-optimized -res-may-alias -denorm+ftz -denorm+preserve -Zi+-Qembed_debug -Zs -Qstrip_reflect
    -flegacy-resource-reservation -enable-payload-qualifiers -disable-payload-qualifiers -export-shaders-only
    -validator-version+1.6 -validator-version+1.8 -Qstrip_rootsignature
""".split()
SPIRV_OPTIONS = """
    -fvk-use-dx-layout -fvk-use-gl-layout -fvk-use-scalar-layout -fvk-invert-y -fvk-use-dx-position-w -fspv-reflect
    -fvk-support-nonzero-base-instance -fvk-support-nonzero-base-vertex -fvk-stage-io-order=alpha -fvk-t-shift+8+all
    -fvk-auto-shift-bindings -fspv-flatten-resource-arrays -fspv-preserve-bindings -fspv-preserve-interface
    -fspv-use-vulkan-memory-model -fspv-use-unknown-image-format -fspv-enable-maximal-reconvergence -fspv-debug=line
    -fspv-debug=vulkan-with-source -fspv-use-legacy-buffer-matrix-order -fspv-extension=KHR
    -fspv-target-env=vulkan1.0 -fspv-target-env=vulkan1.1 -fspv-target-env=vulkan1.1spirv1.4 -fspv-target-env=vulkan1.2
    -fspv-target-env=vulkan1.3 -fspv-target-env=universal1.5
""".split()
STAGES = "vs ps cs lib lib".split()

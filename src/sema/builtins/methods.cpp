// The methods of built-in objects. overload.h explains the notation.

#include "sema/builtins/name_index.h"
#include "sema/builtins/overload.h"

namespace sheen::sema {
namespace {

using enum ast::Intrinsic;
using Kind = ObjectKind;

constexpr Receivers kPlanes = receivers(Kind::Texture2D, Kind::Texture2DArray);
constexpr Receivers kLines = receivers(Kind::Texture1D, Kind::Texture1DArray);
constexpr Receivers kFlat = kLines | kPlanes | receivers(Kind::Texture3D);
constexpr Receivers kSampled = kFlat | kIfReadOnly;
constexpr Receivers kComparable = kLines | kPlanes | kIfReadOnly;
constexpr Receivers kGathered = kPlanes | kIfReadOnly;
constexpr Receivers kCubes = receivers(Kind::TextureCube, Kind::TextureCubeArray);
constexpr Receivers kMultisampled = receivers(Kind::Texture2DMS, Kind::Texture2DMSArray);
constexpr Receivers kTyped = receivers(Kind::TypedBuffer);
constexpr Receivers kStructured = receivers(Kind::StructuredBuffer);
constexpr Receivers kRaw = receivers(Kind::RawBuffer);
constexpr Receivers kWritableRaw = kRaw | kIfWritable;
constexpr Receivers kStreams = receivers(Kind::PointStream, Kind::LineStream, Kind::TriangleStream);
constexpr Receivers kQuery = receivers(Kind::RayQuery);
constexpr Receivers kHit = receivers(Kind::HitObject);
constexpr Receivers kOutputRecords = receivers(Kind::GroupOutputRecords, Kind::ThreadOutputRecords);
constexpr Receivers kSeveralRecords = kOutputRecords | receivers(Kind::GroupInput);

constexpr Overload kMethods[] = {
    // Subscripts and properties
    {Subscript, kFlat | kMultisampled | kTyped, "E operator[](uint<L> location)"},
    {Subscript, kStructured, "E operator[](uint index)"},
    {Subscript, receivers(Kind::Slices), "Part operator[](uint index)"},
    {Subscript, receivers(Kind::Slice), "E operator[](uint<L> location)"},
    {Subscript, kSeveralRecords, "E operator[](uint index)"},
    {OutputAt, receivers(Kind::NodeOutputArray, Kind::EmptyOutputArray), "Part operator[](uint index)"},
    {HeapSubscript, receivers(Kind::ResourceHeap, Kind::SamplerHeap), "Part operator[](uint index)"},
    {Dereference, kBufferPointers, "E Get()"},
    {Subscript, receivers(Kind::DispatchInput, Kind::ThreadInput), "E Get()"},
    {Subscript, kSeveralRecords, "E Get(uint index?)"},
    {Mips, kFlat | kIfReadOnly, "Part .mips()"},
    {Samples, kMultisampled, "Part .sample()"},
    {Length, kArrays | receivers(Kind::InputPatch, Kind::OutputPatch), "uint .Length()"},

    // Sampling
    {Sample, kSampled, "E Sample(SamplerState s, float<L> location, int<D> offset?, float clamp?, out uint status?)"},
    {Sample, kCubes, "E Sample(SamplerState s, float<L> location, float clamp?, out uint status?)"},
    {SampleBias, kSampled,
     "E SampleBias(SamplerState s, float<L> location, float bias, int<D> offset?, float clamp?, out uint status?)"},
    {SampleBias, kCubes, "E SampleBias(SamplerState s, float<L> location, float bias, float clamp?, out uint status?)"},
    {SampleLevel, kSampled,
     "E SampleLevel(SamplerState s, float<L> location, float level, int<D> offset?, out uint status?)"},
    {SampleLevel, kCubes, "E SampleLevel(SamplerState s, float<L> location, float level, out uint status?)"},
    {SampleGrad, kSampled,
     "E SampleGrad(SamplerState s, float<L> location, float<D> ddx, float<D> ddy, int<D> offset?, float clamp?, out "
     "uint status?)"},
    {SampleGrad, kCubes,
     "E SampleGrad(SamplerState s, float<L> location, float<D> ddx, float<D> ddy, float clamp?, out uint status?)"},
    {SampleCmp, kComparable,
     "float SampleCmp(SamplerComparisonState s, float<L> location, float compare, int<D> offset?, float clamp?, out "
     "uint status?)"},
    {SampleCmp, kCubes,
     "float SampleCmp(SamplerComparisonState s, float<L> location, float compare, float clamp?, out uint status?)"},
    {SampleCmpLevelZero, kComparable,
     "float SampleCmpLevelZero(SamplerComparisonState s, float<L> location, float compare, int<D> offset?, out uint "
     "status?)"},
    {SampleCmpLevelZero, kCubes,
     "float SampleCmpLevelZero(SamplerComparisonState s, float<L> location, float compare, out uint status?)"},
    {SampleCmpLevel, kComparable,
     "float SampleCmpLevel(SamplerComparisonState s, float<L> location, float compare, float level, int<D> offset?, "
     "out uint status?)"},
    {SampleCmpLevel, kCubes,
     "float SampleCmpLevel(SamplerComparisonState s, float<L> location, float compare, float level, out uint status?)"},
    {SampleCmpBias, kComparable,
     "float SampleCmpBias(SamplerComparisonState s, float<L> location, float compare, float bias, int<D> offset?, "
     "float clamp?, out uint status?)"},
    {SampleCmpBias, kCubes,
     "float SampleCmpBias(SamplerComparisonState s, float<L> location, float compare, float bias, float clamp?, out "
     "uint status?)"},
    {SampleCmpGrad, kComparable,
     "float SampleCmpGrad(SamplerComparisonState s, float<L> location, float compare, float<D> ddx, float<D> ddy, "
     "int<D> offset?, float clamp?, out uint status?)"},
    {SampleCmpGrad, kCubes,
     "float SampleCmpGrad(SamplerComparisonState s, float<L> location, float compare, float<D> ddx, float<D> ddy, "
     "float clamp?, out uint status?)"},
    {GatherRed, kGathered, "C<4> Gather(SamplerState s, float<L> location, int<2> offset?, out uint status?)"},
    {GatherRed, kCubes, "C<4> Gather(SamplerState s, float<L> location, out uint status?)"},
    {GatherRed, kGathered, "C<4> GatherRed(SamplerState s, float<L> location, int<2> offset?, out uint status?)"},
    {GatherRed, kGathered,
     "C<4> GatherRed(SamplerState s, float<L> location, int<2> offset0, int<2> offset1, int<2> offset2, int<2> "
     "offset3, out uint status?)"},
    {GatherRed, kCubes, "C<4> GatherRed(SamplerState s, float<L> location, out uint status?)"},
    {GatherGreen, kGathered, "C<4> GatherGreen(SamplerState s, float<L> location, int<2> offset?, out uint status?)"},
    {GatherGreen, kGathered,
     "C<4> GatherGreen(SamplerState s, float<L> location, int<2> offset0, int<2> offset1, int<2> offset2, int<2> "
     "offset3, out uint status?)"},
    {GatherGreen, kCubes, "C<4> GatherGreen(SamplerState s, float<L> location, out uint status?)"},
    {GatherBlue, kGathered, "C<4> GatherBlue(SamplerState s, float<L> location, int<2> offset?, out uint status?)"},
    {GatherBlue, kGathered,
     "C<4> GatherBlue(SamplerState s, float<L> location, int<2> offset0, int<2> offset1, int<2> offset2, int<2> "
     "offset3, out uint status?)"},
    {GatherBlue, kCubes, "C<4> GatherBlue(SamplerState s, float<L> location, out uint status?)"},
    {GatherAlpha, kGathered, "C<4> GatherAlpha(SamplerState s, float<L> location, int<2> offset?, out uint status?)"},
    {GatherAlpha, kGathered,
     "C<4> GatherAlpha(SamplerState s, float<L> location, int<2> offset0, int<2> offset1, int<2> offset2, int<2> "
     "offset3, out uint status?)"},
    {GatherAlpha, kCubes, "C<4> GatherAlpha(SamplerState s, float<L> location, out uint status?)"},
    {GatherCmpRed, kGathered,
     "C<4> GatherCmp(SamplerComparisonState s, float<L> location, float compare, int<2> offset?, out uint status?)"},
    {GatherCmpRed, kCubes,
     "C<4> GatherCmp(SamplerComparisonState s, float<L> location, float compare, out uint status?)"},
    {GatherCmpRed, kGathered,
     "C<4> GatherCmpRed(SamplerComparisonState s, float<L> location, float compare, int<2> offset?, out uint status?)"},
    {GatherCmpRed, kGathered,
     "C<4> GatherCmpRed(SamplerComparisonState s, float<L> location, float compare, int<2> offset0, int<2> offset1, "
     "int<2> offset2, int<2> offset3, out uint status?)"},
    {GatherCmpRed, kCubes,
     "C<4> GatherCmpRed(SamplerComparisonState s, float<L> location, float compare, out uint status?)"},
    {GatherCmpGreen, kGathered,
     "C<4> GatherCmpGreen(SamplerComparisonState s, float<L> location, float compare, int<2> offset?, out uint "
     "status?)"},
    {GatherCmpGreen, kGathered,
     "C<4> GatherCmpGreen(SamplerComparisonState s, float<L> location, float compare, int<2> offset0, int<2> offset1, "
     "int<2> offset2, int<2> offset3, out uint status?)"},
    {GatherCmpGreen, kCubes,
     "C<4> GatherCmpGreen(SamplerComparisonState s, float<L> location, float compare, out uint status?)"},
    {GatherCmpBlue, kGathered,
     "C<4> GatherCmpBlue(SamplerComparisonState s, float<L> location, float compare, int<2> offset?, out uint "
     "status?)"},
    {GatherCmpBlue, kGathered,
     "C<4> GatherCmpBlue(SamplerComparisonState s, float<L> location, float compare, int<2> offset0, int<2> offset1, "
     "int<2> offset2, int<2> offset3, out uint status?)"},
    {GatherCmpBlue, kCubes,
     "C<4> GatherCmpBlue(SamplerComparisonState s, float<L> location, float compare, out uint status?)"},
    {GatherCmpAlpha, kGathered,
     "C<4> GatherCmpAlpha(SamplerComparisonState s, float<L> location, float compare, int<2> offset?, out uint "
     "status?)"},
    {GatherCmpAlpha, kGathered,
     "C<4> GatherCmpAlpha(SamplerComparisonState s, float<L> location, float compare, int<2> offset0, int<2> offset1, "
     "int<2> offset2, int<2> offset3, out uint status?)"},
    {GatherCmpAlpha, kCubes,
     "C<4> GatherCmpAlpha(SamplerComparisonState s, float<L> location, float compare, out uint status?)"},
    {GatherRaw, kGathered, "C<4> GatherRaw(SamplerState s, float<L> location, int<2> offset?, out uint status?)"},
    {CalculateLevelOfDetail, kSampled | kCubes, "float CalculateLevelOfDetail(Sampler s, float<D> location)"},
    {CalculateLevelOfDetailUnclamped, kSampled | kCubes,
     "float CalculateLevelOfDetailUnclamped(Sampler s, float<D> location)"},
    {WriteSamplerFeedback, receivers(Kind::FeedbackTexture2D),
     "void WriteSamplerFeedback(Texture2D t, SamplerState s, float<L> location, float clamp?)"},
    {WriteSamplerFeedback, receivers(Kind::FeedbackTexture2DArray),
     "void WriteSamplerFeedback(Texture2DArray t, SamplerState s, float<L> location, float clamp?)"},
    {WriteSamplerFeedbackBias, receivers(Kind::FeedbackTexture2D),
     "void WriteSamplerFeedbackBias(Texture2D t, SamplerState s, float<L> location, float bias, float clamp?)"},
    {WriteSamplerFeedbackBias, receivers(Kind::FeedbackTexture2DArray),
     "void WriteSamplerFeedbackBias(Texture2DArray t, SamplerState s, float<L> location, float bias, float clamp?)"},
    {WriteSamplerFeedbackLevel, receivers(Kind::FeedbackTexture2D),
     "void WriteSamplerFeedbackLevel(Texture2D t, SamplerState s, float<L> location, float level)"},
    {WriteSamplerFeedbackLevel, receivers(Kind::FeedbackTexture2DArray),
     "void WriteSamplerFeedbackLevel(Texture2DArray t, SamplerState s, float<L> location, float level)"},
    {WriteSamplerFeedbackGrad, receivers(Kind::FeedbackTexture2D),
     "void WriteSamplerFeedbackGrad(Texture2D t, SamplerState s, float<L> location, float<D> ddx, float<D> ddy, float "
     "clamp?)"},
    {WriteSamplerFeedbackGrad, receivers(Kind::FeedbackTexture2DArray),
     "void WriteSamplerFeedbackGrad(Texture2DArray t, SamplerState s, float<L> location, float<D> ddx, float<D> ddy, "
     "float clamp?)"},

    // Loads and stores
    {TextureLoad, kSampled, "E Load(int<M> location, int<D> offset?, out uint status?)"},
    {TextureLoad, kFlat | kIfWritable, "E Load(int<L> location, out uint status?)"},
    {TextureLoad, kMultisampled | kIfReadOnly, "E Load(int<L> location, int sample, int<2> offset?, out uint status?)"},
    {TextureLoad, kMultisampled | kIfWritable, "E Load(int<L> location, int sample, out uint status?)"},
    {TextureLoad, kTyped, "E Load(int<1> index, out uint status?)"},
    {StructuredLoad, kStructured, "E Load(int<1> index, out uint status?)"},
    {RawLoad, kRaw, "Data Load(uint offset, out uint status?)"},
    {RawLoad, kRaw, "uint<2> Load2(uint offset, out uint status?)"},
    {RawLoad, kRaw, "uint<3> Load3(uint offset, out uint status?)"},
    {RawLoad, kRaw, "uint<4> Load4(uint offset, out uint status?)"},
    {RawStore, kWritableRaw, "void Store(uint offset, Data value)"},
    {RawStore, kWritableRaw, "void Store2(uint offset, uint<2> value)"},
    {RawStore, kWritableRaw, "void Store3(uint offset, uint<3> value)"},
    {RawStore, kWritableRaw, "void Store4(uint offset, uint<4> value)"},
    {SubpassLoad, receivers(Kind::SubpassInput), "E SubpassLoad()"},
    {SubpassLoad, receivers(Kind::SubpassInputMS), "E SubpassLoad(int sample)"},
    {BufferAppend, receivers(Kind::AppendBuffer), "void Append(E value)"},
    {StreamAppend, kStreams, "void Append(E vertex)"},
    {RestartStrip, kStreams, "void RestartStrip()"},
    {Consume, receivers(Kind::ConsumeBuffer), "E Consume()"},
    {IncrementCounter, kStructured | kIfWritable, "uint IncrementCounter()"},
    {DecrementCounter, kStructured | kIfWritable, "uint DecrementCounter()"},

    // Sizes
    {GetDimensions, receivers(Kind::Texture1D) | kTyped | kRaw, "void GetDimensions(out uint width)"},
    {GetDimensions, receivers(Kind::Texture1D) | kIfReadOnly,
     "void GetDimensions(uint level, out uint width, out uint levels)"},
    {GetDimensions, receivers(Kind::Texture1DArray), "void GetDimensions(out uint width, out uint layers)"},
    {GetDimensions, receivers(Kind::Texture1DArray) | kIfReadOnly,
     "void GetDimensions(uint level, out uint width, out uint layers, out uint levels)"},
    {GetDimensions, receivers(Kind::Texture2D, Kind::TextureCube) | receivers(Kind::FeedbackTexture2D),
     "void GetDimensions(out uint width, out uint height)"},
    {GetDimensions, receivers(Kind::Texture2D, Kind::TextureCube) | kIfReadOnly,
     "void GetDimensions(uint level, out uint width, out uint height, out uint levels)"},
    {GetDimensions, receivers(Kind::Texture2DArray, Kind::TextureCubeArray) | receivers(Kind::FeedbackTexture2DArray),
     "void GetDimensions(out uint width, out uint height, out uint layers)"},
    {GetDimensions, receivers(Kind::Texture2DArray, Kind::TextureCubeArray) | kIfReadOnly,
     "void GetDimensions(uint level, out uint width, out uint height, out uint layers, out uint levels)"},
    {GetDimensions, receivers(Kind::Texture3D), "void GetDimensions(out uint width, out uint height, out uint depth)"},
    {GetDimensions, receivers(Kind::Texture3D) | kIfReadOnly,
     "void GetDimensions(uint level, out uint width, out uint height, out uint depth, out uint levels)"},
    {GetDimensions, receivers(Kind::Texture2DMS),
     "void GetDimensions(out uint width, out uint height, out uint samples)"},
    {GetDimensions, receivers(Kind::Texture2DMSArray),
     "void GetDimensions(out uint width, out uint height, out uint layers, out uint samples)"},
    {GetDimensions, kStructured | receivers(Kind::AppendBuffer, Kind::ConsumeBuffer),
     "void GetDimensions(out uint count, out uint stride)"},
    {GetSamplePosition, kMultisampled, "float<2> GetSamplePosition(int sample)"},

    // Atomics on raw buffers
    {InterlockedAdd, kWritableRaw, "void InterlockedAdd(uint offset, uint value, out uint original?)"},
    {InterlockedAnd, kWritableRaw, "void InterlockedAnd(uint offset, uint value, out uint original?)"},
    {InterlockedOr, kWritableRaw, "void InterlockedOr(uint offset, uint value, out uint original?)"},
    {InterlockedXor, kWritableRaw, "void InterlockedXor(uint offset, uint value, out uint original?)"},
    {InterlockedMin, kWritableRaw, "void InterlockedMin(uint offset, T value, out T original?)", kIntegers32},
    {InterlockedMax, kWritableRaw, "void InterlockedMax(uint offset, T value, out T original?)", kIntegers32},
    {InterlockedAdd, kWritableRaw, "void InterlockedAdd64(uint offset, uint64_t value, out uint64_t original?)"},
    {InterlockedAnd, kWritableRaw, "void InterlockedAnd64(uint offset, uint64_t value, out uint64_t original?)"},
    {InterlockedOr, kWritableRaw, "void InterlockedOr64(uint offset, uint64_t value, out uint64_t original?)"},
    {InterlockedXor, kWritableRaw, "void InterlockedXor64(uint offset, uint64_t value, out uint64_t original?)"},
    {InterlockedMin, kWritableRaw, "void InterlockedMin64(uint offset, T value, out T original?)", kIntegers64},
    {InterlockedMax, kWritableRaw, "void InterlockedMax64(uint offset, T value, out T original?)", kIntegers64},
    {InterlockedExchange, kWritableRaw, "void InterlockedExchange(uint offset, uint value, out uint original)"},
    {InterlockedCompareExchange, kWritableRaw,
     "void InterlockedCompareExchange(uint offset, uint compare, uint value, out uint original)"},
    {InterlockedCompareStore, kWritableRaw, "void InterlockedCompareStore(uint offset, uint compare, uint value)"},
    {InterlockedExchange, kWritableRaw,
     "void InterlockedExchange64(uint offset, uint64_t value, out uint64_t original)"},
    {InterlockedCompareExchange, kWritableRaw,
     "void InterlockedCompareExchange64(uint offset, uint64_t compare, uint64_t value, out uint64_t original)"},
    {InterlockedCompareStore, kWritableRaw,
     "void InterlockedCompareStore64(uint offset, uint64_t compare, uint64_t value)"},
    {InterlockedExchange, kWritableRaw, "void InterlockedExchangeFloat(uint offset, float value, out float original)"},
    {InterlockedCompareExchange, kWritableRaw,
     "void InterlockedCompareExchangeFloatBitwise(uint offset, float compare, float value, out float original)"},
    {InterlockedCompareStore, kWritableRaw,
     "void InterlockedCompareStoreFloatBitwise(uint offset, float compare, float value)"},

    // Ray queries
    {TraceRayInline, kQuery,
     "void TraceRayInline(RaytracingAccelerationStructure scene, uint flags, uint mask, RayDesc ray)"},
    {Proceed, kQuery, "bool Proceed()"},
    {QueryAbort, kQuery, "void Abort()"},
    {CommitNonOpaqueTriangleHit, kQuery, "void CommitNonOpaqueTriangleHit()"},
    {CommitProceduralPrimitiveHit, kQuery, "void CommitProceduralPrimitiveHit(float t)"},
    {QueryRayFlags, kQuery, "uint RayFlags()"},
    {QueryRayTMin, kQuery, "float RayTMin()"},
    {QueryWorldRayOrigin, kQuery, "float<3> WorldRayOrigin()"},
    {QueryWorldRayDirection, kQuery, "float<3> WorldRayDirection()"},
    {CandidateType, kQuery, "uint CandidateType()"},
    {CandidateProceduralPrimitiveNonOpaque, kQuery, "bool CandidateProceduralPrimitiveNonOpaque()"},
    {CandidateTriangleRayT, kQuery, "float CandidateTriangleRayT()"},
    {CommittedStatus, kQuery, "uint CommittedStatus()"},
    {CommittedRayT, kQuery, "float CommittedRayT()"},
    {CandidateInstanceIndex, kQuery, "uint CandidateInstanceIndex()"},
    {CandidateInstanceID, kQuery, "uint CandidateInstanceID()"},
    {CandidateInstanceContributionToHitGroupIndex, kQuery, "uint CandidateInstanceContributionToHitGroupIndex()"},
    {CandidateGeometryIndex, kQuery, "uint CandidateGeometryIndex()"},
    {CandidatePrimitiveIndex, kQuery, "uint CandidatePrimitiveIndex()"},
    {CandidateObjectRayOrigin, kQuery, "float<3> CandidateObjectRayOrigin()"},
    {CandidateObjectRayDirection, kQuery, "float<3> CandidateObjectRayDirection()"},
    {CandidateObjectToWorld3x4, kQuery, "float<3,4> CandidateObjectToWorld3x4()"},
    {CandidateWorldToObject3x4, kQuery, "float<3,4> CandidateWorldToObject3x4()"},
    {CandidateObjectToWorld4x3, kQuery, "float<4,3> CandidateObjectToWorld4x3()"},
    {CandidateWorldToObject4x3, kQuery, "float<4,3> CandidateWorldToObject4x3()"},
    {CandidateTriangleBarycentrics, kQuery, "float<2> CandidateTriangleBarycentrics()"},
    {CandidateTriangleFrontFace, kQuery, "bool CandidateTriangleFrontFace()"},
    {CommittedInstanceIndex, kQuery, "uint CommittedInstanceIndex()"},
    {CommittedInstanceID, kQuery, "uint CommittedInstanceID()"},
    {CommittedInstanceContributionToHitGroupIndex, kQuery, "uint CommittedInstanceContributionToHitGroupIndex()"},
    {CommittedGeometryIndex, kQuery, "uint CommittedGeometryIndex()"},
    {CommittedPrimitiveIndex, kQuery, "uint CommittedPrimitiveIndex()"},
    {CommittedObjectRayOrigin, kQuery, "float<3> CommittedObjectRayOrigin()"},
    {CommittedObjectRayDirection, kQuery, "float<3> CommittedObjectRayDirection()"},
    {CommittedObjectToWorld3x4, kQuery, "float<3,4> CommittedObjectToWorld3x4()"},
    {CommittedWorldToObject3x4, kQuery, "float<3,4> CommittedWorldToObject3x4()"},
    {CommittedObjectToWorld4x3, kQuery, "float<4,3> CommittedObjectToWorld4x3()"},
    {CommittedWorldToObject4x3, kQuery, "float<4,3> CommittedWorldToObject4x3()"},
    {CommittedTriangleBarycentrics, kQuery, "float<2> CommittedTriangleBarycentrics()"},
    {CommittedTriangleFrontFace, kQuery, "bool CommittedTriangleFrontFace()"},

    // Hit objects
    {IsMiss, kHit, "bool IsMiss()"},
    {IsHit, kHit, "bool IsHit()"},
    {IsNop, kHit, "bool IsNop()"},
    {GetRayFlags, kHit, "uint GetRayFlags()"},
    {GetRayTMin, kHit, "float GetRayTMin()"},
    {GetRayTCurrent, kHit, "float GetRayTCurrent()"},
    {GetWorldRayOrigin, kHit, "float<3> GetWorldRayOrigin()"},
    {GetWorldRayDirection, kHit, "float<3> GetWorldRayDirection()"},
    {GetObjectRayOrigin, kHit, "float<3> GetObjectRayOrigin()"},
    {GetObjectRayDirection, kHit, "float<3> GetObjectRayDirection()"},
    {GetObjectToWorld3x4, kHit, "float<3,4> GetObjectToWorld3x4()"},
    {GetObjectToWorld4x3, kHit, "float<4,3> GetObjectToWorld4x3()"},
    {GetWorldToObject3x4, kHit, "float<3,4> GetWorldToObject3x4()"},
    {GetWorldToObject4x3, kHit, "float<4,3> GetWorldToObject4x3()"},
    {GetGeometryIndex, kHit, "uint GetGeometryIndex()"},
    {GetInstanceIndex, kHit, "uint GetInstanceIndex()"},
    {GetInstanceID, kHit, "uint GetInstanceID()"},
    {GetPrimitiveIndex, kHit, "uint GetPrimitiveIndex()"},
    {GetHitKind, kHit, "uint GetHitKind()"},
    {GetShaderTableIndex, kHit, "uint GetShaderTableIndex()"},
    {GetAttributes, kHit, "void GetAttributes(out Struct attributes)"},
    {SetShaderTableIndex, kHit, "void SetShaderTableIndex(uint index)"},
    {LoadLocalRootTableConstant, kHit, "uint LoadLocalRootTableConstant(uint offset)"},

    // Work graphs
    {InputCount, receivers(Kind::GroupInput, Kind::EmptyInput), "uint Count()"},
    {FinishedCrossGroupSharing, receivers(Kind::DispatchInput) | kIfWritable, "bool FinishedCrossGroupSharing()"},
    {GetOutputRecords, receivers(Kind::NodeOutput), "GroupNodeOutputRecords GetGroupNodeOutputRecords(uint count)"},
    {GetOutputRecords, receivers(Kind::NodeOutput), "ThreadNodeOutputRecords GetThreadNodeOutputRecords(uint count)"},
    {OutputComplete, kOutputRecords, "void OutputComplete()"},
    {GroupIncrementOutputCount, receivers(Kind::EmptyOutput), "void GroupIncrementOutputCount(uint count)"},
    {ThreadIncrementOutputCount, receivers(Kind::EmptyOutput), "void ThreadIncrementOutputCount(uint count)"},
    {IsValid, receivers(Kind::NodeOutput, Kind::EmptyOutput), "bool IsValid()"},
};

constexpr NameIndex kMethodIndex(kMethods);

}  // namespace

std::span<const Overload> all_methods() { return kMethods; }
const Overload* first_method(std::string_view name) { return kMethodIndex.find(name); }
std::span<const Overload> methods_from(size_t first) { return kMethodIndex.rows_from(first); }

}  // namespace sheen::sema

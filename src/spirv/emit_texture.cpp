// Sampling, reading, writing and querying images. The instruction and its image operands follow from one record.

#include <algorithm>

#include "spirv/select.h"

namespace sheen::spirv {
namespace {

using ir::TextureOperands;

constexpr uint32_t kTexelComponents = 4;

// The same instruction, but one that also gives a residency status.
spv::Op sparse_form(spv::Op opcode) {
  switch (opcode) {
    case spv::OpImageSampleImplicitLod: return spv::OpImageSparseSampleImplicitLod;
    case spv::OpImageSampleExplicitLod: return spv::OpImageSparseSampleExplicitLod;
    case spv::OpImageSampleDrefImplicitLod: return spv::OpImageSparseSampleDrefImplicitLod;
    case spv::OpImageSampleDrefExplicitLod: return spv::OpImageSparseSampleDrefExplicitLod;
    case spv::OpImageFetch: return spv::OpImageSparseFetch;
    case spv::OpImageGather: return spv::OpImageSparseGather;
    case spv::OpImageDrefGather: return spv::OpImageSparseDrefGather;
    default: return spv::OpImageSparseRead;
  }
}

SpvId load_image(Emitter& e, const Resolved& texture) {
  const SpvId loaded = load_descriptor(e, texture);
  if (!texture.descriptor.is_combined) return loaded;
  return mark_non_uniform(e, e.code.shared(spv::OpImage, texture.descriptor.image_type, {loaded}), texture.non_uniform);
}

// An offset must be a true constant, so what was never initialised counts as zero.
Value without_undefined(ir::Constants& constants, Value value) {
  if (!value.is_constant()) return value;
  const ir::Constant constant = constants[value];
  if (constant.kind == ir::ConstantKind::Undefined) return constants.zero(constant.type);
  SmallVector<Value, 4> members;
  for (const Value member : constant.members) members.push_back(without_undefined(constants, member));
  return members.empty() ? value : constants.composite(constant.type, members);
}

TextureOperands texture_operands(Emitter& e, const Inst& inst) {
  TextureOperands operands = TextureOperands::from(e.body->operands(inst));
  for (Value& offset : operands.offsets) offset = without_undefined(e.module.constants, offset);
  return operands;
}

struct ImageAccess {
  Emitter& e;
  const Inst& inst;
  TextureOperands t = texture_operands(e, inst);
  Resolved texture = resolve_handle(e, t.texture);
  const ImageType& image = texture.descriptor.image;
  bool wants_status = (inst.flags & ir::kWantsStatus) != 0;

  SpvId sampled_image() {
    if (!t.sampler) return load_descriptor(e, texture);
    const Resolved sampler = resolve_handle(e, t.sampler);
    if (sampler.descriptor.is_combined) {
      if (!texture.descriptor.is_combined) e.environment.error("a combined sampler works only with its own texture");
      return load_descriptor(e, texture);
    }
    const SpvId type = e.writer.type(spv::OpTypeSampledImage, {texture.descriptor.image_type});
    const SpvId joined = e.code.op(spv::OpSampledImage, type, {load_image(e, texture), load_descriptor(e, sampler)});
    return mark_non_uniform(e, joined, texture.non_uniform || sampler.non_uniform);
  }

  // Appends the image operands: a mask, and then the ids that its bits call for, from the lowest bit up.
  void append_operands(WordList& words) {
    const size_t at = words.size();
    words.push_back(0);
    const auto add = [&](uint32_t bit, SpvId id) {
      words[at] |= bit;
      words.push_back(id);
    };
    if (t.bias) add(spv::ImageOperandsBiasMask, e.id(t.bias));
    if (t.level) add(spv::ImageOperandsLodMask, e.id(t.level));
    if (t.ddx) add(spv::ImageOperandsGradMask, e.id(t.ddx));
    if (t.ddy) words.push_back(e.id(t.ddy));
    if (t.offsets[1]) {
      e.environment.require(spv::CapabilityImageGatherExtended);
      add(spv::ImageOperandsConstOffsetsMask,
          e.id(e.module.constants.composite(e.module.types.array(e.type_of(t.offsets[0]), 4), t.offsets)));
    } else if (t.offsets[0].is_constant()) {
      const bool is_idle =
          inst.imm == kComputedOffset && t.offsets[0] == e.module.constants.zero(e.type_of(t.offsets[0]));
      if (!is_idle) add(spv::ImageOperandsConstOffsetMask, e.id(t.offsets[0]));
    } else if (t.offsets[0]) {
      if (inst.op != Op::Gather) e.environment.error("in Vulkan, only a gather takes an offset that is not constant");
      e.environment.require(spv::CapabilityImageGatherExtended);
      add(spv::ImageOperandsOffsetMask, e.id(t.offsets[0]));
    }
    if (t.sample) add(spv::ImageOperandsSampleMask, e.id(t.sample));
    if (t.clamp) {
      e.environment.require(spv::CapabilityMinLod);
      add(spv::ImageOperandsMinLodMask, e.id(t.clamp));
    }
    if (image.is_storage && e.environment.options().vulkan_memory_model) {
      words[at] |= spv::ImageOperandsNonPrivateTexelMask;
      if (texture.descriptor.is_coherent) {
        add(t.value ? spv::ImageOperandsMakeTexelAvailableMask : spv::ImageOperandsMakeTexelVisibleMask,
            e.device_scope());
      }
    }
    if (words[at] == 0) words.pop_back();
  }

  // Gives `length` components of the image's own type.
  SpvId access(spv::Op opcode, WordList words, uint32_t length) {
    append_operands(words);
    const TypeId type = e.vector_type(image.texel, length);
    if (!wants_status) return e.op(opcode, type, words);
    e.environment.require(spv::CapabilitySparseResidency);
    const SpvId pair_type = e.writer.type(spv::OpTypeStruct, {e.types.of(Types::kUint), e.types.of(type)});
    const SpvId pair = e.code.op(sparse_form(opcode), pair_type, words);
    e.statuses.resize(e.body->size());
    e.statuses[e.index_of(inst)] = e.op(spv::OpCompositeExtract, Types::kUint, {pair, 0});
    return e.op(spv::OpCompositeExtract, type, {pair, 1});
  }

  SpvId as_result(SpvId texel, uint32_t length) {
    const Type& result = e.shape(inst);
    if (e.types.is_relaxed(inst.type)) e.writer.relax(texel);
    return e.convert(e.slice(texel, image.texel, length, 0, result.components()), image.texel, result.scalar,
                     result.components());
  }

  SpvId sample() {
    const bool is_explicit = t.level || t.ddx;
    if (!is_explicit) e.require_quads("sampling without a level or gradients");
    WordList words{sampled_image(), e.id(t.coordinates)};
    if (!t.compare) {
      return as_result(
          access(is_explicit ? spv::OpImageSampleExplicitLod : spv::OpImageSampleImplicitLod, words, kTexelComponents),
          kTexelComponents);
    }
    words.push_back(e.id(t.compare));
    return as_result(
        access(is_explicit ? spv::OpImageSampleDrefExplicitLod : spv::OpImageSampleDrefImplicitLod, words, 1), 1);
  }

  SpvId gather() {
    if (inst.mode == ir::kGatherRaw) e.environment.error("Vulkan has no raw gather");
    if (t.compare && inst.mode != 0) e.environment.error("Vulkan gathers with a comparison only from the red channel");
    const spv::Op opcode = t.compare ? spv::OpImageDrefGather : spv::OpImageGather;
    const WordList words{sampled_image(), e.id(t.coordinates), t.compare ? e.id(t.compare) : e.uint(inst.mode)};
    const std::array<Value, 4> offsets = t.offsets;
    if (!offsets[1] || std::all_of(offsets.begin(), offsets.end(), [](Value v) { return v.is_constant(); })) {
      return as_result(access(opcode, words, kTexelComponents), kTexelComponents);
    }
    WordList texels;
    for (uint32_t i = 0; i < kTexelComponents; ++i) {
      t.offsets = {offsets[i]};
      texels.push_back(e.component(access(opcode, words, kTexelComponents), image.texel, kTexelComponents, i));
    }
    return as_result(e.construct(e.vector_type(image.texel, kTexelComponents), texels), kTexelComponents);
  }

  SpvId read() {
    spv::Op opcode = spv::OpImageRead;
    if (image.dim == spv::DimSubpassData) {
      e.require_stage(e.stage() == Stage::Pixel, "a subpass input", "pixel shaders");
      t.coordinates = e.module.constants.zero(e.module.types.vector(Scalar::Int32, 2));
      t.level = {};
    } else if (image.is_storage) {
      if (image.format == spv::ImageFormatUnknown) e.environment.require(spv::CapabilityStorageImageReadWithoutFormat);
      t.level = {};
    } else {
      opcode = spv::OpImageFetch;
      const bool has_levels = image.dim != spv::DimBuffer && !image.is_multisampled;
      t.level = has_levels ? (t.level ? t.level : e.module.constants.uint(0)) : Value();
    }
    if (image.is_multisampled && !t.sample) t.sample = e.module.constants.uint(0);
    return as_result(access(opcode, {load_image(e, texture), e.id(t.coordinates)}, kTexelComponents), kTexelComponents);
  }

  void write() {
    if (image.format == spv::ImageFormatUnknown) e.environment.require(spv::CapabilityStorageImageWriteWithoutFormat);
    if (image.is_multisampled && !t.sample) t.sample = e.module.constants.uint(0);
    t.level = {};
    const Type& given = e.shape(t.value);
    const uint32_t length = given.components();
    const SpvId texel = e.convert(e.id(t.value), given.scalar, image.texel, length);
    WordList words{load_image(e, texture), e.id(t.coordinates),
                   e.slice(texel, image.texel, length, 0, std::max(length, component_count(image.format)))};
    append_operands(words);
    e.code.effect(spv::OpImageWrite, words);
  }

  SpvId query_level() {
    e.require_quads("a level of detail");
    e.environment.require(spv::CapabilityImageQuery);
    const SpvId levels =
        e.op(spv::OpImageQueryLod, e.vector_type(Scalar::Float32, 2), {sampled_image(), e.id(t.coordinates)});
    return e.component(levels, Scalar::Float32, 2, inst.mode);
  }
};

SpvId query_image(Emitter& e, spv::Op opcode, TypeId type, const Resolved& texture, SpvId level = 0) {
  e.environment.require(spv::CapabilityImageQuery);
  const SpvId image = load_image(e, texture);
  return level != 0 ? e.op(opcode, type, {image, level}) : e.op(opcode, type, {image});
}

// Direct3D's standard patterns for 1, 2, 4, 8 and 16 samples, in sixteenths. The pattern for n begins at n.
constexpr int8_t kSamplePositions[32][2] = {
    {0, 0},   {0, 0},  {4, 4},   {-4, -4}, {-2, -6}, {6, -2}, {-6, 2},  {2, 6},  {1, -3}, {-1, 3},  {5, 1},
    {-3, -5}, {-5, 5}, {-7, -1}, {3, 7},   {7, -7},  {1, 1},  {-1, -3}, {-3, 2}, {4, -1}, {-5, -2}, {2, 5},
    {5, 3},   {3, -5}, {-2, 6},  {0, -7},  {-4, -6}, {-6, 4}, {-8, 0},  {7, -4}, {6, 7},  {-7, -8}};

}  // namespace

void mark_computed_offsets(ir::Module& module) {
  for (ir::Function& function : module.functions) {
    for (Inst& inst : function.body.insts) {
      if (inst.op != Op::Sample && inst.op != Op::Gather && inst.op != Op::Fetch) continue;
      if (TextureOperands::from(function.body.operands(inst)).offsets[0].is_inst()) inst.imm = kComputedOffset;
    }
  }
}

SpvId emit_sample(Emitter& e, const Inst& inst) { return ImageAccess{e, inst}.sample(); }
SpvId emit_gather(Emitter& e, const Inst& inst) { return ImageAccess{e, inst}.gather(); }
SpvId emit_image_read(Emitter& e, const Inst& inst) { return ImageAccess{e, inst}.read(); }
void emit_image_write(Emitter& e, const Inst& inst) { ImageAccess{e, inst}.write(); }
SpvId emit_query_lod(Emitter& e, const Inst& inst) { return ImageAccess{e, inst}.query_level(); }

SpvId emit_status(Emitter& e, const Inst& inst) {
  const Value access = e.operand(inst, 0);
  const SpvId status = access.is_inst() && !e.statuses.empty() ? e.statuses[access.inst().index] : 0;
  return status != 0 ? status : e.undefined(inst);
}

SpvId emit_query_levels(Emitter& e, const Inst& inst) {
  return query_image(e, spv::OpImageQueryLevels, Types::kUint, resolve_handle(e, e.operand(inst, 0)));
}

SpvId emit_query_size(Emitter& e, const Inst& inst) {
  const Value handle = e.operand(inst, 0);
  const ObjectKind kind = e.shape(handle).object;
  const Resolved resource = resolve_handle(e, handle, false, (inst.flags & ir::kRowMajor) != 0);
  if (!is_image(kind)) {
    const SpvId length = e.op(spv::OpArrayLength, Types::kUint, {descriptor_pointer(e, resource), 0});
    return kind == ObjectKind::RawBuffer ? e.op(spv::OpIMul, Types::kUint, {length, e.uint(4)}) : length;
  }
  const ImageType& image = resource.descriptor.image;
  const uint32_t length = image.size_components();
  const bool has_levels = !image.is_storage && !image.is_multisampled && image.dim != spv::DimBuffer;
  const SpvId size = has_levels ? query_image(e, spv::OpImageQuerySizeLod, e.uint_type(length), resource,
                                              e.operand(inst, 1) ? e.id(inst, 1) : e.uint(0))
                                : query_image(e, spv::OpImageQuerySize, e.uint_type(length), resource);
  return e.slice(size, Scalar::Uint32, length, 0, e.shape(inst).components());
}

SpvId emit_query_stride(Emitter& e, const Inst& inst) {
  const Inst& handle = e.definition(e.operand(inst, 0));
  const bool row_major =
      handle.op == Op::Handle ? e.module.resources[handle.imm].row_major : (inst.flags & ir::kRowMajor) != 0;
  return e.uint(e.types.element_stride(e.shape(handle).element, row_major));
}

SpvId emit_query_samples(Emitter& e, const Inst& inst) {
  if (!e.operand(inst, 0)) {
    e.environment.error("Vulkan cannot query the samples of the render target");
    return e.undefined(inst);
  }
  return query_image(e, spv::OpImageQuerySamples, Types::kUint, resolve_handle(e, e.operand(inst, 0)));
}

// Vulkan has no instruction for this, so the position comes from a table.
SpvId emit_sample_position(Emitter& e, const Inst& inst) {
  const SpvId count = emit_query_samples(e, inst);
  ir::Constants& constants = e.module.constants;
  SmallVector<Value, 32> positions;
  for (const auto& [x, y] : kSamplePositions) {
    const std::array<Value, 2> pair{constants.real(Types::kFloat, x / 16.0), constants.real(Types::kFloat, y / 16.0)};
    positions.push_back(constants.composite(inst.type, pair));
  }
  const TypeId table = e.module.types.array(inst.type, std::size(kSamplePositions));
  const SpvId contents = e.id(constants.composite(table, positions));
  const SpvId variable = e.writer.variable(spv::StorageClassPrivate, e.types.of(table), contents);
  const SpvId index = e.id(inst, 1);
  const SpvId is_known = e.op(spv::OpLogicalAnd, Types::kBool,
                              {e.op(spv::OpULessThan, Types::kBool, {index, count}),
                               e.op(spv::OpULessThanEqual, Types::kBool, {count, e.uint(16)})});
  const SpvId at =
      e.op(spv::OpSelect, Types::kUint, {is_known, e.op(spv::OpIAdd, Types::kUint, {count, index}), e.uint(0)});
  return load(e, {.base = e.use(variable), .storage = spv::StorageClassPrivate, .type = inst.type, .indices = {at}});
}

}  // namespace sheen::spirv

// Sampling, and loads and stores of textures and typed buffers.

#include <algorithm>
#include <bit>

#include "dxil/translate/select.h"

namespace sheen::dxil {
namespace {

using bc::Binary;
using bc::Module;
using bc::Value;
using bc::Values;

constexpr int32_t kLeastOffset = -8, kGreatestOffset = 7;
constexpr float kLeastBias = -16.0F, kGreatestBias = 15.99F;

// A texel holds booleans and 64-bit numbers as words.
bc::TypeRef texel_overload(Scalar scalar) { return storage_bits(scalar) == 64 ? Module::kI32 : stored_type(scalar); }

Value from_words(Translator& t, Value low, Value high, Scalar scalar) {
  if (scalar == Scalar::Float64) return t.dx(DxOp::MakeDouble, Module::kDouble, {low, high});
  const Value wide_low = t.cast(bc::Cast::ZExt, low, Module::kI64);
  const Value shifted = t.binary(Binary::Shl, {t.cast(bc::Cast::ZExt, high, Module::kI64), t.bitcode.i64(32)});
  return t.binary(Binary::Or, {wide_low, shifted});
}

Values to_words(Translator& t, Value value) {
  if (const auto bits = t.unit.number(value)) {
    return {t.i32(static_cast<uint32_t>(*bits)), t.i32(static_cast<uint32_t>(*bits >> 32))};
  }
  if (t.type_of(value) == Module::kDouble) {
    const Value words = t.dx(DxOp::SplitDouble, Module::kDouble, {value});
    return {t.field(words, 0), t.field(words, 1)};
  }
  const Value low = t.cast(bc::Cast::Trunc, value, Module::kI32);
  return {low, t.cast(bc::Cast::Trunc, t.binary(Binary::LShr, {value, t.bitcode.i64(32)}), Module::kI32)};
}

constexpr std::string_view kTexelTooLarge = "a texel holds at most four 32-bit components";

uint32_t offset_count(ObjectKind object) { return is_cube(object) ? 0 : dimensions_of(object); }

class TextureTranslator {
 public:
  explicit TextureTranslator(Translator& translator)
      : t_(translator),
        in_(ir::TextureOperands::from(t_.body.operands(t_.current))),
        object_(t_.type(in_.texture).object) {}

  void sample() {
    const DxOp op = sample_op();
    const Scalar texel = t_.module.types[t_.type(in_.texture).element].scalar;
    if (in_.compare && (!is_float(texel) || texel == Scalar::Float64)) {
      t_.error("only a texture of 16- or 32-bit floats can be sampled with a comparison");
    }
    add_sampled_place();
    add_offsets(in_.offsets[0], 3);
    if (in_.compare) add(in_.compare);
    if (op != DxOp::SampleCmpLevelZero) add_level_of_detail();
    define_texel(t_, t_.dx(op, overload(), arguments_));
  }

  void gather() {
    if (!in_.offsets[1]) return define_texel(t_, gather_at(in_.offsets[0]));
    if (storage_bits(t_.result().scalar) == 64) return t_.fail(kTexelTooLarge);
    Values texels;
    Value is_mapped;
    for (uint32_t corner = 0; corner < 4; ++corner) {
      const Value gathered = gather_at(in_.offsets[corner]);
      texels.push_back(t_.from_stored(t_.field(gathered, corner), t_.result().scalar));
      if ((t_.inst().flags & ir::kWantsStatus) == 0) continue;
      const Value status = check_status(t_, gathered);
      is_mapped = is_mapped ? t_.binary(Binary::And, {is_mapped, status}) : status;
    }
    texels.push_back(is_mapped);
    t_.define(texels);
  }

  void load() {
    add(in_.texture);
    if (object_ == ObjectKind::TypedBuffer) {
      add_padded(in_.coordinates, 2, Module::kI32);
      return define_texel(t_, t_.dx(DxOp::BufferLoad, overload(), arguments_));
    }
    const ir::Value level = is_multisampled(object_) ? in_.sample : in_.level;
    const bool has_level = is_multisampled(object_) || t_.type(in_.texture).access == Access::Read;
    if (level && has_level) {
      add(level);
    } else {
      arguments_.push_back(has_level ? t_.i32(0) : t_.undefined());
    }
    add_padded(in_.coordinates, 3, Module::kI32);
    if (in_.offsets[0]) {
      add_offsets(in_.offsets[0], 3);
    } else {
      add_padded({}, 3, Module::kI32);
    }
    define_texel(t_, t_.dx(DxOp::TextureLoad, overload(), arguments_));
  }

  void store() {
    const bool is_buffer = object_ == ObjectKind::TypedBuffer;
    add(in_.texture);
    add_padded(in_.coordinates, is_buffer ? 2 : 3, Module::kI32);
    append_stored_values(t_, in_.value, true, arguments_);
    DxOp op = is_buffer ? DxOp::BufferStore : DxOp::TextureStore;
    if (is_multisampled(object_)) {
      op = DxOp::TextureStoreSample;
      arguments_.push_back(in_.sample ? t_.scalar(in_.sample) : t_.i32(0));
    }
    t_.dx(op, texel_overload(t_.type(in_.value).scalar), arguments_);
  }

  void query_level() {
    add(in_.texture);
    add(in_.sampler);
    add_padded(in_.coordinates, 3, Module::kFloat);
    arguments_.push_back(t_.bitcode.i1(t_.inst().mode == 0));
    if (t_.type(in_.sampler).object == ObjectKind::ComparisonSampler && !t_.unit.has_model(8)) {
      t_.error("'CalculateLevelOfDetail' with a comparison sampler needs shader model 6.8");
    }
    t_.define(t_.dx(DxOp::CalculateLOD, Module::kFloat, arguments_));
  }

  void write_feedback() {
    DxOp op = DxOp::WriteSamplerFeedback;
    if (in_.bias) op = DxOp::WriteSamplerFeedbackBias;
    if (in_.level) op = DxOp::WriteSamplerFeedbackLevel;
    if (in_.ddx) op = DxOp::WriteSamplerFeedbackGrad;
    add(in_.value);
    add_sampled_place();
    add_level_of_detail();
    t_.dx(op, Module::kVoid, arguments_);
  }

 private:
  bc::TypeRef overload() const { return texel_overload(t_.result().scalar); }

  DxOp sample_op() const {
    if (in_.level && in_.compare) return t_.inst().mode != 0 ? DxOp::SampleCmpLevelZero : DxOp::SampleCmpLevel;
    if (in_.level) return DxOp::SampleLevel;
    if (in_.bias) return in_.compare ? DxOp::SampleCmpBias : DxOp::SampleBias;
    if (in_.ddx) return in_.compare ? DxOp::SampleCmpGrad : DxOp::SampleGrad;
    return in_.compare ? DxOp::SampleCmp : DxOp::Sample;
  }

  void add(ir::Value value) { arguments_.push_back(t_.scalar(value)); }

  // What the texture does not have must be undefined.
  void add_padded(ir::Value value, size_t count, bc::TypeRef type) {
    Values values = t_.scalars(value);
    values.resize(count, t_.undefined(type));
    arguments_.append(values);
  }

  void add_sampled_place() {
    add(in_.texture);
    add(in_.sampler);
    add_padded(in_.coordinates, 4, Module::kFloat);
  }

  void add_offsets(ir::Value offset, size_t count) {
    Values values = t_.scalars(offset);
    if (t_.inst().op != Op::Gather) check_offsets(values);
    values.resize(offset_count(object_), t_.i32(0));
    values.resize(count, t_.undefined());
    arguments_.append(values);
  }

  void check_offsets(const Values& offsets) {
    for (const Value offset : offsets) {
      const auto bits = t_.unit.number(offset);
      if (!bits && !t_.unit.has_model(7)) {
        return t_.error(
            "a texture offset that is not constant needs shader model 6.7; unrolling a loop may make it constant");
      }
      const auto number = static_cast<int32_t>(bits.value_or(0));
      if (number < kLeastOffset || number > kGreatestOffset)
        return t_.error("a texture offset must lie between -8 and 7");
    }
  }

  void add_level_of_detail() {
    if (in_.level) return add(in_.level);
    if (in_.bias) {
      const Value bias = t_.scalar(in_.bias);
      const auto bits = t_.unit.number(bias);
      const float known = std::bit_cast<float>(static_cast<uint32_t>(bits.value_or(0)));
      arguments_.push_back(bits ? t_.bitcode.f32(std::clamp(known, kLeastBias, kGreatestBias)) : bias);
    } else if (in_.ddx) {
      add_padded(in_.ddx, 3, Module::kFloat);
      add_padded(in_.ddy, 3, Module::kFloat);
    }
    add_padded(in_.clamp, 1, Module::kFloat);
  }

  Value gather_at(ir::Value offset) {
    arguments_.clear();
    add_sampled_place();
    add_offsets(offset, 2);
    if (t_.inst().mode == ir::kGatherRaw) {
      return t_.dx(DxOp::TextureGatherRaw, register_type(t_.result().scalar), arguments_);
    }
    arguments_.push_back(t_.i32(t_.inst().mode));
    if (in_.compare) add(in_.compare);
    return t_.dx(in_.compare ? DxOp::TextureGatherCmp : DxOp::TextureGather, overload(), arguments_);
  }

  Translator& t_;
  ir::TextureOperands in_;
  ObjectKind object_;
  Values arguments_;
};

}  // namespace

Value check_status(Translator& t, Value texel) {
  const auto status = static_cast<uint32_t>(t.bitcode[t.type_of(texel)].members.size() - 1);
  return t.dx(DxOp::CheckAccessFullyMapped, Module::kI32, {t.field(texel, status)});
}

void define_texel(Translator& t, Value texel) {
  const Scalar scalar = t.result().scalar;
  const bool is_in_words = storage_bits(scalar) == 64 && t.bitcode.member(t.type_of(texel), 0) == Module::kI32;
  if (t.result().components() > (is_in_words ? 2 : 4)) {
    return t.fail(kTexelTooLarge);
  }
  Values values;
  for (uint32_t at = 0; at < t.result().components(); ++at) {
    const Value first = t.field(texel, is_in_words ? at * 2 : at);
    values.push_back(is_in_words ? from_words(t, first, t.field(texel, at * 2 + 1), scalar)
                                 : t.from_stored(first, scalar));
  }
  if ((t.inst().flags & ir::kWantsStatus) != 0) values.push_back(check_status(t, texel));
  t.define(values);
}

// A typed store writes all four components, whatever the format has.
void append_stored_values(Translator& t, ir::Value value, bool is_typed, Values& arguments) {
  if (t.has_undefined_part(value)) t.error(kStoresUninitialized);
  Values stored;
  for (const Value component : t.scalars(value)) {
    const bool is_in_words = is_typed && storage_bits(t.type(value).scalar) == 64;
    stored.append(is_in_words ? to_words(t, component) : Values{t.to_stored(component)});
  }
  const uint32_t mask = is_typed ? 15 : (1U << stored.size()) - 1;
  stored.resize(4, is_typed ? stored[0] : t.undefined(t.type_of(stored[0])));
  arguments.append(stored);
  arguments.push_back(t.i8(mask));
}

void translate_sample(Translator& t) { TextureTranslator(t).sample(); }
void translate_gather(Translator& t) { TextureTranslator(t).gather(); }
void translate_texel_load(Translator& t) { TextureTranslator(t).load(); }
void translate_texel_store(Translator& t) { TextureTranslator(t).store(); }
void translate_query_lod(Translator& t) { TextureTranslator(t).query_level(); }
void translate_write_feedback(Translator& t) { TextureTranslator(t).write_feedback(); }

void translate_sample_position(Translator& t) {
  t.define_fields(t.operand(0) ? t.dx(DxOp::Texture2DMSGetSamplePosition, {t.argument(0), t.argument(1)})
                               : t.dx(DxOp::RenderTargetGetSamplePosition, {t.argument(1)}));
}

}  // namespace sheen::dxil

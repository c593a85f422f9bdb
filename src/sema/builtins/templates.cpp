// The built-in class templates, and the checks on their arguments.

#include <algorithm>
#include <bit>

#include "base/limits.h"
#include "sema/builtins.h"
#include "sema/builtins/name_index.h"
#include "sema/builtins/opaque_types.h"
#include "sema/conversions.h"

namespace sheen::sema {
namespace {

using ast::TemplateArgument;
using ast::Type;
using ast::TypeId;
using ast::TypeKind;
using enum ObjectKind;

// What the arguments mean.
enum class Form : uint8_t {
  Vector,        // <scalar = float, length = 4>
  Matrix,        // <scalar = float, rows = 4, columns = 4>
  DefaultTexel,  // <scalar or vector = float4>
  Texel,
  Multisampled,  // <scalar or vector, samples = 0>
  Data,          // <any type without objects>
  Struct,
  Patch,  // <type, control points>
  Feedback,
  RayFlags,             // <ray flags, query flags = 0>
  NodeRecord,           // <struct of numbers>
  SampledMultisampled,  // <scalar or vector = float4, samples = 0>
  Pointer,              // <type, alignment = 0>
  Same,                 // <type>, which it stands for.
};

struct Arity {
  uint8_t types;  // These come first.
  uint8_t required;
  uint8_t most;
};

constexpr Arity kArities[] = {{1, 0, 2}, {1, 0, 3}, {1, 0, 1}, {1, 1, 1}, {1, 1, 2}, {1, 1, 1}, {1, 1, 1},
                              {1, 2, 2}, {0, 1, 1}, {0, 1, 2}, {1, 1, 1}, {1, 0, 2}, {1, 1, 2}, {1, 1, 1}};

struct Template {
  std::string_view name;
  Form form;
  ObjectKind object = Legacy;
  Access access = Access::Read;
  bool has_sampler = false;

  constexpr Arity arity() const { return kArities[static_cast<size_t>(form)]; }
  constexpr bool makes_numbers() const { return form == Form::Vector || form == Form::Matrix; }
  constexpr bool is_multisampled() const { return form == Form::Multisampled || form == Form::SampledMultisampled; }
  constexpr bool holds_texels() const { return form == Form::DefaultTexel || form == Form::Texel || is_multisampled(); }
};

constexpr Access kWritable = Access::ReadWrite;
constexpr Access kOrdered = Access::RasterizerOrdered;

constexpr Template kTemplates[] = {
    {"vector", Form::Vector},
    {"matrix", Form::Matrix},
    {"Buffer", Form::DefaultTexel, TypedBuffer},
    {"Texture1D", Form::DefaultTexel, Texture1D},
    {"Texture1DArray", Form::DefaultTexel, Texture1DArray},
    {"Texture2D", Form::DefaultTexel, Texture2D},
    {"Texture2DArray", Form::DefaultTexel, Texture2DArray},
    {"Texture2DMS", Form::Multisampled, Texture2DMS},
    {"Texture2DMSArray", Form::Multisampled, Texture2DMSArray},
    {"Texture3D", Form::DefaultTexel, Texture3D},
    {"TextureCube", Form::DefaultTexel, TextureCube},
    {"TextureCubeArray", Form::DefaultTexel, TextureCubeArray},
    {"RWBuffer", Form::Texel, TypedBuffer, kWritable},
    {"RWTexture1D", Form::Texel, Texture1D, kWritable},
    {"RWTexture1DArray", Form::Texel, Texture1DArray, kWritable},
    {"RWTexture2D", Form::Texel, Texture2D, kWritable},
    {"RWTexture2DArray", Form::Texel, Texture2DArray, kWritable},
    {"RWTexture2DMS", Form::Multisampled, Texture2DMS, kWritable},
    {"RWTexture2DMSArray", Form::Multisampled, Texture2DMSArray, kWritable},
    {"RWTexture3D", Form::Texel, Texture3D, kWritable},
    {"RasterizerOrderedBuffer", Form::Texel, TypedBuffer, kOrdered},
    {"RasterizerOrderedTexture1D", Form::Texel, Texture1D, kOrdered},
    {"RasterizerOrderedTexture1DArray", Form::Texel, Texture1DArray, kOrdered},
    {"RasterizerOrderedTexture2D", Form::Texel, Texture2D, kOrdered},
    {"RasterizerOrderedTexture2DArray", Form::Texel, Texture2DArray, kOrdered},
    {"RasterizerOrderedTexture3D", Form::Texel, Texture3D, kOrdered},
    {"StructuredBuffer", Form::Data, StructuredBuffer},
    {"RWStructuredBuffer", Form::Data, StructuredBuffer, kWritable},
    {"RasterizerOrderedStructuredBuffer", Form::Data, StructuredBuffer, kOrdered},
    {"AppendStructuredBuffer", Form::Data, AppendBuffer, kWritable},
    {"ConsumeStructuredBuffer", Form::Data, ConsumeBuffer, kWritable},
    {"ConstantBuffer", Form::Struct, ConstantBuffer},
    {"TextureBuffer", Form::Struct, TextureBuffer},
    {"FeedbackTexture2D", Form::Feedback, FeedbackTexture2D, kWritable},
    {"FeedbackTexture2DArray", Form::Feedback, FeedbackTexture2DArray, kWritable},
    {"SubpassInput", Form::DefaultTexel, SubpassInput},
    {"SubpassInputMS", Form::DefaultTexel, SubpassInputMS},
    {"RayQuery", Form::RayFlags, RayQuery},
    {"InputPatch", Form::Patch, InputPatch},
    {"OutputPatch", Form::Patch, OutputPatch},
    {"PointStream", Form::Data, PointStream},
    {"LineStream", Form::Data, LineStream},
    {"TriangleStream", Form::Data, TriangleStream},
    {"DispatchNodeInputRecord", Form::NodeRecord, DispatchInput},
    {"RWDispatchNodeInputRecord", Form::NodeRecord, DispatchInput, kWritable},
    {"GroupNodeInputRecords", Form::NodeRecord, GroupInput},
    {"RWGroupNodeInputRecords", Form::NodeRecord, GroupInput, kWritable},
    {"ThreadNodeInputRecord", Form::NodeRecord, ThreadInput},
    {"RWThreadNodeInputRecord", Form::NodeRecord, ThreadInput, kWritable},
    {"NodeOutput", Form::NodeRecord, NodeOutput},
    {"NodeOutputArray", Form::NodeRecord, NodeOutputArray},
    {"GroupNodeOutputRecords", Form::NodeRecord, GroupOutputRecords},
    {"ThreadNodeOutputRecords", Form::NodeRecord, ThreadOutputRecords},
    {"vk::SampledTexture1D", Form::DefaultTexel, Texture1D, Access::Read, true},
    {"vk::SampledTexture1DArray", Form::DefaultTexel, Texture1DArray, Access::Read, true},
    {"vk::SampledTexture2D", Form::DefaultTexel, Texture2D, Access::Read, true},
    {"vk::SampledTexture2DArray", Form::DefaultTexel, Texture2DArray, Access::Read, true},
    {"vk::SampledTexture2DMS", Form::SampledMultisampled, Texture2DMS, Access::Read, true},
    {"vk::SampledTexture2DMSArray", Form::SampledMultisampled, Texture2DMSArray, Access::Read, true},
    {"vk::SampledTexture3D", Form::DefaultTexel, Texture3D, Access::Read, true},
    {"vk::SampledTextureCUBE", Form::DefaultTexel, TextureCube, Access::Read, true},
    {"vk::SampledTextureCUBEArray", Form::DefaultTexel, TextureCubeArray, Access::Read, true},
    {"vk::BufferPointer", Form::Pointer},
    {"vk::ext_result_id", Form::Same},
};
constexpr NameIndex kTemplateIndex(kTemplates);

constexpr int64_t kMaxShapeSize = 4;
constexpr int64_t kMaxSamples = 128;
constexpr int64_t kMaxControlPoints = 32;
constexpr int64_t kForceMicromapTwoState = 0x400;
constexpr uint32_t kTexelBits = 128;

class Instantiator {
 public:
  Instantiator(Context& context, ast::Ast& ast, const Template& row, std::span<const TemplateArgument> arguments,
               SourceLoc loc)
      : context_(context), ast_(ast), row_(row), arguments_(arguments), loc_(loc) {}

  TypeId run() {
    if (!check_arity()) return ast_.types.error();
    if (row_.arity().types != 0 && !arguments_.empty() && element().kind == TypeKind::Error) return ast_.types.error();
    if (row_.form == Form::Same) return arguments_[0].type;
    const Type type = row_.makes_numbers() ? number() : row_.form == Form::Pointer ? pointer() : object();
    return has_failed_ ? ast_.types.error() : ast_.types.intern(type);
  }

 private:
  template <typename... Args>
  void fail(fmt::format_string<Args...> text, Args&&... args) {
    context_.diags.error(loc_, text, std::forward<Args>(args)...);
    has_failed_ = true;
  }

  const Type& element() const { return ast_.types[arguments_[0].type]; }
  std::string element_name() const { return ast::type_name(ast_, arguments_[0].type); }

  bool check_arity() {
    const Arity arity = row_.arity();
    if (arguments_.size() < arity.required || arguments_.size() > arity.most) {
      fail("'{1}' is given too {0} arguments in '<>'", arguments_.size() < arity.required ? "few" : "many", row_.name);
      return false;
    }
    for (size_t i = 0; i < arguments_.size(); ++i) {
      if (arguments_[i].is_value == (i >= arity.types)) continue;
      fail("template argument {} of '{}' must be {}", i + 1, row_.name,
           i < arity.types ? "a type" : "a constant integer");
    }
    return !has_failed_;
  }

  uint32_t value(size_t position, int64_t fallback, int64_t lowest, int64_t highest) {
    const int64_t given = position < arguments_.size() ? arguments_[position].value : fallback;
    if (given < lowest || given > highest) {
      fail("template argument {} of '{}' is {}, but must be between {} and {}", position + 1, row_.name, given, lowest,
           highest);
    }
    return static_cast<uint32_t>(given);
  }

  Type number() {
    Type type{.kind = row_.form == Form::Vector ? TypeKind::Vector : TypeKind::Matrix, .scalar = Scalar::Float32};
    if (!arguments_.empty()) {
      if (element().kind != TypeKind::Scalar && element().kind != TypeKind::Enum)
        fail("'{}' needs a scalar type, not '{}'", row_.name, element_name());
      type.scalar = element().scalar;
      type.qualifiers.normalization = element().qualifiers.normalization;
    }
    type.columns =
        static_cast<uint16_t>(row_.form == Form::Vector ? vector_length() : value(2, kMaxShapeSize, 1, kMaxShapeSize));
    if (row_.form == Form::Matrix) type.rows = static_cast<uint8_t>(value(1, kMaxShapeSize, 1, kMaxShapeSize));
    return type;
  }

  uint32_t vector_length() {
    const uint32_t length = value(1, kMaxShapeSize, 1, limits::kVectorLength);
    if (has_failed_ || length <= kShortVectorLength) return length;
    if (!context_.target.has_long_vectors) {
      fail("vectors of more than four components are not supported in SPIR-V");
    } else if (context_.options.model < Version{6, 9}) {
      fail("a vector of {} components needs shader model 6.9", length);
    }
    return length;
  }

  Type pointer() {
    const uint32_t alignment = value(1, 0, 0, UINT32_MAX);
    if (alignment != 0 && !std::has_single_bit(alignment)) fail("a pointer's alignment must be a power of two");
    if (element().kind == TypeKind::Void || contains_object(ast_, arguments_[0].type))
      fail("'{}' cannot point to '{}'", row_.name, element_name());
    return {.kind = TypeKind::BufferPointer, .element = arguments_[0].type, .count = alignment};
  }

  Type object() {
    Type type{.kind = TypeKind::Object, .object = row_.object, .access = row_.access, .has_sampler = row_.has_sampler};
    if (row_.arity().types != 0) {
      type.element = arguments_.empty() ? ast_.types.vector(Scalar::Float32, 4) : arguments_[0].type;
      if (!arguments_.empty()) check_element();
    }
    if (row_.is_multisampled()) type.count = value(1, 0, 0, kMaxSamples);
    if (row_.form == Form::Patch) type.count = value(1, 0, row_.object == InputPatch ? 1 : 0, kMaxControlPoints);
    if (row_.form == Form::Feedback) type.count = value(0, 0, 0, 1);
    if (row_.form == Form::RayFlags) type.count = ray_flags();
    return type;
  }

  uint32_t ray_flags() {
    const uint32_t flags = value(0, 0, 0, INT32_MAX);
    if (value(1, 0, 0, 1) != 0) {
      if (context_.options.model < Version{6, 9}) fail("opacity micromaps need shader model 6.9");
      return flags | kAllowsMicromaps;
    }
    if ((flags & kForceMicromapTwoState) != 0)
      fail("RAY_FLAG_FORCE_OMM_2_STATE needs RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS as the second argument");
    return flags;
  }

  void check_element() {
    const Type& type = element();
    const Type& inner = ast_.types[ast_.types.innermost(arguments_[0].type)];
    if (row_.holds_texels()) {
      if (type.kind != TypeKind::Scalar && type.kind != TypeKind::Vector) {
        fail("a texel is a scalar or a vector; keep '{}' in a StructuredBuffer", element_name());
      } else if (type.is_long_vector() || type.components() * storage_bits(type.scalar) > kTexelBits) {
        fail("a texel holds at most four components and 16 bytes; keep larger elements in a StructuredBuffer");
      }
    } else if ((row_.form == Form::Struct || row_.form == Form::NodeRecord) && type.kind != TypeKind::Record) {
      fail("'{}' needs a struct, not '{}'", row_.name, element_name());
    } else if (inner.kind == TypeKind::Void || inner.kind == TypeKind::Object || inner.kind == TypeKind::String ||
               (row_.form == Form::Struct ? contains_value_object : contains_object)(ast_, arguments_[0].type)) {
      fail("'{}' cannot hold '{}'", row_.name, element_name());
    } else if (!is_structured(row_.object) && contains_long_vector(ast_, arguments_[0].type)) {
      fail("'{}' cannot hold a long vector; of the buffers, only structured and byte-address ones can", row_.name);
    } else if (row_.form == Form::NodeRecord && flat_count(ast_, arguments_[0].type) == 0) {
      fail("'{}' holds nothing; a node that needs no data has an EmptyNodeInput or EmptyNodeOutput", element_name());
    }
  }

  Context& context_;
  ast::Ast& ast_;
  const Template& row_;
  std::span<const TemplateArgument> arguments_;
  SourceLoc loc_;
  bool has_failed_ = false;
};

BuiltinTemplateId id_of(const Template* row) { return BuiltinTemplateId(static_cast<uint32_t>(row - kTemplates)); }

// The templates of inline SPIR-V are numbered after the rows here.
BuiltinTemplateId id_of(ast::OpaqueForm form) {
  return BuiltinTemplateId(static_cast<uint32_t>(std::size(kTemplates) + static_cast<size_t>(form)));
}
std::optional<ast::OpaqueForm> opaque_form_of(BuiltinTemplateId id) {
  if (id.index < std::size(kTemplates)) return std::nullopt;
  return static_cast<ast::OpaqueForm>(id.index - std::size(kTemplates));
}

}  // namespace

std::string_view Builtins::name_of_template(BuiltinTemplateId id) {
  const std::optional<ast::OpaqueForm> form = opaque_form_of(id);
  return form ? ast::kOpaqueForms[static_cast<size_t>(*form)] : kTemplates[id.index].name;
}

bool Builtins::needs_complete_arguments(BuiltinTemplateId id) {
  return !opaque_form_of(id) && kTemplates[id.index].form != Form::Pointer;
}

TypeId Builtins::buffer_pointer(const BuiltinCall& cast) {
  return instantiate(find_template("vk::BufferPointer"), cast.template_arguments, cast.loc);
}

std::vector<std::string_view> Builtins::template_names() { return names_of(kTemplates); }

BuiltinTemplateId Builtins::find_template(std::string_view name) const {
  const Template* row = kTemplateIndex.find(name);
  if (row == nullptr) {
    const std::string_view* form = std::ranges::find(ast::kOpaqueForms, name);
    if (form == std::end(ast::kOpaqueForms)) return {};
    return id_of(static_cast<ast::OpaqueForm>(form - std::begin(ast::kOpaqueForms)));
  }
  return is_subpass_input(row->object) && !context_.target.has_vulkan_syntax ? BuiltinTemplateId() : id_of(row);
}

TypeId Builtins::instantiate(BuiltinTemplateId id, std::span<const TemplateArgument> arguments, SourceLoc loc) {
  if (const auto form = opaque_form_of(id)) return opaque_type(context_, ast_, tables_, {*form, arguments}, loc);
  return Instantiator(context_, ast_, kTemplates[id.index], arguments, loc).run();
}

BuiltinTemplateId Builtins::template_of(TypeId id, std::vector<TemplateArgument>& arguments) {
  const Type& type = ast_.types[id];
  const auto add_value = [&](uint32_t value) {
    arguments.push_back({.type = ast_.types.scalar(Scalar::Int32), .is_value = true, .value = value});
  };
  if (type.kind == TypeKind::Vector || type.kind == TypeKind::Matrix) {
    arguments.push_back({ast_.types.scalar(type.scalar)});
    if (type.kind == TypeKind::Matrix) add_value(type.rows);
    add_value(type.columns);
    return find_template(type.kind == TypeKind::Vector ? "vector" : "matrix");
  }
  if (type.kind == TypeKind::BufferPointer) {
    arguments.push_back({type.element});
    add_value(type.count);
    return find_template("vk::BufferPointer");
  }
  if (type.kind == TypeKind::Opaque) {
    const ast::OpaqueType& opaque = ast_.opaques[type.opaque()];
    arguments.assign(opaque.arguments.begin(), opaque.arguments.end());
    return id_of(opaque.form);
  }
  for (const Template& row : kTemplates) {
    if (row.object == Legacy || !type.is_object(row.object)) continue;
    if (type.access != row.access || type.has_sampler != row.has_sampler) continue;
    if (row.arity().types != 0) arguments.push_back({type.element});
    if (row.form == Form::RayFlags) {
      add_value(ray_flags_of(type.count));
      if (query_flags_of(type.count) != 0) add_value(query_flags_of(type.count));
    } else if (row.arity().most > row.arity().types) {
      add_value(type.count);
    }
    return id_of(&row);
  }
  return {};
}

}  // namespace sheen::sema

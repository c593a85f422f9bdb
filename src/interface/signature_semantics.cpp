// Decides what each element's semantic means where it stands, and checks its type, index and interpolation.

#include "base/hash_index.h"
#include "interface/signature_steps.h"
#include "interface/system_values.h"

namespace sheen::iface {
namespace {

constexpr Warning kLegacySemantic{.name = "dx9-deprecation", .is_advice = true};
constexpr uint32_t kRenderTargets = 8;
constexpr size_t kMaxNameLength = 64;

// Direct3D 9's names, which -Gec still accepts.
struct LegacyName {
  SignaturePoint point;
  std::string_view name;
  SystemValue value;
};

constexpr LegacyName kLegacyNames[] = {
    {SignaturePoint::VertexOut, "POSITION", SystemValue::Position},
    {SignaturePoint::PixelIn, "VPOS", SystemValue::Position},
    {SignaturePoint::PixelOut, "COLOR", SystemValue::Target},
    {SignaturePoint::PixelOut, "DEPTH", SystemValue::Depth},
};

TypeClasses class_of(Scalar scalar) {
  if (scalar == Scalar::Bool) return kBools;
  if (is_float(scalar)) return kFloats;
  return is_signed(scalar) ? kInts : kUints;
}

std::string expected_type(const SystemValueInfo& value) {
  const std::string_view scalar = (value.types & kFloats) ? "float" : (value.types & kBools) ? "bool" : "uint";
  if (value.max_columns == 1) return std::string(scalar);
  if (value.min_columns == value.max_columns) return fmt::format("{}{}", scalar, value.max_columns);
  return fmt::format("{0} to {0}{1}", scalar, value.max_columns);
}

InterpolationMode interpolation_of(const SignatureElement& element, SignaturePoint point) {
  using enum InterpolationMode;
  const ast::Interpolation& declared = element.declared_interpolation;
  if (info(point).packing != Packing::Vertex) return Undefined;
  if (declared.constant) return Constant;
  // DXC's default is the same for `snorm` and `unorm` floats as for integers, and stages must agree with it.
  const bool is_plain_float = is_float(element.scalar) && element.field->normalization == Normalization::None;
  if (!declared.any() && (!is_plain_float || point == SignaturePoint::MeshPrimitiveOut)) return Constant;
  if (declared.noperspective || element.system_value == SystemValue::Position) {
    return declared.sample ? NoPerspectiveSample : declared.centroid ? NoPerspectiveCentroid : NoPerspective;
  }
  return declared.sample ? LinearSample : declared.centroid ? LinearCentroid : Linear;
}

uint32_t highest_index(const SignatureElement& element) {
  switch (element.system_value) {
    case SystemValue::None:
    case SystemValue::ClipDistance:
    case SystemValue::CullDistance: return UINT32_MAX;
    case SystemValue::Target: return kRenderTargets - 1;
    case SystemValue::Barycentrics: return 1;
    case SystemValue::TessFactor: return 3;
    case SystemValue::InsideTessFactor: return 1;
    default: return 0;
  }
}

// Only a broadcasting node has a grid of groups, and a thread node has no group at all.
bool suits_launch(SystemValue value, NodeLaunch launch) {
  const bool is_within_group = value == SystemValue::GroupThreadID || value == SystemValue::GroupIndex;
  return launch == NodeLaunch::Broadcasting || (launch == NodeLaunch::Coalescing && is_within_group);
}

// One row of an element, for finding a semantic that is used twice.
struct Row {
  const SignatureElement* element;
  uint32_t index;
};

struct Classifier {
  Context& context;
  EntryPoint& entry;
  const bool is_packed = context.target.packs_signatures;
  std::vector<Row> rows;
  HashIndex<Id<Row>> row_index;

  template <typename... Args>
  void reject(const SignatureElement& element, fmt::format_string<Args...> text, Args&&... args) {
    const SourceLoc loc = context.target.blames_entry_for_semantics ? entry.loc : element.loc;
    context.diags.error(loc, text, std::forward<Args>(args)...);
    if (loc != element.loc) context.diags.note(element.loc, "'{}' is used here", element.name);
  }

  std::optional<SystemValue> find_value(const SignatureElement& element, SignaturePoint point) {
    if (context.options.language.backward_compatible) {
      for (const LegacyName& legacy : kLegacyNames) {
        if (legacy.point != point || !same_name(legacy.name, element.name)) continue;
        context.diags.warn(kLegacySemantic, element.loc, "Direct3D 9's semantic '{}' is read as '{}'", element.name,
                           info(legacy.value).name);
        return legacy.value;
      }
    }
    return find_system_value(element.name);
  }

  bool resolve(SignatureElement& element, SignaturePoint point) {
    const std::optional<SystemValue> value = find_value(element, point);
    if (!value) {
      context.diags.error(element.loc, "'{}' is not a system value, and only those may begin with 'SV_'", element.name);
      return false;
    }
    const SystemValueInfo& facts = info(*value);
    element.treatment = facts.treatment_at(point);
    if (element.treatment == Treatment::Unavailable) {
      context.diags.error(element.loc, "semantic '{}' is not allowed on {}", element.name, info(point).description);
      return false;
    }
    if (entry.stage == Stage::Node && !suits_launch(*value, entry.attributes->node->launch)) {
      context.diags.error(element.loc, "a node that is launched in this way has no '{}'", element.name);
      return false;
    }
    if (context.options.model < Version{6, facts.minor_model}) {
      // A struct of semantics is often shared, and it is the shader that has the model.
      reject(element, "semantic '{}' needs shader model 6.{}", element.name, facts.minor_model);
      return false;
    }
    if (element.treatment != Treatment::Arbitrary) element.system_value = *value;
    if (is_packed && element.system_value != SystemValue::None) element.name = facts.name;
    if (element.treatment != Treatment::Operation) element.signature = info(point).signature;
    return true;
  }

  void check_unique(const SignatureElement& element) {
    // Coverage and inner coverage exclude each other.
    const auto name_of = [](const SignatureElement& one) {
      return one.system_value == SystemValue::InnerCoverage ? info(SystemValue::Coverage).name : one.name;
    };
    const std::string_view name = is_packed ? name_of(element) : element.name;
    // In Vulkan a user's semantic is only a name, so `A`, `a` and `A0` differ.
    const bool is_told_by_spelling = !is_packed && element.system_value == SystemValue::None;
    for (const uint32_t index : element.indices) {
      const uint64_t hash = hash_words(hash_name(name), index, element.port, element.stream);
      const Id<Row> earlier = row_index.find(hash, [&](Id<Row> id) {
        const SignatureElement& other = *rows[id.index].element;
        return rows[id.index].index == index && other.port == element.port && other.stream == element.stream &&
               same_name(is_packed ? name_of(other) : other.name, name) &&
               (!is_told_by_spelling || other.vulkan_semantic == element.vulkan_semantic);
      });
      if (earlier) {
        const SignatureElement& other = *rows[earlier.index].element;
        if (same_name(other.name, element.name)) {
          reject(element, "semantic '{}' with index {} is used more than once", element.name, index);
        } else {
          reject(element, "'{}' and '{}' cannot both be used", other.name, element.name);
        }
        return;
      }
      row_index.insert(hash, Id<Row>(uint32_t(rows.size())));
      rows.push_back({&element, index});
      // Vulkan has one variable for a whole array.
      if (!is_packed) return;
    }
  }

  void check_index(const SignatureElement& element) {
    const uint32_t highest = highest_index(element);
    if (element.system_value == SystemValue::Barycentrics && element.rows > 1) {
      return reject(element, "'{}' cannot be an array or a matrix", element.name);
    }
    if (element.treatment == Treatment::TessFactor && element.indices[0] != 0) {
      return reject(element, "'{}' takes no index; declare all its factors as one array", element.name);
    }
    if (element.indices.empty() || element.indices.back() <= highest) return;
    if (highest == 0) {
      reject(element, "'{}' takes neither an index nor an array", element.name);
    } else {
      reject(element, "'{}' has index {}, but the highest is {}", element.name, element.indices.back(), highest);
    }
  }

  void check_type(const SignatureElement& element) {
    const SystemValueInfo& facts = info(element.system_value);
    // A value that is read by an operation of its own, and not from a signature, converts to any type.
    const bool is_converted = element.treatment == Treatment::Operation;
    const TypeClasses allowed = is_converted ? kAnyType : facts.types;
    const bool needs_32_bits =
        element.signature != SignatureKind::None &&
        (element.system_value == SystemValue::Coverage || element.system_value == SystemValue::IsFrontFace);
    const bool is_narrow = storage_bits(element.scalar) == 16 || is_min_precision(element.scalar);
    if (storage_bits(element.scalar) == 64 && !is_converted) {
      reject(element, "'{}' has a 64-bit type, which cannot pass between stages", element.name);
    } else if (!(allowed & class_of(element.scalar)) || element.columns < facts.min_columns ||
               element.columns > facts.max_columns || (needs_32_bits && is_narrow)) {
      reject(element, "'{}' must be declared as {}", element.name, expected_type(facts));
    }
  }

  void check_interpolation(const SignatureElement& element, SignaturePoint point) {
    const InterpolationMode mode = element.interpolation;
    if (element.signature == SignatureKind::None || mode == InterpolationMode::Undefined) return;
    if (mode == InterpolationMode::Constant) {
      if (element.system_value == SystemValue::Barycentrics) {
        reject(element, "'{}' cannot be 'nointerpolation'", element.name);
      }
    } else if (point == SignaturePoint::MeshPrimitiveOut) {
      reject(element, "'{}' belongs to a primitive, so it cannot be interpolated", element.name);
    } else if (!is_float(element.scalar)) {
      reject(element, "'{}' is not floating-point, so it cannot be interpolated", element.name);
    }
  }

  void classify(SignatureElement& element) {
    const std::optional<SignaturePoint> point = signature_point(entry.stage, element.port);
    if (!point) {
      reject(element, "a {} shader cannot have '{}' as this kind of input or output", name_of(entry.stage),
             element.name);
      return;
    }
    const bool is_builtin =
        context.target.has_vulkan_builtins && (element.name.empty() || !element.field->annotations->vk.builtin.empty());
    if (!is_builtin && !resolve(element, *point)) return;
    element.interpolation = interpolation_of(element, *point);
    if (is_builtin) return;
    const bool may_repeat = element.treatment == Treatment::Operation &&
                            (is_packed ? *point != SignaturePoint::PixelIn : *point == SignaturePoint::ComputeIn);
    if (!may_repeat) check_unique(element);
    if (!is_packed) return;
    if (element.name.size() > kMaxNameLength) {
      reject(element, "semantic '{}' is longer than {} characters", element.name, kMaxNameLength);
    }
    check_index(element);
    check_type(element);
    check_interpolation(element, *point);
  }
};

}  // namespace

void classify_elements(Context& context, EntryPoint& entry) {
  Classifier classifier{context, entry};
  for (SignatureElement& element : entry.elements) classifier.classify(element);
}

}  // namespace sheen::iface

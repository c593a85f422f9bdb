#include "link/settle.h"

#include <algorithm>
#include <set>
#include <tuple>
#include <unordered_set>
#include <vector>

#include "interface/layout.h"

namespace sheen::link {
namespace {

using ir::TypeKind;

// What a type holds, at any depth, that not every shader may have.
enum TypeNeed : uint8_t { kNative16Bit = 1, kMinPrecision = 2, kLongVector = 4 };

// By type. What a type holds is older than it.
std::vector<uint8_t> needs_of_types(const ir::Types& types) {
  std::vector<uint8_t> needs(types.size());
  for (const ir::TypeId id : IdRange<ir::TypeId>{0, types.size()}) {
    const ir::Type& type = types[id];
    uint8_t& own = needs[id.index];
    if (type.element) own = needs[type.element.index];
    if (type.kind == TypeKind::Struct) {
      for (const iface::Field& field : types.fields(id)) own |= needs[field.type.index];
    }
    if (!type.is_numeric()) continue;
    if (storage_bits(type.scalar) == 16) own |= kNative16Bit;
    if (is_min_precision(type.scalar)) own |= kMinPrecision;
    if (type.is_long_vector()) own |= kLongVector;
  }
  return needs;
}

// Compares the offsets that two sets of options give to a constant buffer.
struct LayoutComparison {
  const ir::Types& types;
  iface::LayoutEngine first;
  iface::LayoutEngine second;
  std::unordered_set<uint32_t> compared;

  bool agrees(ir::TypeId type) {
    type = types.innermost(type);
    if (types[type].kind != TypeKind::Struct || !compared.insert(type.index).second) return true;
    const iface::Layout a = first.of(type);
    const iface::Layout b = second.of(type);
    return a.size == b.size && std::ranges::equal(a.field_offsets, b.field_offsets) &&
           std::ranges::all_of(types.fields(type), [&](const iface::Field& field) { return agrees(field.type); });
  }
};

class Settler {
 public:
  Settler(ir::Module& module, std::span<const Library* const> origins, Options& options)
      : module_(module), diags_(module.context.diags), origins_(origins), options_(options) {}

  void run() {
    survey_types();
    merge_settings();
    choose_precision();
    if (long_vectors_) need_model(9, module_[long_vectors_].loc, "a long vector");
    for (const ir::Entry& entry : module_.entries) check_entry(entry.interface_data);
    for (const ir::FunctionId id : module_.function_ids()) check_function(module_[id], origins_[id.index]->settings);
  }

 private:
  void survey_types() {
    const std::vector<uint8_t> needs = needs_of_types(module_.types);
    for (const ir::FunctionId id : module_.function_ids()) {
      const ir::Body& body = module_[id].body;
      uint8_t all = 0;
      for (const ir::Inst& inst : body.insts) all |= needs[inst.type.index];
      for (const ir::Value operand : body.operand_pool) {
        if (operand.is_constant()) all |= needs[module_.constants[operand].type.index];
        if (operand.is_global()) all |= needs[module_.globals[operand.global()].type.index];
      }
      if ((all & kNative16Bit) != 0 && !native_16bit_) native_16bit_ = id;
      if ((all & kMinPrecision) != 0 && !min_precision_) min_precision_ = id;
      if ((all & kLongVector) != 0 && !long_vectors_) long_vectors_ = id;
    }
  }

  bool any(bool Settings::*flag) const {
    return std::ranges::any_of(origins_, [&](const Library* library) { return library->settings.*flag; });
  }
  bool all(bool Settings::*flag) const {
    return std::ranges::all_of(origins_, [&](const Library* library) { return library->settings.*flag; });
  }

  // Where libraries differ, the choice is the one under which the code of all is right.
  void merge_settings() {
    DxilOptions& dxil = options_.dxil;
    if (!any(&Settings::is_optimized)) options_.optimization = 0;
    options_.ieee_strict |= any(&Settings::ieee_strict);
    options_.debug_info |= any(&Settings::has_places);
    options_.language.row_major = origins_[0]->settings.row_major;
    options_.language.payload_qualifiers = options_.model >= Version{6, 6} && any(&Settings::payload_qualifiers);
    dxil.all_resources_bound |= all(&Settings::all_resources_bound);
    dxil.resources_may_alias |= any(&Settings::resources_may_alias);
    module_.precise_is_pending = any(&Settings::holds_precise);
    for (const Library* library : origins_) {
      const Settings& settings = library->settings;
      options_.language.version = std::min(options_.language.version, settings.language_version);
      dxil.root_signature_version.minor = std::min(dxil.root_signature_version.minor, settings.root_signature_minor);
      if (options_.flow == FlowPreference::None) options_.flow = settings.flow;
    }
  }

  void choose_precision() {
    if (native_16bit_ && min_precision_) {
      diags_.error({}, "'{}' of '{}' has 16-bit types, but '{}' of '{}' has minimum precision; compile both with {}",
                   module_[native_16bit_].name, origins_[native_16bit_.index]->name, module_[min_precision_].name,
                   origins_[min_precision_.index]->name, "-enable-16bit-types");
    }
    if (native_16bit_) need_model(2, module_[native_16bit_].loc, "a 16-bit type");
    options_.language.native_16bit =
        native_16bit_ || (!min_precision_ && options_.model >= Version{6, 2} && any(&Settings::native_16bit));
  }

  // The back end checks operations against the model. These are the rules that only the front end knew.
  void need_model(uint8_t minor, SourceLoc loc, std::string_view what) {
    if (options_.model < Version{6, minor}) diags_.error(loc, "{} needs shader model 6.{}", what, minor);
  }

  void check_entry(const iface::EntryPoint& entry) {
    if (entry.stage == Stage::Node) need_model(8, entry.loc, "a node shader");
    if (const std::optional<ast::WaveSize>& size = entry.attributes->wave_size)
      need_model(size->max != 0 ? 8 : 6, entry.loc, "this form of [WaveSize]");
  }

  void check_function(ir::Function& function, const Settings& own) {
    if (options_.denormals != Denormals::Any) function.denormals = options_.denormals;
    if (function.linkage == ir::Linkage::Entry && function.denormals != Denormals::Any)
      need_model(2, function.loc, "-denorm");
    const LanguageOptions& chosen = options_.language;
    const bool may_move_constants = own.row_major != chosen.row_major || own.native_16bit != chosen.native_16bit;
    for (const ir::Inst& inst : function.body.insts) {
      if (inst.op == ir::Op::Barrier && (inst.mode & ir::kBarrierReorderScope) != 0)
        need_model(9, inst.location.source, "REORDER_SCOPE");
      if (inst.op == ir::Op::BufferContents && may_move_constants) check_offsets(inst, own);
    }
  }

  // Two options move a few kinds of member, and a module has only one layout for each type.
  void check_offsets(const ir::Inst& contents, const Settings& own) {
    if (!compared_buffers_.emplace(contents.type.index, own.row_major, own.native_16bit).second) return;
    const auto engine = [&](bool row_major, bool native_16bit) {
      return iface::LayoutEngine(module_.types, module_.context.arena, iface::LayoutRules::ConstantBuffer,
                                 {.row_major = row_major, .native_16bit = native_16bit});
    };
    const ir::TypeId type = module_.types[contents.type].element;
    LayoutComparison comparison{module_.types, engine(own.row_major, own.native_16bit),
                                engine(options_.language.row_major, options_.language.native_16bit)};
    if (!type || comparison.agrees(type)) return;
    diags_.error(contents.location.source,
                 "the offsets in '{}' depend on -Zpr or -enable-16bit-types, in which the libraries differ",
                 module_.types.name(type));
  }

  ir::Module& module_;
  Diagnostics& diags_;
  std::span<const Library* const> origins_;
  Options& options_;
  std::set<std::tuple<uint32_t, bool, bool>> compared_buffers_;
  ir::FunctionId native_16bit_, min_precision_, long_vectors_;  // The first function that has each.
};

}  // namespace

void settle_options(ir::Module& module, std::span<const Library* const> origins, Options& options) {
  Settler(module, origins, options).run();
}

}  // namespace sheen::link

// Writes link data. read.cpp mirrors it.

#include "link/snapshot.h"

#include <algorithm>
#include <cassert>
#include <cstring>
#include <unordered_map>
#include <utility>

#include "base/hash_index.h"
#include "base/sources.h"
#include "link/format.h"
#include "link/variables.h"

namespace sheen::link {
namespace {

void append_number(std::vector<uint8_t>& bytes, uint64_t value) {
  for (; value >= 0x80; value >>= 7) bytes.push_back(static_cast<uint8_t>(value | 0x80));
  bytes.push_back(static_cast<uint8_t>(value));
}

Settings settings_of(const ir::Module& module, bool has_places) {
  const Options& options = module.context.options;
  return {.language_version = options.language.version,
          .flow = options.flow,
          .root_signature_minor = options.dxil.root_signature_version.minor,
          .is_optimized = options.optimization > 0,
          .ieee_strict = options.ieee_strict,
          .native_16bit = options.language.native_16bit,
          .row_major = options.language.row_major,
          .payload_qualifiers = options.language.payload_qualifiers,
          .all_resources_bound = options.dxil.all_resources_bound,
          .resources_may_alias = options.dxil.resources_may_alias,
          .holds_precise = module.precise_is_pending,
          .has_places = has_places,
          .has_variables = has_places && module.debug};
}

// For each resource, the first of its group. The back end finds the resources inside a ConstantBuffer by their places
// behind it, so they are stored together.
std::vector<uint32_t> group_leaders(std::span<const iface::Resource> resources) {
  std::vector<uint32_t> leaders;
  for (const iface::Resource& resource : resources) {
    const auto own = static_cast<uint32_t>(leaders.size());
    const iface::Resource* outer = own == 0 ? nullptr : &resources[leaders.back()];
    const bool is_inside = outer != nullptr && resource.is_struct_member && !outer->is_struct_member &&
                           resource.name.starts_with(outer->name) &&
                           resource.name.substr(outer->name.size()).starts_with('.');
    leaders.push_back(is_inside ? leaders.back() : own);
  }
  return leaders;
}

// The order in which the things of one table were defined.
struct Numbering {
  explicit Numbering(size_t size) : positions(size) {}

  uint32_t reference(uint32_t index) const {
    return positions[index] == 0 ? uint32_t{kDefinedHere} : positions[index] - 1 + kFirstKnown;
  }
  void define(uint32_t index) { positions[index] = ++count; }

  std::vector<uint32_t> positions;  // From one; zero until it is defined.
  uint32_t count = 0;
};

class Writer final : public Coder {
 public:
  Writer(const ir::Module& module, bool with_places, std::vector<uint8_t>& bytes)
      : module_(module),
        sources_(module.context.sources),
        bytes_(bytes),
        with_places_(with_places),
        leaders_(group_leaders(module.resources)),
        functions_(module.functions.size()),
        types_(module.types.size()),
        constants_(module.constants.size()),
        globals_(module.globals.size()),
        resources_(module.resources.size()),
        files_(sources_.files().size()) {}

  // Gives the order of the resources.
  Numbering run() && {
    Settings settings = settings_of(module_, with_places_);
    (*this)(settings);
    for (const FileId id : sources_.files()) {
      if (sources_[id].is_real) files_.define(id.index);
    }
    if (settings.has_variables)
      variables_.emplace(module_, *this, [this](ir::Value value, uint32_t user) { operand(value, user); }).globals();
    for (const ir::FunctionId id : module_.function_ids()) {
      if (!module_[id].is_dead) functions_.define(id.index);
    }
    put(functions_.count);
    for (const ir::FunctionId id : module_.function_ids()) {
      if (module_[id].is_dead) continue;
      function(module_[id]);
      if (variables_) variables_->function(id);
    }
    put(position_of(module_.initializer));
    put(module_.entries.size());
    for (ir::Entry entry : module_.entries) {
      (*this)(entry.interface_data);
      put(position_of(entry.function));
      put(position_of(entry.patch_function));
    }
    return std::move(resources_);
  }

 private:
  using FormId = Id<struct FormTag>;

  void put(uint64_t value) { append_number(bytes_, value); }
  // Gives whether the definition must follow.
  bool refer(uint32_t reference) {
    put(reference);
    return reference == kDefinedHere;
  }
  template <typename Key>
  bool refer(std::unordered_map<Key, uint32_t>& known, Key key) {
    const auto [entry, is_new] = known.try_emplace(key, static_cast<uint32_t>(known.size()));
    return refer(is_new ? uint32_t{kDefinedHere} : entry->second + kFirstKnown);
  }
  uint32_t position_of(ir::FunctionId id) const { return id ? functions_.positions[id.index] : 0; }

  void number(uint64_t& value, [[maybe_unused]] uint64_t most) override {
    assert(value <= most);
    put(value);
  }

  size_t length(size_t count) override {
    put(count);
    return count;
  }

  void text(std::string_view& value) override {
    if (value.empty()) return put(kNothing);
    if (!refer(texts_, value)) return;
    put(value.size());
    bytes_.insert(bytes_.end(), value.begin(), value.end());
  }

  // The real files are known from the start.
  void file(FileId id) {
    if (!refer(files_.reference(id.index))) return;
    SourceFile copy = sources_[id];
    (*this)(copy.name, copy.text);
    files_.define(id.index);
  }

  void place(SourceLoc& loc) override {
    if (!with_places_) return;
    if (!loc) return put(kNothing);
    if (!refer(places_, sources_.file_loc(loc).index)) return;
    const Position position = sources_.position(loc);
    const SourceFile& source = sources_[position.file];
    file(position.file);
    put(static_cast<size_t>(sources_.line_text(loc).data() - source.text.data()) + position.column - 1);
    std::string_view given_name = position.name == source.name ? std::string_view() : position.name;
    text(given_name);
    put(position.line);
  }

  void type(ir::TypeId& id, bool /*may_be_none*/) override {
    if (!id) return put(kNothing);
    if (!refer(types_.reference(id.index))) return;
    ir::Type shape = module_.types[id];
    (*this)(shape.kind);
    if (shape.is_numeric()) (*this)(shape.scalar, shape.rows, shape.columns);
    if (shape.kind == ir::TypeKind::Object) (*this)(shape.object, shape.access);
    if (shape.kind == ir::TypeKind::Object || shape.kind == ir::TypeKind::Array) (*this)(shape.count);
    if (shape.kind == ir::TypeKind::Struct) {
      iface::Struct declaration = module_.types.struct_of(id);
      (*this)(declaration);
    } else if (!shape.is_numeric()) {
      type(shape.element, true);
    }
    types_.define(id.index);
  }

  // A composite's members come in runs, since a large array mostly holds zeros.
  void define_constant(ir::Value id) {
    ir::Constant constant = module_.constants[id];
    bool is_undefined = constant.kind == ir::ConstantKind::Undefined;
    (*this)(constant.type, is_undefined);
    if (constant.kind == ir::ConstantKind::Scalar) put(constant.bits);
    for (std::span<const ir::Value> rest = constant.members; !rest.empty();) {
      size_t run = 1;
      while (run < rest.size() && rest[run] == rest[0]) ++run;
      put(run);
      outside_operand(rest[0]);
      rest = rest.subspan(run);
    }
    constants_.define(id.constant().index);
  }

  void resource(uint32_t index) {
    if (!refer(resources_.reference(index))) return;
    const uint32_t first = leaders_[index];
    uint32_t end = index + 1;
    while (end < leaders_.size() && leaders_[end] == first) ++end;
    put(end - first);
    put(index - first);
    for (uint32_t at = first; at < end; ++at) {
      iface::Resource copy = module_.resources[at];
      (*this)(copy);
      resources_.define(at);
    }
  }

  void define_global(ir::GlobalId id) {
    ir::Global global = module_.globals[id];
    (*this)(global);
    outside_operand(global.initializer);
    if (global.space == ir::Space::Resource) resource(global.resource.index);
    globals_.define(id.index);
  }

  // A constant, a global or none.
  void outside_operand(ir::Value value) {
    if (!value) return put(kNoOperand);
    const bool is_global = value.is_global();
    const uint32_t reference =
        is_global ? globals_.reference(value.global().index) : constants_.reference(value.constant().index);
    put(uint64_t{reference} << kOperandKindBits | (is_global ? kGlobalOperand : kConstantOperand));
    if (reference != kDefinedHere) return;
    if (is_global) return define_global(value.global());
    define_constant(value);
  }

  void operand(ir::Value value, uint32_t user) {
    if (!value.is_inst()) return outside_operand(value);
    put(uint64_t{user - value.inst().index} << kOperandKindBits | kInstOperand);
  }

  void form(const ir::Inst& inst) {
    Form wanted{inst.op, inst.mode, inst.flags, inst.type, inst.operand_count};
    const uint64_t hash = hash_words(uint64_t{inst.mode} << 24 | uint64_t{inst.flags} << 16 | uint64_t(inst.op),
                                     uint64_t{inst.operand_count} << 32 | inst.type.index);
    const FormId known = form_index_.find(hash, [&](FormId id) { return forms_[id.index] == wanted; });
    if (!refer(known ? known.index + kFirstKnown : uint32_t{kDefinedHere})) return;
    (*this)(wanted);
    form_index_.insert(hash, FormId(static_cast<uint32_t>(forms_.size())));
    forms_.push_back(wanted);
  }

  void immediate(const ir::Inst& inst, uint32_t position) {
    switch (info(inst.op).immediate) {
      case ir::Immediate::None: break;
      case ir::Immediate::Marker:
      case ir::Immediate::Construct: put(std::max(inst.imm, position) - std::min(inst.imm, position)); break;
      case ir::Immediate::Function: put(position_of(ir::FunctionId(inst.imm))); break;
      case ir::Immediate::Resource: resource(inst.imm); break;
      case ir::Immediate::Text:
        if (with_places_) {
          std::string_view name = module_.context.symbols[Symbol(inst.imm)];
          text(name);
        }
        break;
      default: put(inst.imm); break;
    }
  }

  void function(const ir::Function& source) {
    const bool may_have_symbol = source.linkage != ir::Linkage::Internal || source.is_noinline;
    ir::Function head{.name = source.name,
                      .mangled_name = may_have_symbol ? source.mangled_name : std::string_view(),
                      .loc = source.loc,
                      .result = source.result,
                      .parameters = source.parameters,
                      .linkage = source.linkage,
                      .is_noinline = source.is_noinline,
                      .is_static_or_inline = source.is_static_or_inline,
                      .denormals = source.denormals.value_or(module_.context.options.denormals)};
    (*this)(head);
    const ir::Body& body = source.body;
    put(body.size());
    for (const ir::InstId id : body.ids()) {
      const ir::Inst& inst = body[id];
      form(inst);
      immediate(inst, id.index);
      SourceLoc loc = inst.location.source;
      place(loc);
      for (const ir::Value value : body.operands(inst)) operand(value, id.index);
    }
  }

  const ir::Module& module_;
  const Sources& sources_;
  std::vector<uint8_t>& bytes_;
  bool with_places_;
  std::vector<uint32_t> leaders_;
  Numbering functions_, types_, constants_, globals_, resources_, files_;
  std::unordered_map<std::string_view, uint32_t> texts_;
  std::unordered_map<uint32_t, uint32_t> places_;
  std::vector<Form> forms_;
  HashIndex<FormId> form_index_;
  std::optional<VariableWriter> variables_;
};

}  // namespace

Snapshot::Snapshot(const ir::Module& module, bool with_places) : bytes_(sizeof(Header)) {
  Numbering resources = Writer(module, with_places, bytes_).run();
  resource_positions_ = std::move(resources.positions);
  resource_count_ = resources.count;
}

// Each number is stored plus one, so that one which is not assigned is zero.
std::vector<uint8_t> Snapshot::finish(std::span<const iface::Binding> bindings) && {
  std::vector<iface::Binding> stored(resource_count_);
  for (const iface::Binding& binding : bindings) stored[resource_positions_[binding.resource.index] - 1] = binding;
  for (const iface::Binding& binding : stored) {
    append_number(bytes_, binding.space + 1U);
    append_number(bytes_, binding.lower_bound + 1U);
  }
  const std::span<const uint8_t> contents = std::span(bytes_).subspan(sizeof(Header));
  const Header header{.size = static_cast<uint32_t>(contents.size()), .checksum = checksum_of(contents)};
  std::memcpy(bytes_.data(), &header, sizeof header);
  bytes_.resize((bytes_.size() + 3) & ~size_t{3});
  return std::move(bytes_);
}

}  // namespace sheen::link

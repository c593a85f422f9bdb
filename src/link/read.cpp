// Reads link data, as snapshot.cpp writes it.

#include "link/read.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <string>
#include <unordered_map>

#include "base/limits.h"
#include "base/scoped_value.h"
#include "ir/verify.h"
#include "link/places.h"

namespace sheen::link {
namespace {

using ir::TypeKind;

// Spells all that makes a struct what it is, which its place in the source does not.
class StructKey final : public Coder {
 public:
  explicit StructKey(iface::Struct declaration) { (*this)(declaration); }

  std::string spelling;

 private:
  void append(uint64_t value) { spelling.append(std::to_string(value)).push_back(' '); }
  void number(uint64_t& value, uint64_t /*most*/) override { append(value); }
  void text(std::string_view& value) override {
    append(value.size());
    spelling += value;
  }
  void place(SourceLoc& /*loc*/) override {}
  void type(ir::TypeId& id, bool /*may_be_none*/) override { append(id.index); }
  size_t length(size_t count) override {
    append(count);
    return count;
  }
};

// What the readers of all libraries work on.
struct Shelf {
  ir::Module& module;
  Libraries libraries;
  Places places{module.context};
  std::unordered_map<std::string, ir::TypeId> structs;  // By key. Equal declarations are one type in a link.
  std::vector<uint32_t> type_depths;
};

class Reader final : public Coder {
 public:
  Reader(Shelf& shelf, std::string_view name, std::span<const uint8_t> contents)
      : shelf_(shelf), module_(shelf.module), rest_(contents), library_{.name = name} {}

  Library run(std::span<const SourceFile> sources) && {
    (*this)(library_.settings);
    if (library_.settings.has_places) {
      for (const SourceFile& source : sources) files_.push_back(shelf_.places.add_file(library_.name, source));
    } else {
      whole_library_ = shelf_.places.stand_in(library_.name, {});
    }
    if (library_.settings.has_variables) {
      require(library_.settings.has_places);
      variables_.emplace(module_, *this, [this](uint32_t user) { return operand(user); }).globals();
    }
    const auto first_function = static_cast<uint32_t>(module_.functions.size());
    library_.functions = {first_function, first_function + static_cast<uint32_t>(length(0))};
    for (uint32_t count = library_.functions.size(); count > 0; --count) function();
    library_.initializer = function_id();
    require(!library_.initializer || module_[library_.initializer].linkage == ir::Linkage::Internal);
    for (size_t count = length(0); count > 0; --count) entry();
    for (const iface::ResourceId id : resources_) {
      ResourceClaim& claim = shelf_.libraries.claims[id.index];
      claim.space = word() - 1;
      claim.lower_bound = word() - 1;
    }
    for (const ir::GlobalId id : globals_)
      require(!is_stage_memory(module_.globals[id].space) || module_.globals[id].entry < library_.entries.size());
    require(rest_.empty());
    return std::move(library_);
  }

 private:
  uint64_t get(uint64_t most = UINT64_MAX) {
    uint64_t value = 0;
    for (uint32_t shift = 0;; shift += 7) {
      require(!rest_.empty() && shift < 64);
      const uint8_t byte = rest_.front();
      rest_ = rest_.subspan(1);
      value |= uint64_t{byte & 0x7FU} << shift;
      if (byte < 0x80) break;
    }
    require(value <= most);
    return value;
  }
  uint32_t word() { return static_cast<uint32_t>(get(UINT32_MAX)); }

  // What a Reference names, which `define` reads if it is new.
  template <typename T, typename Define>
  T follow(uint64_t reference, std::vector<T>& known, Define define) {
    if (reference != kDefinedHere) {
      require(reference != kNothing && reference - kFirstKnown < known.size());
      return known[reference - kFirstKnown];
    }
    require(nesting_ < kDeepestType);
    const ScopedValue deeper(nesting_, nesting_ + 1);
    const T defined = define();
    return known.emplace_back(defined);
  }

  void number(uint64_t& value, uint64_t most) override { value = get(most); }
  Arena* storage() override { return &module_.context.arena; }

  size_t length(size_t /*count*/) override {
    const uint64_t count = get();
    require(count <= rest_.size());
    return static_cast<size_t>(count);
  }

  void text(std::string_view& value) override {
    const uint64_t reference = get();
    value = reference == kNothing ? std::string_view() : follow(reference, texts_, [&] {
      const size_t size = length(0);
      const std::string_view characters(reinterpret_cast<const char*>(rest_.data()), size);
      rest_ = rest_.subspan(size);
      return storage()->copy_text(characters);
    });
  }

  // ---- Places

  FileId file() {
    return follow(get(), files_, [&] {
      SourceFile source{.is_real = false};
      (*this)(source.name, source.text);
      return module_.context.sources.add_file(source);
    });
  }

  void place(SourceLoc& loc) override {
    loc = whole_library_;
    const uint64_t reference = library_.settings.has_places ? get() : uint64_t{kNothing};
    if (reference == kNothing) return;
    loc = follow(reference, places_, [&] {
      const FileId source = file();
      const auto offset = static_cast<uint32_t>(get(module_.context.sources[source].text.size()));
      std::string_view name;
      text(name);
      return shelf_.places.locate(source, offset, name, word());
    });
  }

  template <typename Declaration>
  void read_named(Declaration& declaration) {
    (*this)(declaration);
    if (whole_library_) declaration.loc = shelf_.places.stand_in(library_.name, declaration.name);
  }

  // ---- Types and constants

  void type(ir::TypeId& id, bool may_be_none) override {
    const uint64_t reference = get();
    id = reference == kNothing && may_be_none ? ir::TypeId() : follow(reference, types_, [&] { return new_type(); });
  }

  bool is_data(ir::TypeId id) const {
    return id && module_.types[id].kind != TypeKind::Void && module_.types[id].kind != TypeKind::Pointer;
  }

  uint32_t& depth_of(ir::TypeId id) {
    shelf_.type_depths.resize(module_.types.size());
    return shelf_.type_depths[id.index];
  }

  ir::TypeId holding(ir::TypeId outer, ir::TypeId inner) {
    const uint32_t depth = depth_of(inner) + 1;
    require(depth <= kDeepestType);
    depth_of(outer) = std::max(depth_of(outer), depth);
    return outer;
  }

  ir::TypeId new_struct() {
    iface::Struct declaration;
    (*this)(declaration);
    require(std::ranges::all_of(declaration.fields, [&](const iface::Field& field) { return is_data(field.type); }));
    ir::TypeId& id = shelf_.structs[StructKey(declaration).spelling];
    if (!id) id = module_.types.add_struct(declaration);
    for (const iface::Field& field : declaration.fields) holding(id, field.type);
    return id;
  }

  ir::TypeId new_numbers(ir::Type shape) {
    (*this)(shape.scalar, shape.rows, shape.columns);
    const bool is_matrix = shape.kind == TypeKind::Matrix;
    require(shape.rows >= 1 && shape.rows <= (is_matrix ? kShortVectorLength : 1));
    require(shape.columns >= 1 && shape.columns <= (is_matrix ? kShortVectorLength : limits::kVectorLength));
    return is_matrix ? module_.types.intern(shape) : module_.types.vector(shape.scalar, shape.columns);
  }

  ir::TypeId new_type() {
    ir::Type shape;
    (*this)(shape.kind);
    if (shape.kind == TypeKind::Struct) return new_struct();
    if (shape.is_numeric()) return new_numbers(shape);
    const bool is_object = shape.kind == TypeKind::Object;
    if (is_object) (*this)(shape.object, shape.access);
    if (is_object || shape.kind == TypeKind::Array) (*this)(shape.count);
    type(shape.element, is_object || shape.kind == TypeKind::Void);
    if (shape.kind == TypeKind::Void) return ir::Types::kVoid;
    if (shape.kind == TypeKind::Array) {
      require(is_data(shape.element) && shape.count != 0);
      require(shape.count <= limits::kArrayElements || shape.count == ir::Type::kUnbounded);
    }
    const ir::TypeId id = module_.types.intern(shape);
    return shape.element ? holding(id, shape.element) : id;
  }

  ir::Value new_constant() {
    ir::TypeId id;
    bool is_undefined = false;
    (*this)(id, is_undefined);
    if (is_undefined) return module_.constants.undefined(id);
    if (module_.types[id].kind == TypeKind::Scalar) return module_.constants.from_bits(id, get());
    const uint32_t count = module_.types.member_count(id);
    require(count != 0 && count <= limits::kTypeComponents - constant_members_);
    constant_members_ += count;
    std::vector<ir::Value> members;
    while (members.size() < count) {
      const auto first = static_cast<uint32_t>(members.size());
      const auto run = static_cast<uint32_t>(get(count - first));
      const ir::Value member = constant(get());
      require(member && run != 0);
      members.resize(first + run, member);
      const uint32_t checked = module_.types[id].kind == TypeKind::Struct ? run : 1;
      for (uint32_t at = first; at < first + checked; ++at)
        require(module_.constants[member].type == module_.types.member(id, at));
    }
    return module_.constants.composite(id, members);
  }

  // Takes an operand that must be a constant, or none.
  ir::Value constant(uint64_t operand) {
    if (operand == kNoOperand) return {};
    require(kind_of(operand) == kConstantOperand);
    return follow(operand >> kOperandKindBits, constants_, [&] { return new_constant(); });
  }

  static uint64_t kind_of(uint64_t operand) { return operand & ((1U << kOperandKindBits) - 1); }

  // ---- Globals and resources

  iface::ResourceId resource() {
    const uint64_t reference = get();
    if (reference != kDefinedHere) return follow(reference, resources_, [] { return iface::ResourceId(); });
    const auto first = static_cast<uint32_t>(module_.resources.size());
    const IdRange<iface::ResourceId> group{first, first + static_cast<uint32_t>(length(0))};
    const uint32_t wanted = word();
    require(wanted < group.size());
    for (const iface::ResourceId id : group) {
      iface::Resource declared{.library = library_.name};
      read_named(declared);
      const ir::Type& object = module_.types[module_.types.innermost(declared.type)];
      require(object.kind == TypeKind::Object && is_resource(object.object));
      module_.resources.push_back(declared);
      shelf_.libraries.claims.push_back({group});
      resources_.push_back(id);
    }
    return group[wanted];
  }

  ir::GlobalId new_global() {
    ir::Global global;
    (*this)(global);
    require(is_data(global.type) && global.space != ir::Space::Function);
    global.initializer = constant(get());
    if (global.space == ir::Space::Resource) {
      global.resource = resource();
      require(module_.resources[global.resource.index].type == global.type);
    }
    return module_.globals.add(global);
  }

  // ---- Code

  ir::FunctionId function_id() {
    const auto position = static_cast<uint32_t>(get(library_.functions.size()));
    return position == 0 ? ir::FunctionId() : library_.functions[position - 1];
  }

  ir::Value operand(uint32_t user) {
    const uint64_t stored = get();
    const uint64_t rest = stored >> kOperandKindBits;
    if (kind_of(stored) == kGlobalOperand) return follow(rest, globals_, [&] { return new_global(); });
    if (kind_of(stored) != kInstOperand) return constant(stored);
    require(rest <= user);
    return ir::InstId(user - static_cast<uint32_t>(rest));
  }

  uint32_t immediate(ir::Op op, uint32_t position) {
    switch (info(op).immediate) {
      case ir::Immediate::None: return 0;
      case ir::Immediate::Marker:
      case ir::Immediate::Construct: return has_trait(op, ir::kOpens) ? position + word() : position - word();
      case ir::Immediate::Function: return function_id().index;
      case ir::Immediate::Resource: return resource().index;
      case ir::Immediate::Text: {
        std::string_view name;
        if (library_.settings.has_places) text(name);
        return name.empty() ? Symbol::kNone : module_.context.symbols.intern(name).index;
      }
      default: return word();
    }
  }

  Form new_form() {
    Form form;
    (*this)(form);
    require(!is_inline(form.op) && (form.flags & ir::kErased) == 0);
    return form;
  }

  void function() {
    ir::Function read;
    read_named(read);
    ir::Body& body = read.body;
    const size_t size = length(0);
    require((size == 0) == (read.linkage == ir::Linkage::Imported));
    body.insts.reserve(size);
    while (body.size() < size) {
      const Form form = follow(get(), forms_, [&] { return new_form(); });
      ir::Inst inst{.op = form.op,
                    .mode = form.mode,
                    .flags = form.flags,
                    .type = form.type,
                    .imm = immediate(form.op, body.size()),
                    .first_operand = static_cast<uint32_t>(body.operand_pool.size()),
                    .operand_count = form.operand_count,
                    .location = {read.loc}};
      if (library_.settings.has_places) place(inst.location.source);
      for (uint32_t count = form.operand_count; count > 0; --count) body.operand_pool.push_back(operand(body.size()));
      body.insts.push_back(inst);
    }
    shelf_.libraries.descriptions.push_back(variables_ ? variables_->function(body) : Description());
    module_.add_function(std::move(read));
    shelf_.libraries.owners.push_back(static_cast<uint32_t>(shelf_.libraries.all.size()));
  }

  void entry() {
    ir::Entry read;
    const iface::EntryPoint& point = read.interface_data;
    read_named(read.interface_data);
    read.function = function_id();
    read.patch_function = function_id();
    const auto is_shader = [&](ir::FunctionId id) { return id && module_[id].linkage == ir::Linkage::Entry; };
    require(point.stage != Stage::Library && is_shader(read.function));
    require(point.stage == Stage::Hull ? is_shader(read.patch_function) : !read.patch_function);
    for (const iface::StageParameter& parameter : point.parameters) require(is_data(parameter.declaration.type));
    library_.entries.push_back(std::move(read));
  }

  Shelf& shelf_;
  ir::Module& module_;
  std::span<const uint8_t> rest_;
  Library library_;
  SourceLoc whole_library_;  // The place of everything, unless the data gives places.
  uint32_t nesting_ = 0;
  uint32_t constant_members_ = 0;
  std::vector<std::string_view> texts_;
  std::vector<FileId> files_;
  std::vector<SourceLoc> places_;
  std::vector<ir::TypeId> types_;
  std::vector<ir::Value> constants_;
  std::vector<iface::ResourceId> resources_;
  std::vector<ir::GlobalId> globals_;
  std::vector<Form> forms_;
  std::optional<VariableReader> variables_;
};

std::span<const uint8_t> contents_of(const Input& input, Diagnostics& diags) {
  Header header;
  require(input.data.size() >= sizeof header);
  std::memcpy(&header, input.data.data(), sizeof header);
  require(header.magic == Header().magic);
  if (header.version != kFormatVersion) {
    diags.fatal({}, "'{}' has link data of version {}, but this Sheen reads version {}; compile the library again",
                input.name, header.version, kFormatVersion);
  }
  require(header.size <= input.data.size() - sizeof header);
  const std::span<const uint8_t> contents = input.data.subspan(sizeof header, header.size);
  require(header.checksum == checksum_of(contents));
  return contents;
}

}  // namespace

Libraries read_libraries(std::span<const Input> inputs, ir::Module& module) {
  Diagnostics& diags = module.context.diags;
  Shelf shelf{module};
  for (const Input& input : inputs) {
    try {
      const uint32_t first_global = module.globals.size();
      const std::string_view name = module.context.arena.copy_text(input.name);
      const Library& library =
          shelf.libraries.all.emplace_back(Reader(shelf, name, contents_of(input, diags)).run(input.sources));
      require(ir::verify(module, {first_global, module.globals.size()}, library.functions).empty());
    } catch (const Malformed&) {
      diags.fatal({}, "the link data of '{}' is damaged", input.name);
    }
  }
  return std::move(shelf.libraries);
}

}  // namespace sheen::link

#pragma once

// Link data: a library's module as lowering left it, in bytes. docs/linking.md says where a container keeps it.
//
//   header      see Header
//   settings    the options that the back end must still honour, and whether places in the source are given
//   globals     as a debugger sees them, if the settings say so; see variables.h
//   functions   each with its body
//   initialiser
//   entries     without their signatures, which a link builds again under its own shader model
//   registers   those that the library's DXIL gave to each resource
//
// All numbers are LEB128. A text, type, constant, global, resource or place is defined where it is first used, and
// named by its position afterwards. So nothing is stored that the code does not reach, and no id of the compile shows.
// Places name files by their position in the debug info beside them, which holds the text. Operations, scalars and
// objects are stored by name, so that their tables may change. Any other change to what is written, or to what an
// operation means, needs a new kFormatVersion.

#include <array>
#include <concepts>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/limits.h"
#include "ir/module.h"

namespace sheen::link {

inline constexpr uint32_t kFormatVersion = 1;

struct Header {
  std::array<char, 4> magic{'S', 'H', 'L', 'K'};
  uint32_t version = kFormatVersion;
  uint32_t size = 0;  // Of what follows, without the padding to four bytes.
  uint32_t checksum = 0;
};

uint32_t checksum_of(std::span<const uint8_t> bytes);

// How something that is defined at its first use is named.
enum Reference : uint8_t { kNothing, kDefinedHere, kFirstKnown };

// The low bits of an operand. The rest is a Reference, or for an instruction how far back it stands.
enum OperandKind : uint8_t { kNoOperand, kInstOperand, kConstantOperand, kGlobalOperand };
inline constexpr uint32_t kOperandKindBits = 2;

// What many instructions have in common, and so is stored once.
struct Form {
  ir::Op op = ir::Op::Unreachable;
  uint16_t mode = 0;
  ir::Flags flags = 0;
  ir::TypeId type;
  uint32_t operand_count = 0;

  bool operator==(const Form&) const = default;
};

// The options of a library's compile that act after lowering.
struct Settings {
  uint32_t language_version = 0;
  FlowPreference flow = FlowPreference::None;
  uint8_t root_signature_minor = 0;
  bool is_optimized = false;
  bool ieee_strict = false;
  bool native_16bit = false;
  bool row_major = false;
  bool payload_qualifiers = false;
  bool all_resources_bound = false;
  bool resources_may_alias = false;
  bool holds_precise = false;
  bool has_places = false;  // Otherwise the data holds no location, and no name of a local variable.
  bool has_variables = false;
};

// Goes through the fields of records, so that one list of them serves both to write and to read. Only what DXIL needs
// is listed.
class Coder {
 public:
  Coder() = default;
  Coder(const Coder&) = delete;
  Coder& operator=(const Coder&) = delete;
  virtual ~Coder() = default;

  template <typename... Fields>
  void operator()(Fields&... fields) {
    (code(fields), ...);
  }

 protected:
  // A reader refuses a number above `most`.
  virtual void number(uint64_t& value, uint64_t most) = 0;
  virtual void text(std::string_view& value) = 0;
  virtual void place(SourceLoc& loc) = 0;
  virtual void type(ir::TypeId& id, bool may_be_none) = 0;
  // The length of a list, which a reader knows to be no more than the bytes that are left.
  virtual size_t length(size_t count) = 0;
  // Where a reader keeps lists and attributes. Null for others.
  virtual Arena* storage() { return nullptr; }

 private:
  template <std::unsigned_integral T>
  void code(T& value) {
    uint64_t wide = value;
    number(wide, std::numeric_limits<T>::max());
    value = static_cast<T>(wide);
  }
  template <typename T>
  void code(std::optional<T>& value) {
    bool is_given = value.has_value();
    code(is_given);
    if (is_given) code(value ? *value : value.emplace());
  }
  template <typename T, size_t N>
  void code(std::array<T, N>& items) {
    for (T& item : items) code(item);
  }
  template <typename T>
  void code(std::vector<T>& items) {
    const size_t count = length(items.size());
    for (size_t at = 0; at < count; ++at) code(at < items.size() ? items[at] : items.emplace_back());
  }
  template <typename T>
  void code(std::span<const T>& items) {
    std::vector<T> copies(items.begin(), items.end());
    code(copies);
    if (Arena* const arena = storage()) items = arena->copy(copies);
  }
  template <typename T>
  void code(const T*& record) {
    T copy = *record;
    code(copy);
    if (Arena* const arena = storage()) record = arena->make(copy);
  }
  template <typename... Flags>
  void bits(Flags&... flags);
  template <auto kLast, uint64_t kNumber>
  void choice(decltype(kLast)& value);
  template <typename Kind, typename Spell>
  void by_name(Kind& value, size_t count, Spell spell);

  void code(std::string_view& value) { text(value); }
  void code(SourceLoc& loc) { place(loc); }
  void code(ir::TypeId& id) { type(id, false); }
  void code(float& value);
  void code(Scalar& value);
  void code(ObjectKind& value);
  void code(Access& value);
  void code(Normalization& value);
  void code(Denormals& value);
  void code(ir::TypeKind& value);
  void code(Form& form);
  void code(Settings& settings);
  void code(ast::Register& written);
  void code(const ast::Annotations*& annotations);
  void code(ast::NodeId& id);
  void code(ast::NodePortAttributes& attributes);
  void code(ast::NodeAttributes& attributes);
  void code(ast::WaveSize& size);
  void code(ast::EntryAttributes& attributes);
  void code(iface::BitField& field);
  void code(iface::Field& field);
  void code(iface::Struct& declaration);
  void code(iface::StageParameter& parameter);
  void code(iface::NodePort& port);
  void code(iface::EntryPoint& entry);
  void code(iface::Resource& resource);
  // These two leave out what refers to other code: initialisers, resources and bodies.
  void code(ir::Global& global);
  void code(ir::Function& function);
};

// Thrown by a reader.
struct Malformed {};

inline void require(bool holds) {
  if (!holds) throw Malformed{};
}

// Structs and arrays, with the few other kinds of type that may stand around and inside them.
inline constexpr uint32_t kDeepestType = 2 * limits::kTypeDepth;

constexpr bool is_stage_memory(ir::Space space) {
  return space == ir::Space::Input || space == ir::Space::Output || space == ir::Space::MeshIndices ||
         space == ir::Space::MeshPayload;
}

}  // namespace sheen::link

#include "sema/conversions_flat.h"

#include <algorithm>
#include <vector>

#include "base/hash_index.h"
#include "sema/conversions.h"

namespace sheen::sema {
namespace {

using ast::Type;
using ast::TypeId;
using ast::TypeKind;

constexpr uint64_t kSaturated = uint64_t{1} << 62;

uint64_t saturating_product(uint64_t a, uint64_t b) { return b != 0 && a > kSaturated / b ? kSaturated : a * b; }
uint64_t saturating_sum(uint64_t a, uint64_t b) { return std::min(a + b, kSaturated); }
uint64_t align_up(uint64_t size, uint64_t alignment) { return (size + alignment - 1) / alignment * alignment; }

// Strips the array dimensions from `type`, and gives their product.
uint64_t strip_arrays(const ast::Ast& ast, TypeId& type) {
  uint64_t length = 1;
  for (; ast.types[type].kind == TypeKind::Array; type = ast.types[type].element) {
    length = saturating_product(length, ast.types[type].count);
  }
  return length;
}

struct Extent {
  uint64_t count = 0;
  uint64_t size = 0;
  uint32_t alignment = 1;
  bool has_object = false;
  bool has_value_object = false;
  bool has_long_vector = false;
  uint64_t unnamed = 0;  // Bit-fields without a name, which `count` leaves out.
};

// Measures each record once, since records that each hold two of the one before flatten exponentially.
class Measurer {
 public:
  explicit Measurer(const ast::Ast& ast, bool native_16bit = false) : ast_(ast), native_16bit_(native_16bit) {}

  Extent of(TypeId id, bool is_nested = false) {
    const uint64_t length = strip_arrays(ast_, id);
    const Type& type = ast_.types[id];
    Extent extent;
    if (type.kind == TypeKind::Record) {
      extent = is_nested ? remembered(type.record()) : of_record(type.record());
    } else if (type.is_numeric() || type.kind == TypeKind::Enum) {
      const uint32_t bytes = native_16bit_ && is_min_precision(type.scalar) ? 2 : storage_bits(type.scalar) / 8;
      extent = {type.components(), uint64_t{bytes} * type.components(), bytes};
      extent.has_long_vector = type.is_long_vector();
    } else if (type.kind == TypeKind::BufferPointer) {
      extent = {1, sizeof(uint64_t), sizeof(uint64_t)};
    } else if (type.kind == TypeKind::Opaque) {
      extent = {1, ast_.opaques[type.opaque()].size(), ast_.opaques[type.opaque()].alignment()};
    } else if (type.kind != TypeKind::Void) {
      extent = {.count = 1, .has_object = type.kind == TypeKind::Object || type.kind == TypeKind::String};
      extent.has_value_object = type.kind == TypeKind::Object && is_value_object(type.object);
    }
    extent.count = saturating_product(extent.count, length);
    extent.unnamed = saturating_product(extent.unnamed, length);
    extent.size = saturating_product(extent.size, length);
    return extent;
  }

 private:
  using EntryId = Id<struct EntryTag>;
  struct Entry {
    ast::RecordId record;
    Extent extent;
  };

  Extent remembered(ast::RecordId record) {
    const EntryId entry = index_.intern(
        hash_words(record.index), [&](EntryId id) { return entries_[id.index].record == record; },
        [&] {
          const Extent extent = of_record(record);
          entries_.push_back({record, extent});
          return EntryId(static_cast<uint32_t>(entries_.size() - 1));
        });
    return entries_[entry.index].extent;
  }

  Extent of_record(ast::RecordId record) {
    Extent total;
    uint64_t unit_size = 0;  // Of the integer that the last bit-field lies in.
    uint64_t free_bits = 0;
    for (const ast::Field& field : ast_.records[record].fields) {
      const Extent extent = of(field.type, true);
      total.has_object |= extent.has_object;
      total.has_value_object |= extent.has_value_object;
      total.has_long_vector |= extent.has_long_vector;
      const bool is_padding = field.is_bit_field && !field.name;
      total.count = saturating_sum(total.count, is_padding ? 0 : extent.count);
      total.unnamed = saturating_sum(total.unnamed, is_padding ? 1 : extent.unnamed);
      if (field.is_bit_field && field.bit_width == 0) {
        free_bits = 0;
      } else if (field.is_bit_field && extent.size == unit_size && field.bit_width <= free_bits) {
        free_bits -= field.bit_width;
      } else {
        total.size = saturating_sum(align_up(total.size, extent.alignment), extent.size);
        total.alignment = std::max(total.alignment, extent.alignment);
        unit_size = extent.size;
        free_bits = field.is_bit_field ? unit_size * 8 - field.bit_width : 0;
      }
    }
    total.size = align_up(total.size, total.alignment);
    return total;
  }

  const ast::Ast& ast_;
  bool native_16bit_;
  std::vector<Entry> entries_;
  HashIndex<EntryId> index_;
};

}  // namespace

uint64_t flat_count(const ast::Ast& ast, TypeId type) {
  return ast.types[type].is_numeric() ? ast.types[type].components() : Measurer(ast).of(type).count;
}

bool contains_object(const ast::Ast& ast, TypeId type) {
  return !ast.types[type].is_numeric() && Measurer(ast).of(type).has_object;
}

bool contains_value_object(const ast::Ast& ast, TypeId type) { return Measurer(ast).of(type).has_value_object; }
bool contains_long_vector(const ast::Ast& ast, TypeId type) {
  return ast.types[type].is_numeric() ? ast.types[type].is_long_vector() : Measurer(ast).of(type).has_long_vector;
}

uint64_t unnamed_bit_field_count(const ast::Ast& ast, TypeId type) { return Measurer(ast).of(type).unnamed; }
uint64_t size_of(const ast::Ast& ast, TypeId type, bool native_16bit) {
  return Measurer(ast, native_16bit).of(type).size;
}

void FlatCursor::advance(uint64_t count) {
  run_ -= count;
  if (run_ == 0) descend({});
}

void FlatCursor::enter(TypeId type) {
  const uint64_t length = strip_arrays(ast_, type);
  if (ast_.types[type].kind != TypeKind::Record) {
    leaf_ = type;
    run_ = saturating_product(length, ast_.types[type].components());
  } else if (length != 0 && flat_count(ast_, type) != 0) {
    frames_.push_back({type, length, 0});
  }
}

// Enters `type`, if there is one, and goes on to the next leaf.
void FlatCursor::descend(TypeId type) {
  if (type) enter(type);
  while (run_ == 0 && !frames_.empty()) {
    Frame& frame = frames_.back();
    const auto fields = ast_.records[ast_.types[frame.record].record()].fields;
    if (frame.next_field < fields.size()) {
      const ast::Field& field = fields[frame.next_field++];
      if (!field.is_bit_field || field.name) enter(field.type);
    } else if (--frame.repeats == 0) {
      frames_.pop_back();
    } else {
      frame.next_field = 0;
    }
  }
}

}  // namespace sheen::sema

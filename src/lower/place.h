#pragma once

#include <cstdint>

#include "base/small_vector.h"
#include "ir/builder.h"

namespace sheen::lower {

// What an expression such as `a[i].b.zx` names, with its indices evaluated: something that can be read, and
// perhaps written, any number of times.
struct Place {
  enum class Kind : uint8_t {
    Value,   // Not storage: `base` is the value itself.
    Memory,  // `base` points to it.
    Texel,   // `base` is a texture or typed buffer.
    // A uniform struct or array that holds objects: `base` points to its data, if it has any, and the objects are
    // globals of their own. It is put together only if it is used whole.
    Split,
  };

  Kind kind = Kind::Value;
  ir::Value base;
  // No other thread sees it, so writing part of a vector may rewrite the whole.
  bool is_private = false;

  ir::GlobalId first_object;
  ir::Value coordinates;
  ir::Value level_or_sample;

  // What is selected of a numeric base: components in row-major order (all, if empty), then perhaps one of those.
  SmallVector<uint32_t, 4> components;
  ir::Value dynamic_index;
  ir::TypeId matrix_type;  // If the components make a matrix, and not a vector.

  // Or what is selected of an integer.
  ir::TypeId bit_field_type;
  uint8_t bit_offset = 0;
  uint8_t bit_width = 0;
  bool extends_sign = false;

  static Place value(ir::Value value) { return {.base = value}; }
  static Place memory(ir::Value pointer, bool is_private = false) { return {Kind::Memory, pointer, is_private}; }
  void select_bits(ir::TypeId type, uint8_t offset, uint8_t width, bool is_signed) {
    bit_field_type = type;
    bit_offset = offset;
    bit_width = width;
    extends_sign = is_signed;
  }
  bool is_whole() const { return components.empty() && !dynamic_index && !bit_field_type; }
  bool is_pointer() const { return kind == Kind::Memory && is_whole(); }
};

// These take places of scalars, vectors, matrices and objects.
ir::Value read(ir::Builder& builder, const Place& place);
void write(ir::Builder& builder, const Place& place, ir::Value value);

// Gives the integer `unit` with `width` of its bits replaced by the lowest of `value`.
ir::Value insert_bits(ir::Builder& builder, ir::Value unit, ir::Value value, uint32_t offset, uint32_t width);

// A pointer to the place, through which an atomic operation may work. None if there can be none.
ir::Value pointer_to(ir::Builder& builder, const Place& place);

}  // namespace sheen::lower

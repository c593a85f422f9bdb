#pragma once

// What the debuggers of the two targets share.

#include <span>

#include "execution/debugger/debugger.h"
#include "execution/machine/machine.h"

namespace sheen::execution {

inline constexpr std::string_view kPausingFunction = "write_record";
inline constexpr size_t kMostShownOfGlobal = 16;  // Scalars. A larger one is left out.

// One scalar of a type, as debug info describes it.
struct TypedScalar {
  enum class Class : uint8_t { Unsigned, Signed, Float, Object };

  Class number_class = Class::Object;
  uint64_t offset = 0;  // In bits.
  uint32_t bits = 0;
  std::string fields;
};

std::string scalar_text(const TypedScalar& type, uint64_t word);

// A place in the code that pauses. A run gives it a word for each scalar that has a value.
struct Site {
  // Adds the next scalar to a variable. They must come in the order of `pause`.
  void add(ShownVariable& variable, const TypedScalar& type, bool has_value);
  Pause show(std::span<const uint64_t> words) const;

  Pause pause;
  std::vector<TypedScalar> probed;  // Those with values, of the stack and then of the globals.
};

Pauses debug_dxil(std::string_view container, uint32_t threads, Buffers& buffers);
Pauses debug_spirv(std::string_view module, Buffers& buffers, std::optional<uint32_t> budget);

}  // namespace sheen::execution

// Buffer pointers and inline SPIR-V. For DXIL, the program says the same in plain HLSL.

#include <fmt/format.h>

#include "execution/generator/generator.h"

namespace sheen::execution {
namespace {

constexpr std::string_view kInstructions = R"(#ifdef __spirv__
template <typename T> [[vk::ext_instruction(83)]] T spv_copy(T a);
template <typename T> [[vk::ext_instruction(169)]] T spv_select(bool test, T a, T b);
template <typename T> [[vk::ext_instruction(130)]] T spv_subtract(T a, T b);
template <typename T> [[vk::ext_instruction(41, "GLSL.std.450")]] T spv_max(T a, T b);
template <typename T> [[vk::ext_instruction(61)]] T spv_load([[vk::ext_reference]] T place);
template <typename T> [[vk::ext_instruction(62)]] void spv_store([[vk::ext_reference]] T place, T value);
#else
template <typename T> T spv_copy(T a) { return a; }
template <typename T> T spv_select(bool test, T a, T b) { return test ? a : b; }
template <typename T> T spv_subtract(T a, T b) { return a - b; }
template <typename T> T spv_max(T a, T b) { return max(a, b); }
template <typename T> T spv_load(T place) { return place; }
template <typename T> void spv_store(out T place, T value) { place = value; }
#endif)";

// The last two need unsigned numbers.
constexpr std::string_view kInstructionPatterns[] = {"spv_copy<$T>($s)", "spv_select<$T>($c, $s, $s)",
                                                     "spv_subtract<$T>($s, $s)", "spv_max<$T>($s, $s)"};

// Each thread's pointee has 512 bytes, which any layout fits in.
constexpr std::string_view kPointers = R"(#ifdef __spirv__
struct Pushed { uint64_t address; };
[[vk::push_constant]] Pushed pushed;
typedef vk::BufferPointer<Pointee, 32> Pointer;
struct Wrapped { Pointee inner; };
struct Pair { Pointer both[2]; };
Pointer pointer_at(uint at) { return Pointer(pushed.address + 512 * at); }
Pointer first_if(bool test, Pointer a, Pointer b) { if (test) return a; return b; }
Pair pair_at(uint at) { Pair pair = {pointer_at(at ^ 1), pointer_at(at)}; return pair; }
Pointer walk_to(uint at) {
  Pointer pointer = pointer_at(0);
  for (uint step = 0; step < at; ++step) pointer = Pointer((uint64_t)pointer + 512);
  return pointer;
})";

constexpr std::string_view kPointerRoutes[] = {
    "pointer_at(own).Get()",
    "first_if(Counting[0] != 0, pointer_at(own ^ 1), pointer_at(own)).Get()",
    "pair_at(own).both[Counting[1]].Get()",
    "walk_to(own).Get()",
    "vk::reinterpret_pointer_cast<Wrapped, 32>(pointer_at(own)).Get().inner",
};

// An instruction can take the address of no swizzle, and a parameter may stand for one.
bool is_whole_local(const Place& place) { return place.text.starts_with('v') && place.text == place.object; }

}  // namespace

void Generator::declare_instructions() { text_ += fmt::format("{}\n", kInstructions); }

std::string Generator::inline_instruction(DataType type, uint32_t depth) {
  if (const Place place = place_of(type, Access::ReadWrite, 0); is_whole_local(place) && one_in(2))
    return fmt::format("spv_load<{}>({})", type_name(type), place.text);
  const bool is_unsigned = type.base == Base::Uint || type.base == Base::Uint16 || type.base == Base::Uint64;
  return expand(kInstructionPatterns[below(type.rows != 0 ? 1 : is_unsigned ? 4 : 2)], type, depth);
}

std::string Generator::assignment(const Place& target, const std::string& value) {
  const bool may_store =
      features_.inline_spirv && is_whole_local(target) && target.type.length == 0 && !holds_resources(target.type);
  if (may_store && one_in(2)) return fmt::format("spv_store<{}>({}, {});", type_name(target.type), target.text, value);
  return fmt::format("{} = {};", target.text, value);
}

// Two names reach the thread's pointee by different routes.
void Generator::declare_pointees() {
  const std::string_view first = any_of(kPointerRoutes);
  const std::string_view second = any_of(kPointerRoutes);
  text_ += fmt::format(R"(typedef {} Pointee;
{}
#define POINTEE_A {}
#define POINTEE_B {}
#else
groupshared Pointee pointees[THREADS];
#define POINTEE_A pointees[own]
#define POINTEE_B pointees[own]
#endif
)",
                       type_name(plain_struct()), kPointers, first, second);
  add_shared({"POINTEE", "", "", {{"_A", plain_struct()}, {"_B", plain_struct()}}}, true);
}

}  // namespace sheen::execution

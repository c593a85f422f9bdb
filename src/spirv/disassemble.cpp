#include "spirv/disassemble.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cctype>
#include <cmath>
#include <spirv/unified1/spirv.hpp>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "base/half.h"
#include "spirv/grammar.h"

namespace sheen::spirv {
namespace {

constexpr size_t kHeaderWords = 5;
constexpr size_t kResultColumn = 12;
// Bounds the names of nested types, each of which holds the name of the one inside.
constexpr size_t kLongestName = 200;

// The operands of one instruction. Past their end it reads zeros.
struct Reader {
  std::span<const uint32_t> words;

  uint32_t at(size_t position) const { return position < words.size() ? words[position] : 0; }
  uint32_t next() {
    const uint32_t word = at(0);
    if (!words.empty()) words = words.subspan(1);
    return word;
  }
  std::string text() {
    std::string letters;
    for (;;) {
      const uint32_t word = next();
      for (uint32_t shift = 0; shift < 32; shift += 8) {
        if ((word >> shift & 0xFF) == 0) return letters;
        letters += static_cast<char>(word >> shift);
      }
    }
  }
};

struct NumberType {
  bool is_float = false;
  bool is_signed = false;
  uint32_t bits = 32;
};

// Infinities and NaNs are hexadecimal floats with the exponent that no finite number has.
std::string spell_special(uint64_t bits, uint32_t width) {
  const uint32_t fraction_bits = width == 16 ? 10 : (width == 32 ? 23 : 52), digits = (fraction_bits + 3) / 4;
  const uint64_t fraction = (bits & ((uint64_t{1} << fraction_bits) - 1)) << (digits * 4 - fraction_bits);
  return fmt::format("{}0x1.{:0{}x}p+{}", (bits >> (width - 1) & 1) != 0 ? "-" : "", fraction, digits,
                     1U << (width - fraction_bits - 2));
}

std::string spell_number(Reader& reader, NumberType type) {
  uint64_t bits = reader.next();
  if (type.bits == 64) bits |= uint64_t{reader.next()} << 32;
  const auto low = static_cast<uint32_t>(bits);
  if (!type.is_float) {
    if (!type.is_signed) return fmt::format("{}", bits);
    return fmt::format("{}", type.bits == 64 ? static_cast<int64_t>(bits) : static_cast<int32_t>(low));
  }
  if (type.bits == 64) {
    return std::isfinite(std::bit_cast<double>(bits)) ? fmt::format("{}", std::bit_cast<double>(bits))
                                                      : spell_special(bits, 64);
  }
  const bool is_half = type.bits == 16;
  const float number =
      is_half ? static_cast<float>(half_to_double(static_cast<uint16_t>(low))) : std::bit_cast<float>(low);
  return std::isfinite(number) ? fmt::format("{}", number) : spell_special(bits, is_half ? 16 : 32);
}

struct Disassembler {
  Grammar grammar;
  std::unordered_map<uint32_t, std::string> names;
  std::unordered_set<std::string> taken;
  std::unordered_map<uint32_t, NumberType> numbers;  // Of types, and of their values.
  std::unordered_map<uint32_t, const Grammar::Entries*> imports;
  std::string output;

  std::string name_of(uint32_t id) const {
    const auto found = names.find(id);
    return found != names.end() ? found->second : fmt::format("{}", id);
  }

  void suggest(uint32_t id, std::string name) {
    if (name.empty() || name.size() > kLongestName || names.contains(id)) return;
    for (char& letter : name) {
      if (std::isalnum(static_cast<unsigned char>(letter)) == 0) letter = letter == '-' ? 'n' : '_';
    }
    if (std::isdigit(static_cast<unsigned char>(name[0])) != 0) name.insert(0, "_");
    while (!taken.insert(name).second) name += fmt::format("_{}", id);
    names[id] = std::move(name);
  }

  std::string_view enumerant(std::string_view kind, uint32_t number) const {
    const Grammar::Entry* entry = grammar.enumeration(kind)->enumerants.find(number);
    return entry != nullptr ? entry->name : "";
  }

  void name_number_type(uint32_t id, NumberType type) {
    constexpr std::string_view kNames[3][4] = {
        {"fp8", "half", "float", "double"}, {"char", "short", "int", "long"}, {"uchar", "ushort", "uint", "ulong"}};
    numbers[id] = type;
    const uint32_t width = type.bits < 16 ? 0 : 1 + std::min(type.bits / 32, 2U);
    suggest(id, std::string(kNames[type.is_float ? 0 : (type.is_signed ? 1 : 2)][width]));
  }

  void learn_name(uint32_t opcode, Reader reader) {
    const uint32_t first = reader.next(), second = reader.at(0), third = reader.at(1);
    switch (opcode) {
      case spv::OpName: return suggest(first, reader.text());
      case spv::OpTypeVoid: return suggest(first, "void");
      case spv::OpTypeBool: return suggest(first, "bool");
      case spv::OpTypeSampler: return suggest(first, "type_sampler");
      case spv::OpTypeAccelerationStructureKHR: return suggest(first, "type_acceleration_structure");
      case spv::OpTypeRayQueryKHR: return suggest(first, "type_ray_query");
      case spv::OpTypeImage: return suggest(first, "type_image");
      case spv::OpTypeSampledImage: return suggest(first, "type_sampled_image");
      case spv::OpTypeInt: return name_number_type(first, {false, third != 0, second});
      case spv::OpTypeFloat: return name_number_type(first, {true, true, second});
      case spv::OpTypeVector: return suggest(first, fmt::format("v{}{}", third, name_of(second)));
      case spv::OpTypeMatrix: return suggest(first, fmt::format("mat{}{}", third, name_of(second)));
      case spv::OpTypeArray: return suggest(first, fmt::format("_arr_{}_{}", name_of(second), name_of(third)));
      case spv::OpTypeRuntimeArray: return suggest(first, fmt::format("_runtimearr_{}", name_of(second)));
      case spv::OpTypePointer:
        return suggest(first, fmt::format("_ptr_{}_{}", enumerant("StorageClass", second), name_of(third)));
      case spv::OpConstantTrue: return suggest(second, "true");
      case spv::OpConstantFalse: return suggest(second, "false");
      case spv::OpConstant:
        reader.next();
        return suggest(second, name_of(first) + "_" + spell_number(reader, numbers[first]));
      case spv::OpDecorate:
        if (second == spv::DecorationBuiltIn) suggest(first, fmt::format("gl_{}", enumerant("BuiltIn", third)));
        return;
      case spv::OpExtInstImport: {
        const std::string set = reader.text();
        if (set == "GLSL.std.450") imports[first] = &grammar.glsl;
        if (set == "NonSemantic.Shader.DebugInfo.100") imports[first] = &grammar.debug_info;
        return suggest(first, set);
      }
      default: return;
    }
  }

  struct Line {
    Reader reader;
    std::string operands;
    uint32_t result = 0;
    uint32_t first_id = 0;  // The result's type, or what a switch selects by.
    uint32_t last_id = 0;
  };

  void write_id(Line& line) {
    line.last_id = line.reader.next();
    if (line.first_id == 0) line.first_id = line.last_id;
    line.operands += " %" + name_of(line.last_id);
  }

  static void write_string(Line& line) {
    line.operands += " \"";
    for (const char letter : line.reader.text()) {
      if (letter == '"' || letter == '\\') line.operands += '\\';
      line.operands += letter;
    }
    line.operands += '"';
  }

  void write_enumerants(Line& line, const Grammar::Enumeration& enumeration) {
    const uint32_t word = line.reader.next();
    std::vector<uint32_t> parts;
    for (uint32_t rest = enumeration.is_mask ? word : 0; rest != 0; rest &= rest - 1)
      parts.push_back(rest & (~rest + 1));
    if (parts.empty()) parts.push_back(word);
    std::vector<const Grammar::Entry*> entries;
    entries.reserve(parts.size());
    for (const uint32_t part : parts) entries.push_back(enumeration.enumerants.find(part));
    if (std::count(entries.begin(), entries.end(), nullptr) != 0) {
      line.operands += fmt::format(" !{}", word);
      return;
    }
    for (const Grammar::Entry* entry : entries) (line.operands += entry == entries[0] ? ' ' : '|') += entry->name;
    for (const Grammar::Entry* entry : entries) write_operands(line, *entry);
  }

  void write_operand(Line& line, std::string_view kind) {
    if (kind == "IdResult") {
      line.result = line.reader.next();
    } else if (kind.starts_with("Id") || kind == "PairIdRefIdRef") {
      write_id(line);
    } else if (kind == "LiteralString") {
      write_string(line);
    } else if (kind == "LiteralContextDependentNumber" || kind == "PairLiteralIntegerIdRef") {
      line.operands += " " + spell_number(line.reader, numbers[line.first_id]);
      if (kind.starts_with("Pair")) write_id(line);
    } else if (const Grammar::Enumeration* enumeration =
                   kind.starts_with("Literal") ? nullptr : grammar.enumeration(kind)) {
      write_enumerants(line, *enumeration);
    } else {
      const uint32_t number = line.reader.next();
      const Grammar::Entries* set = kind == "LiteralExtInstInteger" ? imports[line.last_id] : nullptr;
      const Grammar::Entry* entry = set != nullptr ? set->find(number) : nullptr;
      line.operands += entry != nullptr ? fmt::format(" {}", entry->name) : fmt::format(" {}", number);
    }
  }

  void write_operands(Line& line, const Grammar::Entry& entry) {
    for (const Grammar::Operand& operand : entry.operands) {
      for (bool goes_on = true; goes_on && !line.reader.words.empty(); goes_on = operand.repeats)
        write_operand(line, operand.kind);
    }
  }

  void write_instruction(uint32_t first_word, Reader reader) {
    Line line{reader};
    const Grammar::Entry* entry = grammar.instructions.find(first_word & spv::OpCodeMask);
    if (entry != nullptr) write_operands(line, *entry);
    // What the grammar does not know stands as bare words, which the assembler accepts too.
    while (!line.reader.words.empty()) line.operands += fmt::format(" !{}", line.reader.next());
    if (const auto type = numbers.find(line.first_id); type != numbers.end() && line.result != 0) {
      const NumberType number = type->second;
      numbers[line.result] = number;
    }
    const std::string result = line.result != 0 ? fmt::format("%{} =", name_of(line.result)) : "";
    output += fmt::format("{:>{}} {}{}\n", result, kResultColumn + 2,
                          entry != nullptr ? std::string(entry->name) : fmt::format("!{}", first_word), line.operands);
  }
};

template <typename Visit>
bool for_each_instruction(std::span<const uint32_t> words, Visit visit) {
  while (!words.empty()) {
    const uint32_t count = words[0] >> spv::WordCountShift;
    if (count == 0 || count > words.size()) return false;
    visit(words[0], Reader{words.subspan(1, count - 1)});
    words = words.subspan(count);
  }
  return true;
}

}  // namespace

std::string disassemble(std::span<const uint32_t> module) {
  if (module.size() < kHeaderWords || module[0] != spv::MagicNumber) return {};
  Disassembler disassembler;
  const std::span<const uint32_t> code = module.subspan(kHeaderWords);
  const auto learn = [&](uint32_t first_word, Reader reader) {
    disassembler.learn_name(first_word & spv::OpCodeMask, reader);
  };
  if (!for_each_instruction(code, learn)) return {};
  disassembler.output = fmt::format("; SPIR-V\n; Version: {}.{}\n; Bound: {}\n", module[1] >> 16 & 0xFF,
                                    module[1] >> 8 & 0xFF, module[3]);
  for_each_instruction(code,
                       [&](uint32_t first_word, Reader reader) { disassembler.write_instruction(first_word, reader); });
  return std::move(disassembler.output);
}

}  // namespace sheen::spirv

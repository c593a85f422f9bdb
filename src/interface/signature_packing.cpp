// Places the elements of Direct3D's signatures in 32 registers of four components. Two stages link only if they
// agree, so the places must be those that DXC chooses.

#include <algorithm>
#include <array>
#include <tuple>

#include "base/small_vector.h"
#include "interface/signature_steps.h"
#include "interface/system_values.h"

namespace sheen::iface {
namespace {

constexpr uint32_t kColumns = 4;
constexpr uint32_t kClipRegisters = 2;
constexpr uint32_t kStreams = 4;

using Elements = std::span<SignatureElement* const>;

// Within a register, ranks never fall from left to right.
enum class Rank : uint8_t { Free, Arbitrary, Interpreted, Generated };

Rank rank_of(Treatment treatment) {
  if (treatment == Treatment::Arbitrary) return Rank::Arbitrary;
  return treatment == Treatment::Generated ? Rank::Generated : Rank::Interpreted;
}

// A register within an array is linked to the one before it, after it, or both.
constexpr uint8_t kLinkedBack = 1, kLinkedOn = 2;

uint8_t links_of(const SignatureElement& element, uint32_t row) {
  return uint8_t((row > 0 ? kLinkedBack : 0) | (row + 1 < element.rows ? kLinkedOn : 0));
}

bool is_never_indexed(Treatment treatment) {
  return treatment == Treatment::SystemValue || treatment == Treatment::Generated;
}

struct Register {
  std::array<Rank, kColumns> ranks{};
  InterpolationMode interpolation = InterpolationMode::Undefined;
  uint8_t bits = 0;  // Of each component; zero while it is empty.
  uint8_t links = 0;
  bool links_are_final = false;

  bool accepts(const SignatureElement& element, uint8_t wanted_links, uint32_t column) const {
    if (bits == 0) return true;
    if (bits != storage_bits(element.scalar) || interpolation != element.interpolation) return false;
    if (links_are_final && (wanted_links & ~links)) return false;
    const bool fixes_links = is_never_indexed(element.treatment) || element.treatment == Treatment::TessFactor;
    if (fixes_links && (links & ~wanted_links)) return false;
    const Rank rank = rank_of(element.treatment);
    for (uint32_t i = 0; i < kColumns; ++i) {
      if (ranks[i] == Rank::Free) continue;
      const bool is_ordered = i < column ? ranks[i] <= rank : i >= column + element.columns && ranks[i] >= rank;
      if (!is_ordered) return false;
    }
    return true;
  }
};

class RegisterFile {
 public:
  explicit RegisterFile(uint32_t size) : size_(size) {}

  bool place_at(SignatureElement& element, uint32_t row, uint32_t column) {
    if (row + element.rows > size_) return false;
    for (uint32_t i = 0; i < element.rows; ++i) {
      if (!registers_[row + i].accepts(element, links_of(element, i), column)) return false;
    }
    for (uint32_t i = 0; i < element.rows; ++i) {
      Register& target = registers_[row + i];
      std::fill_n(target.ranks.begin() + column, element.columns, rank_of(element.treatment));
      target.interpolation = element.interpolation;
      target.bits = uint8_t(storage_bits(element.scalar));
      target.links |= links_of(element, i);
      target.links_are_final |= is_never_indexed(element.treatment) || element.treatment == Treatment::TessFactor;
    }
    element.start_row = int32_t(row);
    element.start_column = int8_t(column);
    return true;
  }

  // At the first place that is allowed, by row and then column. An array of tessellation factors takes the last column.
  bool place(SignatureElement& element) {
    const uint32_t first_column = element.treatment == Treatment::TessFactor && element.rows > 1 ? kColumns - 1 : 0;
    for (uint32_t row = 0; row < size_; ++row) {
      for (uint32_t column = first_column; column + element.columns <= kColumns; ++column) {
        if (place_at(element, row, column)) return true;
      }
    }
    return false;
  }

 private:
  std::array<Register, kSignatureRegisters> registers_;
  uint32_t size_;
};

// Stands in the signature for the clip and cull distances that share registers with `member`.
SignatureElement clip_block(const SignatureElement& member, uint32_t rows, uint32_t columns) {
  return {.interpolation = member.interpolation,
          .treatment = Treatment::ClipOrCull,
          .scalar = member.scalar,
          .rows = rows,
          .columns = uint8_t(columns)};
}

// In declaration order, so that adding elements at the end moves none. Clip and cull distances pack among themselves
// into two registers, each reserved whole when it is first needed.
struct StablePacker {
  RegisterFile file{kSignatureRegisters};
  RegisterFile clip_file{kClipRegisters};
  SmallVector<int32_t, kClipRegisters> clip_rows;

  bool reserve_clip_rows(const SignatureElement& element) {
    const uint32_t needed = uint32_t(element.start_row) + element.rows;
    if (needed > clip_rows.size()) {
      SignatureElement block = clip_block(element, needed - uint32_t(clip_rows.size()), kColumns);
      const bool must_follow = element.rows > 1 && !clip_rows.empty();
      if (!(must_follow ? file.place_at(block, uint32_t(clip_rows[0]) + 1, 0) : file.place(block))) return false;
      for (uint32_t i = 0; i < block.rows; ++i) clip_rows.push_back(block.start_row + int32_t(i));
    }
    return element.rows == 1 || clip_rows[0] + 1 == clip_rows[1];
  }

  void place(SignatureElement& element) {
    if (element.treatment != Treatment::ClipOrCull) {
      file.place(element);
    } else if (clip_file.place(element)) {
      element.start_row =
          reserve_clip_rows(element) ? clip_rows[size_t(element.start_row)] : SignatureElement::kNotPacked;
    }
  }
};

// Packs the distances into two registers of their own, and then finds room for each as a whole.
void place_clip_group(RegisterFile& file, Elements elements) {
  RegisterFile clip_file(kClipRegisters);
  const bool is_indexed = std::any_of(elements.begin(), elements.end(), [](auto* one) { return one->rows > 1; });
  std::array<SmallVector<SignatureElement*>, kClipRegisters> groups;
  for (SignatureElement* element : elements) {
    if (clip_file.place(*element)) groups[is_indexed ? 0 : size_t(element->start_row)].push_back(element);
  }
  for (const auto& group : groups) {
    if (group.empty()) continue;
    uint32_t columns = 0;
    for (const SignatureElement* member : group) {
      columns = std::max(columns, uint32_t(member->start_column + member->columns));
    }
    SignatureElement block = clip_block(*group[0], is_indexed ? kClipRegisters : 1, columns);
    const bool fits = file.place(block);
    for (SignatureElement* member : group) {
      member->start_row = fits ? block.start_row + (is_indexed ? member->start_row : 0) : SignatureElement::kNotPacked;
      member->start_column = int8_t(member->start_column + block.start_column);
    }
  }
}

enum class Turn : uint8_t { FullRows, TessArrays, Arbitrary, SystemValues, ClipOrCull, Generated };

Turn turn_of(const SignatureElement& element) {
  switch (element.treatment) {
    case Treatment::Arbitrary: return element.columns == kColumns ? Turn::FullRows : Turn::Arbitrary;
    case Treatment::TessFactor: return element.rows > 1 ? Turn::TessArrays : Turn::SystemValues;
    case Treatment::ClipOrCull: return Turn::ClipOrCull;
    case Treatment::Generated: return Turn::Generated;
    default: return element.columns == kColumns ? Turn::FullRows : Turn::SystemValues;
  }
}

// For -pack-optimized: the hardest to fit go first.
void pack_tightly(std::span<SignatureElement*> elements) {
  const auto order = [](const SignatureElement* one) {
    return std::tuple(turn_of(*one), one->interpolation, ~one->rows, ~one->columns, one->id);
  };
  // NOLINTNEXTLINE(bugprone-nondeterministic-pointer-iteration-order): the order is that of the elements.
  std::sort(elements.begin(), elements.end(), [&](auto* a, auto* b) { return order(a) < order(b); });
  RegisterFile file(kSignatureRegisters);
  for (auto next = elements.begin(); next != elements.end();) {
    const auto end = std::find_if(next, elements.end(), [](auto* one) { return turn_of(*one) != Turn::ClipOrCull; });
    if (end == next) {
      file.place(**next++);
    } else {
      place_clip_group(file, {next, end});
      next = end;
    }
  }
}

void pack(std::span<SignatureElement*> elements, Packing packing, bool optimized) {
  if (packing == Packing::InputAssembler || packing == Packing::Target) {
    uint32_t next = 0;
    for (SignatureElement* element : elements) {
      if (packing == Packing::Target) next = element->indices[0];
      if (next + element->rows > kSignatureRegisters) return;
      element->start_row = int32_t(next);
      element->start_column = 0;
      next += element->rows;
    }
  } else if (optimized) {
    pack_tightly(elements);
  } else {
    StablePacker packer;
    for (SignatureElement* element : elements) packer.place(*element);
  }
}

void report_misfit(Context& context, const EntryPoint& entry, const SignatureElement& element, SignaturePoint point) {
  if (element.treatment == Treatment::ClipOrCull) {
    context.diags.error(entry.loc, "the clip and cull distances of {} do not fit in two registers",
                        info(point).description);
  } else {
    context.diags.error(entry.loc, "{} does not fit in {} registers", info(point).description, kSignatureRegisters);
  }
  context.diags.note(element.loc, "no room is left for '{}'", element.name);
}

void pack_stream(Context& context, EntryPoint& entry, std::span<const uint32_t> signature, uint32_t stream) {
  SmallVector<SignatureElement*, kSignatureRegisters> elements;
  for (const uint32_t position : signature) {
    SignatureElement& element = entry.elements[position];
    const bool needs_register = element.treatment != Treatment::Unpacked && element.treatment != Treatment::Shadow;
    if (needs_register && element.stream == stream) elements.push_back(&element);
  }
  if (elements.empty()) return;
  const std::optional<SignaturePoint> point = signature_point(entry.stage, elements[0]->port);
  if (!point) return;
  pack(elements, info(*point).packing, context.options.pack_optimized);
  const auto* misfit = std::find_if(elements.begin(), elements.end(), [](auto* one) { return !one->is_packed(); });
  if (misfit != elements.end()) report_misfit(context, entry, **misfit, *point);
}

}  // namespace

SignatureElement listed_element(const EntryPoint& entry, std::span<const uint32_t> signature, uint32_t id) {
  SignatureElement element = entry.elements[signature[id]];
  if (element.treatment != Treatment::Target) return element;
  element.indices = element.indices.subspan(id - element.id, 1);
  element.start_row = int32_t(element.indices[0]);
  element.rows = 1;
  element.id = id;
  return element;
}

void pack_signatures(Context& context, EntryPoint& entry) {
  const std::array signatures{&entry.inputs, &entry.outputs, &entry.patch_or_primitive};
  for (uint32_t i = 0; i < entry.elements.size(); ++i) {
    SignatureElement& element = entry.elements[i];
    if (element.signature == SignatureKind::None) continue;
    std::vector<uint32_t>& signature = *signatures[size_t(element.signature) - 1];
    element.id = uint32_t(signature.size());
    signature.insert(signature.end(), element.treatment == Treatment::Target ? element.rows : 1, i);
  }
  for (const std::vector<uint32_t>* signature : signatures) {
    for (uint32_t stream = 0; stream < kStreams; ++stream) pack_stream(context, entry, *signature, stream);
  }
}

}  // namespace sheen::iface

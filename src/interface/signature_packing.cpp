// Places the elements of Direct3D's signatures in 32 registers of four components. Two stages link only if they
// agree, so the places must be those that DXC chooses.

#include <algorithm>
#include <array>
#include <optional>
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

// A signature is a grid with a row for each register, and an element is a rectangle on it.
struct Tile {
  Treatment treatment;
  InterpolationMode interpolation;
  uint32_t component_bits;
  uint32_t rows;
  uint32_t columns;
  uint32_t top = 0;
  uint32_t left = 0;

  uint32_t bottom() const { return top + rows; }
  uint32_t right() const { return left + columns; }
};

Tile tile_of(const SignatureElement& element) {
  return {element.treatment, element.interpolation, storage_bits(element.scalar), element.rows, element.columns};
}

void assign_place(SignatureElement& element, uint32_t row, uint32_t column) {
  element.start_row = int32_t(row);
  element.start_column = int8_t(column);
}

// User semantics stand leftmost in a register, and generated values rightmost.
bool may_stand_left_of(Treatment left, Treatment right) {
  return left == right || left == Treatment::Arbitrary ||
         (left != Treatment::Generated && right != Treatment::Arbitrary);
}

// Indexing an array must not reach across a system value's rows. Clip and cull distances are exempt.
bool tolerates_rows_of(const Tile& tile, const Tile& neighbour) {
  return tile.treatment == Treatment::Arbitrary || tile.treatment == Treatment::ClipOrCull ||
         (neighbour.top >= tile.top && neighbour.bottom() <= tile.bottom());
}

// Every packing rule is about two elements, so a signature is legal when each of its pairs is.
bool are_compatible(const Tile& a, const Tile& b) {
  if (a.bottom() <= b.top || b.bottom() <= a.top) return true;
  const bool are_in_order = (a.right() <= b.left && may_stand_left_of(a.treatment, b.treatment)) ||
                            (b.right() <= a.left && may_stand_left_of(b.treatment, a.treatment));
  return are_in_order && a.interpolation == b.interpolation && a.component_bits == b.component_bits &&
         tolerates_rows_of(a, b) && tolerates_rows_of(b, a);
}

class Grid {
 public:
  explicit Grid(uint32_t rows) : rows_(rows) {}

  // Lays the tile at the first legal place in reading order, and gives it with that place.
  std::optional<Tile> lay(Tile tile) {
    const bool keeps_right = tile.treatment == Treatment::TessFactor && tile.rows > 1;
    for (tile.top = 0; tile.bottom() <= rows_; ++tile.top) {
      for (tile.left = keeps_right ? kColumns - 1 : 0; tile.right() <= kColumns; ++tile.left) {
        if (lay_in_place(tile)) return tile;
      }
    }
    return std::nullopt;
  }

  bool lay_in_place(const Tile& tile) {
    const auto allows_it = [&](const Tile& laid) { return are_compatible(laid, tile); };
    if (tile.bottom() > rows_ || !std::all_of(tiles_.begin(), tiles_.end(), allows_it)) return false;
    tiles_.push_back(tile);
    return true;
  }

 private:
  SmallVector<Tile, kSignatureRegisters> tiles_;
  uint32_t rows_;
};

bool lay_element(Grid& grid, SignatureElement& element) {
  const std::optional<Tile> laid = grid.lay(tile_of(element));
  if (laid) assign_place(element, laid->top, laid->left);
  return laid.has_value();
}

// Clip and cull distances are first packed among themselves, on a strip of two rows. This is the tile that then
// reserves room in the signature for a part of that strip.
Tile strip_part(Tile member, uint32_t rows, uint32_t columns) {
  return {member.treatment, member.interpolation, member.component_bits, rows, columns};
}

// Where distances go in declaration order: each row of their strip claims a whole register when it is first used.
class DistanceRegisters {
 public:
  bool lay(Grid& grid, SignatureElement& element) {
    const std::optional<Tile> laid = strip_.lay(tile_of(element));
    if (!laid || !claim_rows_of(grid, *laid)) return false;
    assign_place(element, registers_[laid->top], laid->left);
    return true;
  }

 private:
  bool claim_rows_of(Grid& grid, const Tile& distance) {
    const auto claimed = uint32_t(registers_.size());
    const bool is_array = distance.rows > 1;
    if (distance.bottom() <= claimed) return !is_array || registers_[1] == registers_[0] + 1;
    std::optional<Tile> claim = strip_part(distance, distance.bottom() - claimed, kColumns);
    if (is_array && claimed != 0) {
      claim->top = registers_[0] + 1;
      if (!grid.lay_in_place(*claim)) return false;
    } else {
      claim = grid.lay(*claim);
      if (!claim) return false;
    }
    for (uint32_t row = claim->top; row < claim->bottom(); ++row) registers_.push_back(row);
    return true;
  }

  Grid strip_{kClipRegisters};
  SmallVector<uint32_t, kClipRegisters> registers_;  // By row of the strip.
};

// Adding elements at the end moves none.
void pack_in_order(Elements elements) {
  Grid grid(kSignatureRegisters);
  DistanceRegisters distances;
  for (SignatureElement* element : elements) {
    const bool is_distance = element->treatment == Treatment::ClipOrCull;
    if (!(is_distance ? distances.lay(grid, *element) : lay_element(grid, *element))) return;
  }
}

// Under -pack-optimized the strip is filled first, and then takes only the columns that it uses. Its two rows are
// placed separately, unless an array spans both.
bool lay_distances_tightly(Grid& grid, Elements distances) {
  Grid strip(kClipRegisters);
  SmallVector<Tile> on_strip;
  uint32_t part_rows = 1;
  for (const SignatureElement* distance : distances) {
    const std::optional<Tile> laid = strip.lay(tile_of(*distance));
    if (!laid) break;
    on_strip.push_back(*laid);
    part_rows = std::max(part_rows, laid->rows);
  }
  for (uint32_t top = 0; top < kClipRegisters; top += part_rows) {
    const auto is_in_part = [&](const Tile& tile) { return tile.top >= top && tile.top < top + part_rows; };
    std::optional<Tile> part;
    for (const Tile& tile : on_strip) {
      if (is_in_part(tile))
        part = strip_part(part.value_or(tile), part_rows, std::max(part ? part->columns : 0, tile.right()));
    }
    if (!part) continue;
    part = grid.lay(*part);
    if (!part) return false;
    for (size_t i = 0; i < on_strip.size(); ++i) {
      if (!is_in_part(on_strip[i])) continue;
      assign_place(*distances[i], part->top + on_strip[i].top - top, part->left + on_strip[i].left);
    }
  }
  return on_strip.size() == distances.size();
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
  Grid grid(kSignatureRegisters);
  for (auto next = elements.begin(); next != elements.end();) {
    const auto end = std::find_if(next, elements.end(), [](auto* one) { return turn_of(*one) != Turn::ClipOrCull; });
    if (!(end == next ? lay_element(grid, **next) : lay_distances_tightly(grid, {next, end}))) return;
    next = std::max(end, next + 1);
  }
}

void pack(std::span<SignatureElement*> elements, Packing packing, bool optimized) {
  if (packing == Packing::InputAssembler || packing == Packing::Target) {
    uint32_t next = 0;
    for (SignatureElement* element : elements) {
      if (packing == Packing::Target) next = element->indices[0];
      if (next + element->rows > kSignatureRegisters) return;
      assign_place(*element, next, 0);
      next += element->rows;
    }
  } else if (optimized) {
    pack_tightly(elements);
  } else {
    pack_in_order(elements);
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
  element.indices = element.indices.subspan(render_target_id(element, 0) - id, 1);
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

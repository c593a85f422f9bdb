#include "opt/dead_notes.h"

#include <algorithm>

namespace sheen::opt {
namespace {

// What the live code asks for, beyond which no dead code may go.
class Allowance {
 public:
  Allowance(const ir::Module& module, const Body& body, const Liveness& live)
      : module_(module),
        body_(body),
        is_bound_(module.resources.size()),
        is_pixel_shader_(module.context.options.stage == Stage::Pixel),
        has_derivatives_(is_pixel_shader_) {
    for (const InstId id : body.ids()) {
      if (live[id] == 0 || is_calculation(body[id].op)) continue;
      if (body[id].op == Op::Handle) is_bound_[body[id].imm] = true;
      uses_heaps_ |= body[id].op == Op::HeapHandle;
      has_derivatives_ |= (module.traits_of(body, id) & ir::kDerivative) != 0;
    }
  }

  bool covers(InstId id) const {
    const Inst& inst = body_[id];
    if (inst.op == Op::Handle) return is_bound_[inst.imm];
    if (inst.op == Op::HeapHandle) return uses_heaps_;
    if (inst.op == Op::Uninitialized) return false;
    if (inst.op == Op::Load && (inst.flags & ir::kWantsStatus) != 0) return false;  // Vulkan has none for buffers.
    // A resource that is chosen at run time may come from two declarations.
    const Type& type = module_.types[inst.type];
    if (type.kind == TypeKind::Object && !type.is_value_object())
      return inst.op == Op::NonUniform || inst.op == Op::Coherent;
    if (inst.op == Op::Sample || inst.op == Op::Fetch) {
      const Value offset = ir::TextureOperands::from(body_.operands(id)).offsets[0];
      if (offset && !offset.is_constant()) return false;
    }
    if ((module_.traits_of(body_, id) & ir::kDerivative) != 0) return has_derivatives_;
    return family_of(inst.op) != ir::Family::Pixel || is_pixel_shader_;
  }

 private:
  const ir::Module& module_;
  const Body& body_;
  std::vector<bool> is_bound_;  // By resource.
  bool is_pixel_shader_;
  bool has_derivatives_;
  bool uses_heaps_ = false;
};

struct Component {
  Value value;
  uint32_t lane = 0;
};

class NoteTrimmer {
 public:
  NoteTrimmer(const ir::Module& module, const Body& body, const Liveness& live)
      : module_(module), body_(body), live_(live) {}

  void trim(ir::Note note, PlainVector<ir::Note>& kept) const {
    if (!note.value.is_inst() || survives_whole(note)) return kept.push_back(note);
    if (!note.is_about_value()) return;
    const ir::Note whole = note;
    note.count = 1;
    for (uint32_t offset = 0; offset < whole.count; ++offset) {
      const Component found = surviving({whole.value, whole.lane + offset});
      note.first = whole.first + offset;
      note.value = found.value;
      note.lane = static_cast<uint16_t>(found.lane);
      if (!found.value && offset != 0 && note.kind == ir::Note::Kind::Assign && !kept.back().value) {
        ++kept.back().count;
      } else if (found.value || note.kind == ir::Note::Kind::Assign) {
        kept.push_back(note);
      }
    }
  }

 private:
  const Type& shape(Value value) const {
    return module_.types[value.is_inst() ? body_[value.inst()].type : module_.constants[value].type];
  }
  uint32_t member_width(Value value) const { return shape(value).kind == TypeKind::Matrix ? shape(value).columns : 1; }

  // Only these have components that liveness tells apart.
  bool is_computed_by_member(const Inst& inst) const {
    return has_trait(inst.op, ir::kLanewise) || moves_members(inst.op) || inst.op == Op::Param;
  }

  bool survives(Component part) const {
    const InstId id = part.value.inst();
    if (shape(part.value).components() == 1 || !is_computed_by_member(body_[id])) return live_[id] != 0;
    return live_.has_member(id, part.lane / member_width(part.value));
  }

  bool survives_whole(const ir::Note& note) const {
    if (!note.is_about_value()) return live_[note.value.inst()] != 0;
    for (uint32_t offset = 0; offset < note.count; ++offset) {
      if (!survives({note.value, note.lane + offset})) return false;
    }
    return true;
  }

  // A vector that was only put together to be taken apart again is dead, but its components may live.
  Component surviving(Component part) const {
    constexpr uint32_t kMostSteps = 16;
    for (uint32_t step = 0; step < kMostSteps && part.value; ++step) {
      if (!part.value.is_inst() || survives(part)) return part;
      part = source_of(part);
    }
    return {};
  }

  Component source_of(Component part) const {
    const Inst& inst = body_[part.value.inst()];
    const auto operands = body_.operands(inst);
    const uint32_t width = member_width(part.value);
    switch (inst.op) {
      case Op::Construct: return {operands[part.lane / width], part.lane % width};
      case Op::Extract: return {operands[0], inst.imm * member_width(operands[0]) + part.lane};
      case Op::Insert:
        return part.lane / width == inst.imm ? Component{operands[1], part.lane % width}
                                             : Component{operands[0], part.lane};
      case Op::Shuffle: {
        const uint32_t pick = inst.imm >> (8 * part.lane) & 0xFF, first_length = shape(operands[0]).columns;
        return pick < first_length ? Component{operands[0], pick} : Component{operands[1], pick - first_length};
      }
      default: return {};
    }
  }

  const ir::Module& module_;
  const Body& body_;
  const Liveness& live_;
};

}  // namespace

void keep_for_debugger(const ir::Module& module, const Body& body, Liveness& live) {
  const Allowance allowance(module, body, live);
  std::vector<bool> is_refused(body.size());
  for (const InstId id : body.ids()) is_refused[id.index] = live[id] == 0 && !allowance.covers(id);
  // What failed once is refused too, so that all which depends on it fails at once.
  const auto keep = [&](InstId id) { is_refused[id.index] = !live.try_to_keep(id, is_refused); };
  const ir::Note* note = body.notes.begin();
  for (const InstId id : body.ids()) {
    for (; note != body.notes.end() && note->before == id.index; ++note) {
      if (note->value.is_inst()) keep(note->value.inst());
    }
    if (body[id].op == Op::Stop) keep(id);
  }
}

void trim_notes(const ir::Module& module, Body& body, const Liveness& live) {
  const NoteTrimmer trimmer(module, body, live);
  PlainVector<ir::Note> kept;
  kept.reserve(body.notes.size());
  for (const ir::Note& note : body.notes) trimmer.trim(note, kept);
  body.notes = std::move(kept);
}

}  // namespace sheen::opt

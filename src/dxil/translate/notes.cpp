// What a debugger needs of the translation. dxil/debug writes it, once the program itself is complete.

#include "ir/notes.h"

#include "dxil/translate/select.h"

namespace sheen::dxil {

// DXIL has no instruction that does nothing. Debuggers know this load as DXC's stand-in for one.
void translate_stop(Translator& t) {
  if (!t.unit.nothing) {
    const bc::TypeRef type = t.bitcode.array(bc::Module::kI32, 1);
    t.unit.nothing = t.bitcode.add_global({.name = "dx.nothing.a",
                                           .type = type,
                                           .linkage = bc::Linkage::Internal,
                                           .is_constant = true,
                                           .initializer = t.bitcode.null(type)});
  }
  const bc::Value zero = t.i32(0);
  t.keep(t.load(t.element_pointer(t.unit.nothing, {&zero, 1})));
}

void record_notes(Translator& t, uint32_t prologue_end) {
  t.unit.notes.resize(t.module.functions.size());
  TranslatedNotes& translated = t.unit.notes[t.unit.summary.functions[t.role.position].source.index];
  translated.prologue_end = prologue_end;
  const auto add = [&](const ir::Note& note, uint32_t component) {
    const bool is_held = note.value.is_inst() && t.is_defined(note.value.inst());
    const bc::Value held = is_held ? t.settled(t.raw(note.value, component)) : bc::Value();
    if (t.module.debug->keeps_values) t.keep(held);
    translated.notes.push_back(note);
    translated.values.push_back(held);
  };
  for (const ir::Note& note : ir::settle_notes(t.module, t.body)) {
    if (!note.value.is_inst() || !t.module.types[t.body[note.value.inst()].type].is_split_into_scalars()) {
      add(note, 0);
      continue;
    }
    ir::Note one = note;
    for (one.count = 1; one.first < note.first + note.count; ++one.first, ++one.lane) add(one, one.lane);
  }
}

}  // namespace sheen::dxil

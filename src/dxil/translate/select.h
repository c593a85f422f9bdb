#pragma once

// Chooses the DXIL for an instruction, by its row in dxil/select.def.

#include "dxil/translate/translator.h"

namespace sheen::dxil {

// Translates instructions among which there is no control flow.
void translate_operations(Translator& t, IdRange<ir::InstId> ids);

// The expansions that the rows name. Each stands in this folder's file for its subject.
#define SHEEN_SELECT(operation, form)
#define SHEEN_EXPAND(operation, function) void function(Translator& t);
#include "dxil/select.def"
#undef SHEEN_SELECT
#undef SHEEN_EXPAND

// Defines the result by one call for each component of the first operand, with `rest` as the further arguments.
void call_for_each_component(Translator& t, DxOp op, const bc::Values& rest);
// With debug info, once a body is translated: fills in its TranslatedNotes.
void record_notes(Translator& t, uint32_t prologue_end);
// Whether a value is a constant infinity.
bool is_infinite(const Translator& t, bc::Value value);

}  // namespace sheen::dxil

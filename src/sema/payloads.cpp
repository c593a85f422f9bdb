// Payload access qualifiers: `read(...)` and `write(...)` on the fields of a [raypayload] struct.

#include "sema/records.h"

namespace sheen::sema {
namespace {

enum Stages : unsigned { kCaller = 1, kClosestHit = 2, kMiss = 4, kAnyHit = 8, kAllStages = 15 };

struct StageOrder {
  std::string_view name;
  unsigned bit;
  unsigned earlier;  // The stages whose writes it can read.
  unsigned later;    // The stages that can read its writes.
};

constexpr StageOrder kOrder[] = {{"caller", kCaller, kAllStages, kAllStages},
                                 {"closesthit", kClosestHit, kCaller | kAnyHit, kCaller},
                                 {"miss", kMiss, kCaller | kAnyHit, kCaller},
                                 {"anyhit", kAnyHit, kCaller | kAnyHit, kAllStages}};

}  // namespace

void check_payload_qualifiers(Checker& c, const ast::Field& field) {
  const unsigned reads = field.annotations->payload_read.value_or(0);
  const unsigned writes = field.annotations->payload_write.value_or(0);
  if (!c.language.payload_qualifiers || !c.target.has_payload_qualifiers) return;
  for (const StageOrder& stage : kOrder) {
    if ((reads & stage.bit) != 0 && (writes & stage.earlier) == 0) {
      c.diags.error(field.loc, "field '{}' is read by '{}', but no earlier stage writes it", c.text(field.name),
                    stage.name);
    }
    if ((writes & stage.bit) != 0 && (reads & stage.later) == 0) {
      c.diags.error(field.loc, "field '{}' is written by '{}', but no later stage reads it", c.text(field.name),
                    stage.name);
    }
  }
}

void check_payload_type(Checker& c, TypeId id, SourceLoc loc) {
  if (!c.language.payload_qualifiers || !c.target.has_payload_qualifiers || c.type(id).kind != TypeKind::Record) return;
  const ast::Record& record = c.ast.records[c.type(id).record()];
  if (!record.is_ray_payload)
    return c.diags.error(loc, "type '{}' is used as a payload, so it needs [raypayload]", c.spell(id));
  for (const ast::Field& field : record.fields) {
    const bool is_qualified = field.annotations->payload_read || field.annotations->payload_write;
    const bool is_payload =
        c.type(field.type).kind == TypeKind::Record && c.ast.records[c.type(field.type).record()].is_ray_payload;
    if (field.is_base || is_qualified != is_payload) continue;
    c.diags.error(
        field.loc, "payload field '{}' {}", c.text(field.name),
        is_payload ? "is a payload itself, so it cannot have access qualifiers" : "has no payload access qualifiers");
  }
}

}  // namespace sheen::sema

#pragma once

// Splits vectors and matrices into scalars. A composite of the source stands for a run of lanes, and is put together
// again only where an operation needs it whole. A long vector stays as it is, and counts as one lane.
//
// A back end that has instructions of its own to rewrite overrides `scalarize`, so that one walk does both.

#include <span>

#include "ir/expand.h"
#include "opt/cloner.h"

namespace sheen::opt {

using ir::Lanes;

class Scalarizer : public Cloner {
 public:
  Scalarizer(Builder& builder, const Body& source) : Cloner(builder, source), first_lane_(source.size(), kNotSplit) {
    lanes_.reserve(source.size());
  }

 protected:
  // Emits one instruction. For a vector or matrix it calls `define` or `split`.
  virtual Value scalarize(InstId id);

  // What stands for an operand of the source: its scalars row by row, or one value made of them.
  Lanes lanes_of(InstId id, uint32_t position);
  Value whole(InstId id, uint32_t position);
  // Records the lanes of an instruction. A scalar's one lane is given back for the Cloner to record.
  Value define(InstId id, std::span<const Value> lanes);
  // Takes a whole result apart where it is made, so that every later region shares the extracts.
  Value split(InstId id, Value result);
  // The lane at an index that need not be constant.
  Value pick(std::span<const Value> lanes, Value index);

 private:
  static constexpr uint32_t kNotSplit = UINT32_MAX;

  void begin_body() override;
  void pass_values(InstId edge, Values& values) override;
  void bind_params(InstId marker, std::span<const Value> values) override;
  InstId control(InstId id) override;
  Value clone(InstId id) override;
  void carry(ir::Note note) override;

  bool is_composite(TypeId type) const { return module_.types[type].is_split_into_scalars(); }
  bool takes_long_vector(InstId id) const {
    return module_.types[source_type(source_.operand(id, 0))].is_long_vector();
  }
  TypeId source_type(Value old) const { return module_.type_of(source_, old); }
  uint32_t lane_count(TypeId type) const { return is_composite(type) ? module_.types[type].components() : 1; }
  TypeId lane_type(TypeId type) const {
    return is_composite(type) ? module_.types.scalar(module_.types[type].scalar) : type;
  }

  template <typename List>
  void append_lanes(Value old, List& lanes);
  Value keep_whole(InstId id);
  bool needs_expansion(InstId id) const;
  Lanes expanded(InstId id);
  Value lane_of(Value old, uint32_t lane);  // A scalar serves every lane.
  Value lane_by_lane(InstId id);
  Lanes for_each_first_lane(InstId id);
  Lanes width(InstId id);
  Lanes moved(InstId id);
  Lanes insert_dynamic(InstId id);
  bool is_split_access(InstId id, TypeId type) const;
  Lanes lane_pointers(Value pointer);
  Lanes load(InstId id);
  Value store(InstId id);

  PlainVector<uint32_t> first_lane_;  // By instruction of the source.
  PlainVector<Value> lanes_;
};

}  // namespace sheen::opt

#pragma once

#include <vector>

#include "lower/place.h"
#include "lower/program.h"

namespace sheen::lower {

// Constructors, initialiser lists and flat casts: takes values apart into a run of scalars and objects, and
// builds another type from that run. Parts whose types already match are never taken apart.
class Flattener {
 public:
  Flattener(Program& program, ir::Builder& builder) : program_(program), b_(builder) {}

  // An aggregate is given by its pointer. Add all before building.
  void add(ir::Value source, ast::TypeId type);
  // Makes this one scalar the source of every component, and of each integer that bit-fields share.
  void repeat(ir::Value scalar) { repeated_ = scalar; }
  // Bit-fields are then read as the whole integer that they share, as a cast to one scalar reads them.
  void read_whole_integers() { reads_whole_integers_ = true; }
  // Gives a value, or a pointer to an aggregate: to a constant global if all of it is constant.
  ir::Value build(ast::TypeId type);

  // Or writes them over as many leading components of an aggregate.
  void overwrite(ir::Value destination, ast::TypeId type);

 private:
  struct Member {
    Place place;
    ast::TypeId type;
  };

  struct Piece {
    ir::Value value;
    ast::TypeId aggregate;  // If `value` is a pointer.
  };

  std::vector<Member> members_of(ir::Value pointer, ast::TypeId aggregate);
  void overwrite_members(ir::Value destination, ast::TypeId type);
  void check_size(ast::TypeId type) const;
  void open_next_aggregate();
  ir::Value take_scalar();
  ir::Value take_leaf(ir::TypeId type);
  bool take_whole(ir::TypeId type, ir::Value& pointer);
  void collect(ast::TypeId type);
  void collect_record(ast::TypeId type);
  ir::Value make_constant(ir::TypeId type);
  void store_parts(ir::Value destination);

  Program& program_;
  ir::Builder& b_;
  SmallVector<Piece, 16> pieces_;  // Once building begins, the next is last.
  ir::Value repeated_;
  bool reads_whole_integers_ = false;
  // The result in order: values for leaves, and pointers for aggregates that are copied whole.
  SmallVector<ir::Value, 16> parts_;
  size_t next_part_ = 0;
};

}  // namespace sheen::lower

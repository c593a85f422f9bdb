#pragma once

// The attributes of work graphs, and the rules for a node's entry point.

#include "sema/checker.h"

namespace sheen::sema {

// Each takes an attribute of the kind Node that `check_attribute` has passed.
void apply_node_attribute(Checker& c, const Attribute& attribute, ast::EntryAttributes& entry);
void apply_node_port_attribute(Checker& c, const Attribute& attribute, ast::Annotations& parameter);

// Reports those among the attributes of a shader that only a node can have.
void check_node_attributes(Checker& c, std::span<const Attribute> attributes, Stage stage);
void check_node_entry(Checker& c, const ast::Function& function);

}  // namespace sheen::sema

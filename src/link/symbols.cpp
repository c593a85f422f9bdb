#include "link/symbols.h"

#include <fmt/core.h>

#include <algorithm>

namespace sheen::link {
namespace {

ir::TypeId pointee_or_self(const ir::Types& types, ir::TypeId type) {
  return types[type].kind == ir::TypeKind::Pointer ? types[type].element : type;
}

}  // namespace

SymbolTable::SymbolTable(const ir::Module& module, const Libraries& libraries, const FunctionPool& pool)
    : types_(module.types), diags_(module.context.diags), libraries_(libraries), pool_(pool) {
  for (const ir::FunctionId id : IdRange<ir::FunctionId>{0, static_cast<uint32_t>(pool.size())}) {
    const ir::Function& function = pool[id.index];
    if (function.linkage != ir::Linkage::Exported && function.linkage != ir::Linkage::Entry) continue;
    const auto [earlier, is_new] = by_symbol_.try_emplace(function.mangled_name, id);
    if (is_new) continue;
    diags_.error({}, "{} is defined in both '{}' and '{}'", describe(id), libraries.of(earlier->second).name,
                 libraries.of(id).name);
  }
}

// With its symbol, as -exports spells that.
std::string SymbolTable::describe(ir::FunctionId id) const {
  const ir::Function& function = pool_[id.index];
  if (!function.mangled_name.starts_with('\x01')) return fmt::format("'{}'", function.name);
  return fmt::format("'{}' (\\01{})", function.name, function.mangled_name.substr(1));
}

ir::FunctionId SymbolTable::resolve(ir::FunctionId callee, bool must_be_defined) {
  const ir::Function& declared = pool_[callee.index];
  if (declared.linkage != ir::Linkage::Imported) return callee;
  ir::FunctionId& found = resolved_[callee.index];
  if (found) return found;
  found = by_symbol_.try_emplace(declared.mangled_name, callee).first->second;
  const ir::Linkage linkage = pool_[found.index].linkage;
  if (linkage == ir::Linkage::Imported && must_be_defined) {
    report_undefined(callee);
  } else if (linkage == ir::Linkage::Entry) {
    diags_.error({}, "'{}' calls {}, which in '{}' is a shader and no function", libraries_.of(callee).name,
                 describe(callee), libraries_.of(found).name);
  } else {
    check_match(callee, found);
  }
  return found;
}

// A symbol names a struct, but says nothing of its members.
void SymbolTable::check_match(ir::FunctionId import, ir::FunctionId found) const {
  const ir::Function& wanted = pool_[import.index];
  const ir::Function& given = pool_[found.index];
  const auto fits = [&](ir::TypeId argument, ir::TypeId parameter) {
    return argument == parameter || gives_size(types_, argument, parameter);
  };
  const auto [ours, theirs] = std::ranges::mismatch(wanted.parameters, given.parameters, fits);
  const bool is_in_parameter = ours != wanted.parameters.end() && theirs != given.parameters.end();
  if (!is_in_parameter && wanted.parameters.size() == given.parameters.size() && wanted.result == given.result) return;
  diags_.error({}, "{} has one type in '{}' and another in '{}'", describe(import), libraries_.of(import).name,
               libraries_.of(found).name);
  const std::string first = types_.name(pointee_or_self(types_, is_in_parameter ? *ours : wanted.result));
  const std::string second = types_.name(pointee_or_self(types_, is_in_parameter ? *theirs : given.result));
  if (first == second) {
    diags_.note({}, "the members of '{}' differ in name, type, orientation or annotations", first);
  } else {
    diags_.note({}, "one has '{}' where the other has '{}'", first, second);
  }
}

void SymbolTable::report_undefined(ir::FunctionId import) const {
  diags_.error({}, "'{}' calls {}, which no library exports", libraries_.of(import).name, describe(import));
  for (const ir::FunctionId id : IdRange<ir::FunctionId>{0, static_cast<uint32_t>(pool_.size())}) {
    const ir::Function& other = pool_[id.index];
    if (other.name != pool_[import.index].name) continue;
    if (other.linkage == ir::Linkage::Exported) {
      diags_.note({}, "'{}' exports {}, which has another signature", libraries_.of(id).name, describe(id));
    } else if (other.linkage == ir::Linkage::Internal) {
      diags_.note({}, "'{}' has a function of that name, but does not export it", libraries_.of(id).name);
    }
  }
}

bool gives_size(const ir::Types& types, ir::TypeId argument, ir::TypeId parameter) {
  if (types[argument].kind != ir::TypeKind::Pointer || types[parameter].kind != ir::TypeKind::Pointer) return false;
  const ir::Type& given = types[types[argument].element];
  const ir::Type& wanted = types[types[parameter].element];
  return given.kind == ir::TypeKind::Array && wanted.kind == ir::TypeKind::Array &&
         wanted.count == ir::Type::kUnbounded && given.element == wanted.element;
}

std::string renamed_symbol(const ir::Function& function, std::string_view name) {
  std::string symbol(function.mangled_name);
  const size_t at = symbol.find(function.name);
  return at == std::string::npos ? std::string(name) : symbol.replace(at, function.name.size(), name);
}

}  // namespace sheen::link

#include "interface/binding_table.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <optional>
#include <vector>

#include "base/spelling.h"
#include "interface/binding.h"

namespace sheen::iface {
namespace {

constexpr std::array<std::string_view, 3> kHeadings{"ResourceName", "Binding", "Space"};

using Cells = std::vector<std::string_view>;
using RegistersByName = std::map<std::pair<std::string_view, char>, ast::Register>;

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t")));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

// In C's decimal, hexadecimal or octal form.
std::optional<uint32_t> table_number(std::string_view text) {
  int base = text.size() > 1 && text[0] == '0' ? 8 : 10;
  if (text.starts_with("0x") || text.starts_with("0X")) {
    base = 16;
    text.remove_prefix(2);
  }
  uint32_t number = 0;
  const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), number, base);
  return problem == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

class TableReader {
 public:
  TableReader(Diagnostics& diags, const BindingTable& table) : diags_(diags), table_(table), rest_(table.text) {}

  RegistersByName read() {
    const Cells headings = next_row();
    std::array<size_t, kHeadings.size()> columns{};
    for (size_t i = 0; i < kHeadings.size(); ++i) {
      const auto is_wanted = [&](std::string_view heading) { return equal_ignoring_case(heading, kHeadings[i]); };
      if (std::ranges::count_if(headings, is_wanted) != 1)
        diags_.fatal(table_.loc, "the first row of a binding table must name the column '{}' once", kHeadings[i]);
      columns[i] = static_cast<size_t>(std::ranges::find_if(headings, is_wanted) - headings.begin());
    }
    RegistersByName registers;
    for (Cells row = next_row(); !row.empty(); row = next_row()) {
      if (row.size() != headings.size())
        diags_.fatal(loc_of(row[0]), "this row has {} cells, but the table has {} columns", row.size(),
                     headings.size());
      const ast::Register given = read_register(row[columns[1]], row[columns[2]]);
      registers[{row[columns[0]], given.register_class}] = given;
    }
    return registers;
  }

 private:
  SourceLoc loc_of(std::string_view cell) const {
    return table_.is_file ? SourceLoc(table_.loc.index + static_cast<uint32_t>(cell.data() - table_.text.data()))
                          : table_.loc;
  }

  std::string_view next_cell() {
    rest_.remove_prefix(std::min(rest_.size(), rest_.find_first_not_of(" \t")));
    const size_t closing = rest_.starts_with('"') ? rest_.find_first_of("\"\n", 1) : 0;
    if (closing != 0 && (closing == std::string_view::npos || rest_[closing] != '"'))
      diags_.fatal(loc_of(rest_), "this quote is not closed");
    const size_t end = std::min(rest_.size(), rest_.find_first_of(",;\n", closing));
    const std::string_view cell = trimmed(closing != 0 ? rest_.substr(1, closing - 1) : rest_.substr(0, end));
    rest_.remove_prefix(end);
    return cell;
  }

  // Empty at the end of the table. A row may end in a comma.
  Cells next_row() {
    Cells row;
    rest_.remove_prefix(std::min(rest_.size(), rest_.find_first_not_of(" \t;\n")));
    while (!rest_.empty() && rest_[0] != ';' && rest_[0] != '\n') {
      row.push_back(next_cell());
      if (rest_.starts_with(',')) rest_.remove_prefix(std::min(rest_.size(), rest_.find_first_not_of(" \t", 1)));
    }
    return row;
  }

  ast::Register read_register(std::string_view binding, std::string_view space) const {
    const std::optional<uint32_t> number =
        binding.find_first_of("bstu") == 0 ? table_number(binding.substr(1)) : std::nullopt;
    if (!number) diags_.fatal(loc_of(binding), "'{}' is not a register such as b0, s1, t2 or u3", binding);
    if (!table_number(space)) diags_.fatal(loc_of(space), "'{}' is not the number of a space", space);
    return {loc_of(binding), binding[0], *number, table_number(space)};
  }

  Diagnostics& diags_;
  const BindingTable& table_;
  std::string_view rest_;
};

}  // namespace

void apply_binding_table(Context& context, const Types& types, const BindingTable& table,
                         std::span<Resource> resources) {
  const RegistersByName registers = TableReader(context.diags, table).read();
  for (Resource& resource : resources) {
    const char register_class = register_class_of(types[types.innermost(resource.type)]);
    const auto found = registers.find({resource.name, register_class});
    if (found == registers.end() ||
        std::ranges::count(resource.annotations->registers, register_class, &ast::Register::register_class) != 0)
      continue;
    const std::span<ast::Register> given = context.arena.make_array<ast::Register>(1);
    given[0] = found->second;
    const std::span<ast::Annotations> annotations = context.arena.make_array<ast::Annotations>(1);
    annotations[0] = *resource.annotations;
    annotations[0].registers = given;
    resource.annotations = annotations.data();
    resource.has_own_register = true;
  }
}

}  // namespace sheen::iface

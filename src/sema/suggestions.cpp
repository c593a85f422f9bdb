// Reports names that mean nothing, with the nearest one that does.

#include <algorithm>
#include <numeric>

#include "sema/sema.h"

namespace sheen::sema {
namespace {

constexpr size_t kLongestCompared = 64;

class Nearest {
 public:
  explicit Nearest(std::string_view typed) : typed_(typed), limit_((typed.size() + 2) / 3) {}

  void consider(std::string_view candidate) {
    if (typed_.size() < 3 || typed_.size() > kLongestCompared || candidate == typed_) return;
    if (candidate.size() > typed_.size() + limit_ || typed_.size() > candidate.size() + limit_) return;
    const size_t edits = distance(candidate);
    if (edits > limit_ || (edits == limit_ && !best_.empty())) return;
    best_ = candidate;
    limit_ = edits;
  }

  std::string hint() const { return best_.empty() ? "" : fmt::format("; did you mean '{}'?", best_); }

 private:
  size_t distance(std::string_view candidate) const {
    if (equal_ignoring_case(candidate, typed_)) return 0;
    size_t row[kLongestCompared + 1];
    std::iota(row, row + typed_.size() + 1, 0);
    for (const char letter : candidate) {
      size_t diagonal = row[0]++;
      for (size_t i = 1; i <= typed_.size(); ++i) {
        const size_t replaced = diagonal + (typed_[i - 1] == letter ? 0 : 1);
        diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
      }
    }
    return row[typed_.size()];
  }

  std::string_view typed_;
  std::string_view best_;
  size_t limit_;
};

// Parts of shader model 6.9, work graphs and inline SPIR-V.
bool is_unsupported(std::string_view name) {
  constexpr std::string_view kParts[] = {"NodeInput", "NodeOutput", "SpirvType", "SpirvOpaqueType", "BufferPointer",
                                         "HitObject", "ext_"};
  return std::any_of(std::begin(kParts), std::end(kParts),
                     [&](std::string_view part) { return name.find(part) != std::string_view::npos; });
}

}  // namespace

void Sema::report_unknown(const Name& name, bool wants_type) {
  const std::string_view typed = text(name.symbol);
  const bool is_builtin_space = name.qualifier != nullptr && !name.qualifier->builtin_prefix.empty();
  if (is_unsupported(typed) && (is_builtin_space || (wants_type && typed.find("Node") != std::string_view::npos))) {
    return diags_.error(name.loc, "'{}' is not supported", typed);
  }
  Nearest nearest(typed);
  if (trap_depth_ == 0) {
    for (const Binding* binding : scopes_.visible(name.qualifier)) {
      if (wants_type == (binding->is_type() || binding->kind == BindingKind::Namespace)) nearest.consider(text(binding->name));
    }
    if (!wants_type && name.qualifier == nullptr) {
      for (const std::string_view function : Builtins::function_names()) nearest.consider(function);
    }
  }
  if (name.qualifier == nullptr || name.qualifier == scopes_.global()) {
    return diags_.error(name.loc, "{} '{}'{}", wants_type ? "unknown type name" : "use of undeclared identifier", typed,
                        nearest.hint());
  }
  const ast::Scope owner = name.qualifier->id ? ast_.scopes[name.qualifier->id] : ast::Scope{};
  diags_.error(name.loc, "no {} named '{}' in '{}'{}", wants_type ? "type" : "member", typed,
               name.qualifier->type ? spell(name.qualifier->type) : ast::qualified_name(ast_, owner.parent, owner.name),
               nearest.hint());
}

ExprId Sema::report_no_member(TypeId owner, const Name& name) {
  Nearest nearest(text(name.symbol));
  if (type(owner).kind != TypeKind::Record) {
    for (const std::string_view method : builtins_.method_names(owner)) nearest.consider(method);
  } else if (trap_depth_ == 0) {
    for (const Binding* member : scopes_.visible(info(type(owner).record()).members)) nearest.consider(text(member->name));
  }
  return fail(name.loc, "no member named '{}' in '{}'{}", text(name.symbol), spell(types_.canonical(owner)), nearest.hint());
}

}  // namespace sheen::sema

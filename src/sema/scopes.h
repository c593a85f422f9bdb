#pragma once

// What names mean where. A dense table by symbol leads to a name's local, its global and its newest member. The members
// of other scopes that have the same name are searched for: one by one in a small scope, and by hash in a large one.

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "ast/ast.h"
#include "base/hash_index.h"
#include "sema/builtins.h"
#include "sema/history.h"
#include "sema/syntax.h"
#include "sema/used_namespaces.h"

namespace sheen::sema {

class Observer;
struct Template;

enum class BindingKind : uint8_t {
  Variable,  // `index` is the VarId.
  Field,     // `index` is its position in the record that `owner` is the scope of.
  Constant,  // `index` is the ExprId of an enumerator, a template argument or a built-in value.
  VariableTemplate,
  Function,         // `index` is the FunctionId, unless there is a `generic`.
  BuiltinFunction,  // `index` is the BuiltinFunctionId.
  Type,             // `index` is the TypeId. Inside a class template's scope, its name has a `generic` too.
  Template,         // A class or alias template.
  BuiltinTemplate,  // `index` is the BuiltinTemplateId.
  Namespace,
};

// What one declaration of a name means.
struct Binding {
  BindingKind kind = BindingKind::Variable;
  // Declared inside a template. Each instance declares its own, which takes this one's place.
  bool is_pattern = false;
  bool is_tag = false;            // The name of a struct or enum, which a variable or function may hide.
  bool is_loop_variable = false;  // May redeclare a name, as before HLSL 2021.
  uint32_t index = 0;
  Symbol name;
  SourceLoc loc;
  FunctionId function;             // Of a local variable that only this function may use.
  uint32_t earlier_overloads = 0;  // How many functions `previous` leads to.
  Scope* owner = nullptr;          // Null for a local.
  Scope* members = nullptr;        // Of a namespace.
  const Binding* inner = nullptr;  // Of a field that is an anonymous struct: the member of it that is meant.
  Template* generic = nullptr;
  const Binding* previous = nullptr;  // The earlier overload, or the hidden tag.
  Binding* next = nullptr;            // What `owner` declared before it.

  bool is_type_template() const { return kind == BindingKind::Template || kind == BindingKind::BuiltinTemplate; }
  bool is_type() const { return kind == BindingKind::Type || is_type_template(); }
  bool is_function() const { return kind == BindingKind::Function || kind == BindingKind::BuiltinFunction; }
};

enum class ScopeKind : uint8_t {
  Namespace,
  Record,
  Enum,
  Transparent,  // No part of any qualified name. It holds template parameters, or the using-directives of a block.
};

struct Scope {
  struct Links {
    const UsingDirective* first = nullptr;
    uint32_t last_walk = 0;  // The last search that came here, so that none goes in a circle.
  };

  static uint32_t bit_of(Symbol name) { return 1U << name.index % 32; }
  bool has_directives() const { return used.first != nullptr; }

  ScopeKind kind = ScopeKind::Namespace;
  bool is_pattern = false;
  bool exports_names = false;  // Of an unscoped enum.
  bool is_builtin = false;     // Such as `vk`. It declares a name only when it is asked for it.
  uint8_t listed = 0;          // Its members so far, counted until they are too many to search one by one.
  uint32_t name_bits = 0;      // The `bit_of` each member's name, which ends most vain searches at once.
  uint32_t serial = 0;
  uint32_t local_base = 0;  // The locals below this position were declared before the scope was opened.
  ast::ScopeId id;
  TypeId type;  // Of a record or enum.
  Scope* parent = nullptr;
  Scope* base = nullptr;
  Binding* newest = nullptr;  // Heads the list of its members.
  Links used;                 // What its using-directives name.
  Links users;                // The namespaces whose using-directives name it.
};

// The names that a using-directive brings to `user` count as members of the innermost namespace around both.
Scope* common_namespace(Scope* user, const Scope* used);

// Where the parser or an instantiation stands.
struct Position {
  Scope* scope = nullptr;
  bool in_block = false;         // Declarations are local.
  bool block_has_scope = false;  // `scope` was made for the innermost block's using-directives.
  uint32_t block_start = 0;      // The first local of the innermost block.
  uint32_t local_floor = 0;      // Locals below it belong to code that an instantiation interrupted.
  FunctionId function;
  ast::BufferId buffer;
};

// Something that a name has come to mean, other than as a local.
struct Meaning {
  enum class Kind : uint8_t {
    Member,          // Of the binding's owner, which may be the global scope.
    PromotedType,    // A built-in one, whose first mention has had its warning.
    MemberTemplate,  // Some method of this name is a template.
  };
  Binding* binding;
  Symbol name;
  Kind kind;
};

struct Directive {
  Scope* user;
  Scope* target;
};

// What outlasts the checking of one file.
struct NameTable {
  struct Entry {
    const Binding* global = nullptr;
    const Binding* builtin = nullptr;
    const Binding* member = nullptr;  // The newest of any scope but the global one.
    uint32_t local = 0;               // One past its position among the locals.
    bool asked_builtins = false;
    bool is_member_template = false;
  };

  // Empties every scope, for the next file. The built-in names stay.
  void forget_file();

  Arena arena;   // Scopes and their members lie side by side, since each file that shares them links them in turn.
  Scope global;  // Its list of members leads to every name that is not a local.
  PlainVector<Scope*> builtin_spaces;  // Those that have been named.
  PlainVector<Entry> entries;          // By symbol.
  uint32_t scope_count = 0;
  uint32_t walk_count = 0;

  // In the order of their coming, where checked code is kept.
  PlainVector<Meaning> meanings;
  PlainVector<Directive> directives;
  PlainVector<Scope*> filled_scopes;
};

// The position, the locals that are in sight, and indexes over the members that the scopes list.
class Scopes {
 public:
  Scopes(ast::Ast& ast, NameTable& table, History& history, Builtins& builtins, Observer* observer);
  Scopes(const Scopes&) = delete;
  Scopes& operator=(const Scopes&) = delete;
  ~Scopes() { table_.entries = std::move(entries_); }

  // Restores the position when it goes, and forgets the locals declared meanwhile.
  class Guard {
   public:
    explicit Guard(Scopes& scopes) : scopes_(scopes), saved_(scopes.at), local_count_(scopes.local_count()) {}
    Guard(const Guard&) = delete;
    Guard& operator=(const Guard&) = delete;
    ~Guard() {
      if (scopes_.local_count() > local_count_) scopes_.drop_locals(local_count_);
      scopes_.at = saved_;
    }

   private:
    Scopes& scopes_;
    Position saved_;
    uint32_t local_count_;
  };

  Scope* global() const { return global_; }
  Scope* make(ScopeKind kind, Scope* parent);
  void open_block() {
    at.in_block = true;
    at.block_has_scope = false;
    at.block_start = local_count();
  }
  void enter(Scope* scope) {
    at.scope = scope;
    at.in_block = false;
    at.block_has_scope = false;
  }
  // As `enter`, but hides everything about the present position.
  void jump(Scope* scope) { at = {.scope = scope, .local_floor = local_count()}; }
  void add_directive(Scope* target);

  // Binds the name at the present position.
  const Binding* declare(const Binding& binding) {
    return at.in_block ? declare_local(binding) : declare_in(at.scope, binding);
  }
  const Binding* declare_local(const Binding& binding) {
    Binding* stored = store(binding, spare_ != nullptr ? std::exchange(spare_, spare_->next) : nullptr);
    stored->is_pattern = at.scope->is_pattern;
    Entry& known = entry(stored->name);
    locals_.push_back({stored, known.local});
    known.local = local_count();
    if (observer_ != nullptr) [[unlikely]]
      tell_observer(*stored);
    return stored;
  }
  const Binding* declare_in(Scope* scope, const Binding& binding);
  // Gives whether it is the first of its name.
  bool note_member_template(Symbol name);
  bool names_member_template(Symbol name) { return read_entry(name).is_member_template; }
  // Makes again what the checking of some code made, in another file.
  void repeat(std::span<const Meaning> meanings, std::span<const Directive> directives);

  const Binding* find(Symbol name, SourceLoc loc) {
    if (name.index >= entries_.size()) return search(name, loc);
    const Entry& known = entries_[name.index];
    if (known.local > std::max(at.local_floor, at.scope->local_base)) return locals_[known.local - 1].binding;
    if (history_.is_recording()) [[unlikely]]
      history_.read_name(name);
    if (known.member != nullptr && known.member->owner == at.scope) return known.member;
    if (known.local == 0 && (known.member == nullptr || at.scope == global_)) {
      if (known.global != nullptr) return known.global;
      if (known.builtin != nullptr && !global_->has_directives()) return known.builtin;
    }
    return search(name, loc);
  }
  // Where a search outwards from the present position ends, and what it finds. It does not ask the built-in tables.
  struct Found {
    const Binding* binding = nullptr;
    Scope* level = nullptr;
  };
  Found find_outwards(Symbol name, SourceLoc loc, uint32_t local = 0);
  // Looks in the scope, its bases and the namespaces that it uses.
  const Binding* find_member(Scope* scope, Symbol name, SourceLoc loc);
  // What the scope itself declares.
  const Binding* find_own(const Scope* scope, Symbol name) {
    // A struct's members cannot change unless its record does.
    const Entry& known = scope->kind == ScopeKind::Record ? entry(name) : read_entry(name);
    if (scope == global_) return known.global;
    if (known.member == nullptr || known.member->owner == scope) return known.member;
    return (scope->name_bits & Scope::bit_of(name)) != 0 ? find_displaced(scope, name) : nullptr;
  }
  // Whether any scope has another member of this name.
  bool has_namesake(const Binding& binding) {
    const Entry& known = read_entry(binding.name);
    return known.member != nullptr || (known.global != nullptr && known.global != &binding);
  }
  // What a declaration at the present position would clash with.
  const Binding* find_redeclared(Symbol name) {
    if (!at.in_block) return find_own(at.scope, name);
    const uint32_t local = entry(name).local;
    return local > at.block_start ? locals_[local - 1].binding : nullptr;
  }
  // The type or namespace that the variable or function `hider` keeps `find` from seeing.
  const Binding* find_hidden_scope(Symbol name, const Binding* hider);
  const Binding* find_builtin(Symbol name, SourceLoc loc);
  UsedNamespaces& used_namespaces() { return used_; }
  // In the built-in namespaces that a using-directive has made visible here, whatever hides it.
  const Binding* find_used_builtin(Symbol name, SourceLoc loc);
  static bool is_builtin(const Scope* scope) { return scope != nullptr && scope->is_builtin; }
  // A built-in namespace, or the static members of a built-in type, by its full name.
  Scope* builtin_space(Symbol name);
  // Called where a template is declared, which may hold on to the locals that it sees.
  void keep_locals() { keeps_locals_ |= !locals_.empty(); }

  // For suggesting and completing: the names that `scope` declares, or with none those in sight.
  std::vector<const Binding*> visible(const Scope* scope);

  Position at;

 private:
  using Entry = NameTable::Entry;
  struct Local {
    Binding* binding;
    uint32_t hidden;
  };
  using MemberId = Id<struct MemberTag>;

  Entry& entry(Symbol name) {
    if (name.index >= entries_.size()) [[unlikely]]
      add_entries();
    return entries_[name.index];
  }
  Entry& read_entry(Symbol name) {
    if (history_.is_recording()) [[unlikely]]
      history_.read_name(name);
    return entry(name);
  }
  [[gnu::noinline]] void add_entries() { entries_.resize(ast_.symbols.size()); }
  [[gnu::noinline]] const Binding* search(Symbol name, SourceLoc loc);
  uint32_t local_count() const { return static_cast<uint32_t>(locals_.size()); }
  void drop_locals(uint32_t count);
  MemberId member_slot(const Scope* scope, Symbol name) const;
  Binding* ask_builtins(std::string_view text, Symbol name, SourceLoc loc);
  const Binding* find_inherited(Scope* scope, Symbol name, SourceLoc loc);
  [[gnu::noinline]] const Binding* declare_builtin_member(Scope* space, Symbol name, SourceLoc loc);
  const Binding* ask_used_builtins(Scope* scope, Symbol name, SourceLoc loc);
  Binding* store(const Binding& binding, Binding* place) {
    const bool overloads = binding.previous != nullptr && binding.previous->kind == BindingKind::Function;
    Binding* stored = new (place != nullptr ? place : table_.arena.reserve<Binding>(1)) Binding(binding);
    stored->earlier_overloads = overloads ? binding.previous->earlier_overloads + 1 : 0;
    return stored;
  }
  [[gnu::noinline]] void tell_observer(const Binding& declared);
  void link(Binding* member);
  void record(const Meaning& meaning, bool is_visible_elsewhere);
  [[gnu::noinline]] void begin_index(const Scope* scope);
  [[gnu::noinline]] void index_displaced(const Binding* member);
  [[gnu::noinline]] const Binding* find_displaced(const Scope* scope, Symbol name) const;

  ast::Ast& ast_;
  NameTable& table_;
  History& history_;
  Builtins& builtins_;
  Observer* const observer_;
  Scope* const global_;
  PlainVector<Entry> entries_;  // The table's, held here meanwhile so that a lookup follows one pointer less.
  PlainVector<Local> locals_;
  PlainVector<const Binding*> displaced_;  // Members of large scopes that have lost their entry to another scope.
  HashIndex<MemberId> displaced_index_;
  Binding* spare_ = nullptr;  // Those of locals that have ended, linked through `next`.
  bool keeps_locals_ = observer_ != nullptr;
  UsedNamespaces used_{table_.walk_count};
};

}  // namespace sheen::sema

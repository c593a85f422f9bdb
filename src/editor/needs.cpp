#include "editor/needs.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <unordered_set>

#include "ast/intrinsics.h"
#include "dxil/flag_rules.h"
#include "dxil/op_builder.h"

namespace sheen::editor {
namespace {

using dxil::DxOp;
using dxil::ShaderFlag;
using dxil::StageMask;

// A `*` stands for any letters.
bool covers(std::string_view pattern, std::string_view name) {
  const size_t star = pattern.find('*');
  if (star == std::string_view::npos) return name == pattern;
  return name.starts_with(pattern.substr(0, star)) && name.ends_with(pattern.substr(star + 1));
}

// The built-in functions that become an operation which the table lists under another name.
struct OtherName {
  std::string_view pattern;
  DxOp op;
  StageMask stages = dxil::kEveryStage;
};
constexpr OtherName kOtherNames[] = {
    {"clip", DxOp::Discard},
    {"ddx_coarse", DxOp::DerivCoarseX},
    {"ddy_coarse", DxOp::DerivCoarseY},
    {"fwidth", DxOp::DerivCoarseX},
    {"CalculateLevelOfDetailUnclamped", DxOp::CalculateLOD},
    {"QuadAll", DxOp::QuadVote},
    {"ObjectToWorld*", DxOp::ObjectToWorld},
    {"WorldToObject*", DxOp::WorldToObject},
    {"MakeNop", DxOp::HitObjectMakeNop},
    {"GetObjectToWorld*", DxOp::HitObjectObjectToWorld3x4},
    {"GetWorldToObject*", DxOp::HitObjectWorldToObject3x4},
    {"Barrier", DxOp::BarrierByMemoryType},
    {"AllMemoryBarrier*", DxOp::Barrier, dxil::kGroupStages},
    {"GroupMemoryBarrier*", DxOp::Barrier, dxil::kGroupStages},
    {"DeviceMemoryBarrierWithGroupSync", DxOp::Barrier, dxil::kGroupStages},
};

// The longest pattern is the closest. The operations of ray queries come late in the table, and share names with
// earlier ones.
const dxil::OpRecord* operation_named(std::string_view name, bool is_on_query) {
  const dxil::OpRecord* best = nullptr;
  for (const dxil::OpRecord& record : dxil::all_ops()) {
    if (!covers(record.hlsl_name, name)) continue;
    if (best == nullptr || is_on_query || record.hlsl_name.size() > best->hlsl_name.size()) best = &record;
  }
  return best;
}

// Gathers what calls need, and remembers for each need the first call that had it.
class Needs {
 public:
  explicit Needs(const ast::Ast& ast) : ast_(ast) { stages_.fill(dxil::kEveryStage); }

  // The signature is null for a call that has not been resolved.
  void add_builtin(std::string_view name, ast::TypeId object, const ast::Signature* signature) {
    name.remove_prefix(name.rfind(':') + 1);
    if (signature != nullptr && signature->intrinsic == ast::Intrinsic::TraceToHit) name = "HitObject::TraceRay";
    const char overload = signature != nullptr ? overload_of(*signature) : '\0';
    if (overload == 'l') add_flag(ShaderFlag::Int64, name);
    if (signature != nullptr && ast_.types[signature->result].is_numeric() &&
        ast_.types[signature->result].scalar == Scalar::Float64)
      add_flag(ShaderFlag::Doubles, name);
    const bool is_on_query = object && ast_.types[object].is_object(ObjectKind::RayQuery);
    if (is_on_query) add(dxil::record_of(DxOp::AllocateRayQuery), name);
    const auto* other =
        std::ranges::find_if(kOtherNames, [&](const OtherName& row) { return covers(row.pattern, name); });
    if (other != std::end(kOtherNames)) {
      add(dxil::record_of(other->op), name, overload, other->stages);
    } else if (const dxil::OpRecord* record = operation_named(name, is_on_query)) {
      add(*record, name, overload);
    }
  }

  void add_heap(ast::TypeId heap) {
    const bool holds_samplers = ast_.types[heap].is_object(ObjectKind::SamplerHeap);
    const std::string_view name = holds_samplers ? "SamplerDescriptorHeap" : "ResourceDescriptorHeap";
    add(dxil::record_of(DxOp::CreateHandleFromHeap), name);
    add_flag(holds_samplers ? ShaderFlag::SamplerHeapIndexing : ShaderFlag::ResourceHeapIndexing, name);
  }

  void add_function(ast::FunctionId root) {
    reach(root);
    while (!statements_.empty() || !values_.empty()) {
      if (values_.empty()) {
        visit(ast_.stmts[take_last(statements_)]);
      } else {
        visit(ast_.exprs[take_last(values_)]);
      }
    }
  }

  std::vector<std::string> describe(bool names_causes) const {
    const auto because = [&](std::string_view cause) { return names_causes ? fmt::format(", for {}", cause) : ""; };
    std::vector<std::string> lines;
    const size_t first = first_model();
    if (first == stages_.size()) return {"No stage can make all the calls that it makes"};
    if (first != 0) lines.push_back(fmt::format("Needs shader model 6.{}{}", first, because(model_cause_)));
    if (!stage_cause_.empty()) {
      std::string line = fmt::format("Only in {} shaders", dxil::list_stages(stages_[first]));
      for (size_t minor = first + 1; minor < stages_.size(); ++minor) {
        const std::string more = dxil::list_stages(stages_[minor] & ~stages_[minor - 1]);
        if (!more.empty()) line += fmt::format(", and from shader model 6.{} in {} shaders", minor, more);
      }
      lines.push_back(line + because(stage_cause_));
    }
    for (size_t flag = 0; flag < flag_causes_.size(); ++flag) {
      if (flag_causes_[flag].empty()) continue;
      lines.push_back(fmt::format("Needs the feature '{}'{}", info_of(static_cast<ShaderFlag>(flag)).description,
                                  because(flag_causes_[flag])));
    }
    return lines;
  }

 private:
  template <typename T>
  static T take_last(std::vector<T>& stack) {
    const T last = stack.back();
    stack.pop_back();
    return last;
  }

  size_t first_model() const {
    return static_cast<size_t>(std::ranges::find_if(stages_, [](StageMask mask) { return mask != 0; }) -
                               stages_.begin());
  }

  // Only these two letters of op_table.h come in later models than their operations.
  char overload_of(const ast::Signature& signature) const {
    const auto is_wide = [&](ast::TypeId id) {
      const ast::Type& type = ast_.types[id];
      return type.is_numeric() && (type.scalar == Scalar::Int64 || type.scalar == Scalar::Uint64);
    };
    if (is_wide(signature.result) || std::ranges::any_of(signature.parameters, is_wide, &ast::Parameter::type))
      return 'l';
    const bool filters = trait_of(signature.intrinsic) == ast::IntrinsicTrait::Filters;
    return filters && is_integer(ast_.types[signature.result].scalar) ? 'i' : '\0';
  }

  void add(const dxil::OpRecord& record, std::string_view name, char overload = 0, StageMask only = dxil::kEveryStage) {
    const auto takes_it = [&](const dxil::OpConstraints& allowed) {
      return allowed.overloads.find(overload) != std::string_view::npos;
    };
    const bool overload_matters = takes_it(dxil::constraints_of(record.op, dxil::kLatestMinor));
    const size_t earlier_model = first_model();
    const StageMask earlier_stages = stages_.back();
    for (uint8_t minor = 0; minor <= dxil::kLatestMinor; ++minor) {
      const dxil::OpConstraints allowed = dxil::constraints_of(record.op, minor);
      stages_[minor] &= overload_matters && !takes_it(allowed) ? 0 : allowed.stages & only;
    }
    if (first_model() != earlier_model) model_cause_ = name;
    if (stages_.back() != earlier_stages) stage_cause_ = name;
    for (uint64_t bits = flags_of_operation(record, DxilOptions().validator).bits; bits != 0; bits &= bits - 1)
      add_flag(static_cast<ShaderFlag>(std::countr_zero(bits)), name);
  }

  void add_flag(ShaderFlag flag, std::string_view name) {
    std::string_view& cause = flag_causes_[static_cast<size_t>(flag)];
    // That a function uses derivatives asks nothing of a device.
    if (info_of(flag).feature != 0 && flag != ShaderFlag::UsesDerivatives && cause.empty()) cause = name;
  }

  void reach(ast::FunctionId function) {
    const ast::StmtId body = ast_.functions[function].body;
    if (body && reached_.insert(function.index).second) statements_.push_back(body);
  }

  void visit(const ast::Stmt& statement) {
    if (statement.kind == ast::StmtKind::Discard) add(dxil::record_of(DxOp::Discard), "discard");
    const bool declares = statement.kind == ast::StmtKind::Declare;
    for (const ast::ExprId value :
         {declares ? ast_.variables[statement.variable].initializer : statement.expr, statement.step}) {
      if (value) values_.push_back(value);
    }
    std::ranges::copy_if(statement.children, std::back_inserter(statements_), [](ast::StmtId id) { return bool{id}; });
  }

  void visit(const ast::Expr& node) {
    values_.insert(values_.end(), node.operands.begin(), node.operands.end());
    if (node.kind == ast::ExprKind::Call) reach(node.function());
    if (node.kind != ast::ExprKind::Intrinsic || !signatures_.insert(node.index()).second) return;
    const ast::Signature& signature = ast_.signatures[node.signature()];
    const ast::TypeId first = signature.parameters.empty() ? ast::TypeId() : signature.parameters[0].type;
    if (signature.intrinsic == ast::Intrinsic::HeapSubscript) return add_heap(first);
    add_builtin(name_of(signature.intrinsic), first, &signature);
  }

  const ast::Ast& ast_;
  std::array<StageMask, dxil::kLatestMinor + 1> stages_{};  // Those that each shader model allows.
  std::string_view model_cause_;
  std::string_view stage_cause_;
  std::array<std::string_view, dxil::kShaderFlagCount> flag_causes_;
  std::vector<ast::StmtId> statements_;  // These two wait to be visited.
  std::vector<ast::ExprId> values_;
  std::unordered_set<uint32_t> reached_;
  std::unordered_set<uint32_t> signatures_;
};

}  // namespace

std::vector<std::string> describe_needs(const ast::Ast& ast, const Meaning& function) {
  Needs needs(ast);
  const ast::Type type = function.type ? ast.types[function.type] : ast::Type();
  if (function.function) {
    needs.add_function(function.function);
  } else if (function.is_callable() && !function.declared) {
    needs.add_builtin(ast.symbols[function.name], function.owner,
                      function.signature ? &ast.signatures[function.signature] : nullptr);
  } else if (type.is_object(ObjectKind::ResourceHeap) || type.is_object(ObjectKind::SamplerHeap)) {
    needs.add_heap(function.type);
  }
  return needs.describe(bool{function.function});
}

}  // namespace sheen::editor

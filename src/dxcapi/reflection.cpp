// ID3D12ShaderReflection and ID3D12LibraryReflection, over dxil::Reflection.

#include <cstddef>

#include "driver/binary.h"
#include "dxcapi/objects.h"
#include "dxcapi/reflected_buffers.h"

namespace sheen::dxcapi {
namespace {

struct ShaderInterface : ID3D12ShaderReflection {
  static constexpr GUID kIds[] = {guid("5a58797d-a72c-478d-8ba2-efc6b0efe88e")};
};
struct LibraryInterface : ID3D12LibraryReflection {
  static constexpr GUID kIds[] = {guid("8e349d19-54db-4a56-9dc9-119d87bdb804")};
};

UINT encoded_version(Stage stage, Version model) {
  return static_cast<UINT>(stage) << 16 | static_cast<UINT>(model.major << 4 | model.minor);
}

template <typename Items>
UINT count_of(const Items& items) {
  return static_cast<UINT>(items.size());
}

struct Model {
  explicit Model(dxil::Reflection reflected) : data(std::move(reflected)) {
    for (const dxil::ReflectedBuffer& buffer : data.buffers) buffers.emplace_back(&buffer);
  }

  dxil::Reflection data;
  std::deque<BufferView> buffers;
};

HRESULT describe(const std::vector<dxil::ReflectedParameter>& parameters, UINT index,
                 D3D12_SIGNATURE_PARAMETER_DESC* description) {
  if (index >= parameters.size()) return E_INVALIDARG;
  const dxil::ReflectedParameter& found = parameters[index];
  return answer_with(description,
                     {found.semantic.c_str(), found.index, found.row, static_cast<D3D_NAME>(found.system_value),
                      static_cast<D3D_REGISTER_COMPONENT_TYPE>(found.component_type), found.mask, found.read_write_mask,
                      found.stream, static_cast<D3D_MIN_PRECISION>(found.min_precision)});
}

void add_counts(const dxil::InstructionCounts& counts, D3D12_SHADER_DESC& description) {
  description.InstructionCount = counts.total;
  description.TextureNormalInstructions = counts.samples;
  description.TextureLoadInstructions = counts.loads;
  description.TextureCompInstructions = counts.compared_samples;
  description.TextureBiasInstructions = counts.biased_samples;
  description.TextureGradientInstructions = counts.gradient_samples;
  description.FloatInstructionCount = counts.floats;
  description.IntInstructionCount = counts.ints;
  description.UintInstructionCount = counts.uints;
  description.DynamicFlowControlCount = counts.branches;
  description.ArrayInstructionCount = counts.array_accesses;
  description.CutInstructionCount = counts.cuts;
  description.EmitInstructionCount = counts.emits;
  description.cBarrierInstructions = counts.barriers;
  description.cInterlockedInstructions = counts.atomics;
  description.cTextureStoreInstructions = counts.stores;
}

// The methods that shaders and a library's functions have in common.
template <typename Base>
class WithResources : public Base {
 public:
  ID3D12ShaderReflectionConstantBuffer* STDMETHODCALLTYPE GetConstantBufferByIndex(UINT index) override {
    return resources_.buffer(index);
  }
  ID3D12ShaderReflectionConstantBuffer* STDMETHODCALLTYPE GetConstantBufferByName(LPCSTR name) override {
    return resources_.buffer(name);
  }
  ID3D12ShaderReflectionVariable* STDMETHODCALLTYPE GetVariableByName(LPCSTR name) override {
    return resources_.variable(name);
  }
  HRESULT STDMETHODCALLTYPE GetResourceBindingDesc(UINT index, D3D12_SHADER_INPUT_BIND_DESC* answer) override {
    return resources_.binding(index, answer);
  }
  HRESULT STDMETHODCALLTYPE GetResourceBindingDescByName(LPCSTR name, D3D12_SHADER_INPUT_BIND_DESC* answer) override {
    return resources_.binding(name, answer);
  }

 protected:
  ResourceList resources_;
};

class ShaderReflection final : public WithResources<Object<ShaderInterface>> {
 public:
  explicit ShaderReflection(dxil::Reflection reflected) : model_(std::move(reflected)), data_(model_.data) {
    for (const dxil::ReflectedBinding& binding : data_.bindings) resources_.bindings.push_back(&binding);
    for (BufferView& buffer : model_.buffers) resources_.buffers.push_back(&buffer);
  }

  HRESULT STDMETHODCALLTYPE GetDesc(D3D12_SHADER_DESC* answer) override {
    D3D12_SHADER_DESC description{};
    description.Version = encoded_version(data_.stage, data_.model);
    description.Creator = data_.creator.c_str();
    description.ConstantBuffers = count_of(data_.buffers);
    description.BoundResources = count_of(data_.bindings);
    description.InputParameters = count_of(data_.inputs);
    description.OutputParameters = count_of(data_.outputs);
    description.PatchConstantParameters = count_of(data_.patch_constants);
    description.GSOutputTopology = static_cast<D3D_PRIMITIVE_TOPOLOGY>(data_.output_topology);
    description.GSMaxOutputVertexCount = data_.max_vertex_count;
    description.InputPrimitive = static_cast<D3D_PRIMITIVE>(data_.input_primitive);
    description.cGSInstanceCount = data_.instance_count;
    description.cControlPoints = data_.control_points;
    description.HSOutputPrimitive = static_cast<D3D_TESSELLATOR_OUTPUT_PRIMITIVE>(data_.tessellator_primitive);
    description.HSPartitioning = static_cast<D3D_TESSELLATOR_PARTITIONING>(data_.partitioning);
    description.TessellatorDomain = static_cast<D3D_TESSELLATOR_DOMAIN>(data_.domain);
    add_counts(data_.counts, description);
    return answer_with(answer, description);
  }

  HRESULT STDMETHODCALLTYPE GetInputParameterDesc(UINT index, D3D12_SIGNATURE_PARAMETER_DESC* answer) override {
    return describe(data_.inputs, index, answer);
  }
  HRESULT STDMETHODCALLTYPE GetOutputParameterDesc(UINT index, D3D12_SIGNATURE_PARAMETER_DESC* answer) override {
    return describe(data_.outputs, index, answer);
  }
  HRESULT STDMETHODCALLTYPE GetPatchConstantParameterDesc(UINT index, D3D12_SIGNATURE_PARAMETER_DESC* answer) override {
    return describe(data_.patch_constants, index, answer);
  }

  D3D_PRIMITIVE STDMETHODCALLTYPE GetGSInputPrimitive() override {
    return static_cast<D3D_PRIMITIVE>(data_.stage == Stage::Geometry ? data_.input_primitive : 0);
  }
  BOOL STDMETHODCALLTYPE IsSampleFrequencyShader() override { return data_.runs_per_sample ? 1 : 0; }
  HRESULT STDMETHODCALLTYPE GetMinFeatureLevel(D3D_FEATURE_LEVEL* level) override {
    return answer_with(level, D3D_FEATURE_LEVEL_11_0);
  }
  UINT STDMETHODCALLTYPE GetThreadGroupSize(UINT* x, UINT* y, UINT* z) override {
    answer_with(x, data_.threads[0]);
    answer_with(y, data_.threads[1]);
    answer_with(z, data_.threads[2]);
    return data_.threads[0] * data_.threads[1] * data_.threads[2];
  }
  UINT64 STDMETHODCALLTYPE GetRequiresFlags() override { return data_.required_features; }

  // These count instructions of DXBC, the byte code before DXIL.
  UINT STDMETHODCALLTYPE GetMovInstructionCount() override { return 0; }
  UINT STDMETHODCALLTYPE GetMovcInstructionCount() override { return 0; }
  UINT STDMETHODCALLTYPE GetConversionInstructionCount() override { return 0; }
  UINT STDMETHODCALLTYPE GetBitwiseInstructionCount() override { return 0; }
  UINT STDMETHODCALLTYPE GetNumInterfaceSlots() override { return 0; }

 private:
  Model model_;
  const dxil::Reflection& data_;
};

// Containers record no function's parameters.
class NoParameter final : public ID3D12FunctionParameterReflection {
 public:
  HRESULT STDMETHODCALLTYPE GetDesc(D3D12_PARAMETER_DESC* /*answer*/) override { return E_FAIL; }
};

class FunctionView final : public WithResources<ID3D12FunctionReflection> {
 public:
  FunctionView(Model& model, const dxil::ReflectedFunction* function) : data_(model.data), function_(function) {
    if (function == nullptr) return;
    for (const uint32_t position : function->bindings) {
      const dxil::ReflectedBinding& binding = data_.bindings.at(position);
      resources_.bindings.push_back(&binding);
      if (binding.buffer) resources_.buffers.push_back(&model.buffers.at(*binding.buffer));
    }
  }

  HRESULT STDMETHODCALLTYPE GetDesc(D3D12_FUNCTION_DESC* answer) override {
    if (function_ == nullptr || answer == nullptr) return E_FAIL;
    // The structure ends in three BOOLs, whose size is DXC's.
    std::memset(answer, 0, offsetof(D3D12_FUNCTION_DESC, HasReturn) + 3 * sizeof(Boolean));
    answer->Version = encoded_version(function_->stage, data_.model);
    answer->Creator = data_.creator.c_str();
    answer->ConstantBuffers = count_of(resources_.buffers);
    answer->BoundResources = count_of(resources_.bindings);
    answer->RequiredFeatureFlags = function_->required_features;
    answer->Name = function_->name.c_str();
    return S_OK;
  }

  ID3D12FunctionParameterReflection* STDMETHODCALLTYPE GetFunctionParameter(INT /*index*/) override {
    return &no_parameter_;
  }

 private:
  const dxil::Reflection& data_;
  const dxil::ReflectedFunction* function_;
  NoParameter no_parameter_;
};

class LibraryReflection final : public Object<LibraryInterface> {
 public:
  explicit LibraryReflection(dxil::Reflection reflected) : model_(std::move(reflected)), none_(model_, nullptr) {
    for (const dxil::ReflectedFunction& function : model_.data.functions) functions_.emplace_back(model_, &function);
  }

  HRESULT STDMETHODCALLTYPE GetDesc(D3D12_LIBRARY_DESC* answer) override {
    return answer_with(answer, {model_.data.creator.c_str(), 0, count_of(functions_)});
  }
  ID3D12FunctionReflection* STDMETHODCALLTYPE GetFunctionByIndex(INT index) override {
    const auto position = static_cast<size_t>(index);
    return position < functions_.size() ? &functions_[position] : &none_;
  }

 private:
  Model model_;
  FunctionView none_;
  std::deque<FunctionView> functions_;
};

}  // namespace

Ref<IUnknown> make_reflection(std::string_view container) {
  std::optional<dxil::Reflection> reflected = dxil::reflect(driver::as_bytes(container));
  require(reflected.has_value(), kInvalidContainer);
  if (reflected->stage == Stage::Library) return Ref<IUnknown>(new LibraryReflection(std::move(*reflected)));
  return Ref<IUnknown>(new ShaderReflection(std::move(*reflected)));
}

}  // namespace sheen::dxcapi

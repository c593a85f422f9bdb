#pragma once

// The parts of Direct3D's reflection that have no reference count: they live as long as the reflection that owns them.
// Asking for one that does not exist gives an object whose calls fail, never null.

#include "dxcapi/com.h"

// This needs the header above.
#include <d3d12shader.h>

#include <deque>
#include <memory>
#include <span>
#include <vector>

#include "dxil/reflection/reflection.h"

namespace sheen::dxcapi {

class BufferView;

class TypeView final : public ID3D12ShaderReflectionType {
 public:
  explicit TypeView(const dxil::ReflectedType* type = nullptr);
  static TypeView* none();

  HRESULT STDMETHODCALLTYPE GetDesc(D3D12_SHADER_TYPE_DESC* description) override;
  ID3D12ShaderReflectionType* STDMETHODCALLTYPE GetMemberTypeByIndex(UINT index) override;
  ID3D12ShaderReflectionType* STDMETHODCALLTYPE GetMemberTypeByName(LPCSTR name) override;
  LPCSTR STDMETHODCALLTYPE GetMemberTypeName(UINT index) override;
  HRESULT STDMETHODCALLTYPE IsEqual(ID3D12ShaderReflectionType* other) override {
    return this == other ? S_OK : S_FALSE;
  }
  HRESULT STDMETHODCALLTYPE IsOfType(ID3D12ShaderReflectionType* other) override { return IsEqual(other); }
  // DXIL keeps no classes or interfaces.
  ID3D12ShaderReflectionType* STDMETHODCALLTYPE GetSubType() override { return nullptr; }
  ID3D12ShaderReflectionType* STDMETHODCALLTYPE GetBaseClass() override { return nullptr; }
  UINT STDMETHODCALLTYPE GetNumInterfaces() override { return 0; }
  ID3D12ShaderReflectionType* STDMETHODCALLTYPE GetInterfaceByIndex(UINT /*index*/) override { return nullptr; }
  HRESULT STDMETHODCALLTYPE ImplementsInterface(ID3D12ShaderReflectionType* /*base*/) override { return S_FALSE; }

 private:
  const dxil::ReflectedType* type_;
  std::vector<TypeView> members_;
};

class VariableView final : public ID3D12ShaderReflectionVariable {
 public:
  VariableView(const dxil::ReflectedVariable* variable, BufferView* buffer);
  static VariableView* none();

  HRESULT STDMETHODCALLTYPE GetDesc(D3D12_SHADER_VARIABLE_DESC* description) override;
  ID3D12ShaderReflectionType* STDMETHODCALLTYPE GetType() override { return &type_; }
  ID3D12ShaderReflectionConstantBuffer* STDMETHODCALLTYPE GetBuffer() override;
  UINT STDMETHODCALLTYPE GetInterfaceSlot(UINT /*index*/) override { return UINT32_MAX; }

 private:
  const dxil::ReflectedVariable* variable_;
  BufferView* buffer_;
  TypeView type_;
};

class BufferView final : public ID3D12ShaderReflectionConstantBuffer {
 public:
  explicit BufferView(const dxil::ReflectedBuffer* buffer);
  BufferView(const BufferView&) = delete;
  BufferView& operator=(const BufferView&) = delete;
  static BufferView* none();

  std::string_view name() const { return buffer_->name; }

  HRESULT STDMETHODCALLTYPE GetDesc(D3D12_SHADER_BUFFER_DESC* description) override;
  ID3D12ShaderReflectionVariable* STDMETHODCALLTYPE GetVariableByIndex(UINT index) override;
  ID3D12ShaderReflectionVariable* STDMETHODCALLTYPE GetVariableByName(LPCSTR name) override;

 private:
  const dxil::ReflectedBuffer* buffer_;
  std::vector<VariableView> variables_;
};

// The bindings and buffers of a shader, or of one function of a library.
struct ResourceList {
  HRESULT binding(UINT index, D3D12_SHADER_INPUT_BIND_DESC* description) const;
  HRESULT binding(LPCSTR name, D3D12_SHADER_INPUT_BIND_DESC* description) const;
  BufferView* buffer(UINT index) const { return index < buffers.size() ? buffers[index] : BufferView::none(); }
  BufferView* buffer(LPCSTR name) const;
  ID3D12ShaderReflectionVariable* variable(LPCSTR name) const;

  std::vector<const dxil::ReflectedBinding*> bindings;
  std::vector<BufferView*> buffers;
};

}  // namespace sheen::dxcapi

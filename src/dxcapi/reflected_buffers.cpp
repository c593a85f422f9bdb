#include "dxcapi/reflected_buffers.h"

namespace sheen::dxcapi {
namespace {

// The size of `items` if none has that name.
template <typename Items, typename NameOf>
UINT position_named(const Items& items, LPCSTR name, NameOf name_of) {
  const auto is_named = [&](const auto& item) { return name != nullptr && name_of(item) == name; };
  return static_cast<UINT>(std::find_if(items.begin(), items.end(), is_named) - items.begin());
}

}  // namespace

TypeView::TypeView(const dxil::ReflectedType* type) : type_(type) {
  if (type == nullptr) return;
  members_.reserve(type->members.size());
  for (const dxil::ReflectedType& member : type->members) members_.emplace_back(&member);
}

TypeView* TypeView::none() {
  static TypeView view;
  return &view;
}

HRESULT TypeView::GetDesc(D3D12_SHADER_TYPE_DESC* description) {
  if (type_ == nullptr) return E_FAIL;
  return answer_with(description,
                     {static_cast<D3D_SHADER_VARIABLE_CLASS>(type_->variable_class),
                      static_cast<D3D_SHADER_VARIABLE_TYPE>(type_->variable_type), type_->rows, type_->columns,
                      type_->elements, static_cast<UINT>(members_.size()), type_->offset, type_->name.c_str()});
}

ID3D12ShaderReflectionType* TypeView::GetMemberTypeByIndex(UINT index) {
  return index < members_.size() ? &members_[index] : none();
}

ID3D12ShaderReflectionType* TypeView::GetMemberTypeByName(LPCSTR name) {
  return GetMemberTypeByIndex(position_named(
      members_, name, [](const TypeView& member) -> std::string_view { return member.type_->member_name; }));
}

LPCSTR TypeView::GetMemberTypeName(UINT index) {
  return index < members_.size() ? type_->members[index].member_name.c_str() : nullptr;
}

VariableView::VariableView(const dxil::ReflectedVariable* variable, BufferView* buffer)
    : variable_(variable), buffer_(buffer), type_(variable != nullptr ? &variable->type : nullptr) {}

VariableView* VariableView::none() {
  static VariableView view(nullptr, BufferView::none());
  return &view;
}

HRESULT VariableView::GetDesc(D3D12_SHADER_VARIABLE_DESC* description) {
  if (variable_ == nullptr) return E_FAIL;
  const UINT flags = variable_->is_used ? D3D_SVF_USED : 0;
  return answer_with(description, {variable_->name.c_str(), variable_->offset, variable_->size, flags, nullptr,
                                   UINT32_MAX, 0, UINT32_MAX, 0});
}

ID3D12ShaderReflectionConstantBuffer* VariableView::GetBuffer() { return buffer_; }

BufferView::BufferView(const dxil::ReflectedBuffer* buffer) : buffer_(buffer) {
  if (buffer == nullptr) return;
  variables_.reserve(buffer->variables.size());
  for (const dxil::ReflectedVariable& variable : buffer->variables) variables_.emplace_back(&variable, this);
}

BufferView* BufferView::none() {
  static BufferView view(nullptr);
  return &view;
}

HRESULT BufferView::GetDesc(D3D12_SHADER_BUFFER_DESC* description) {
  if (buffer_ == nullptr) return E_FAIL;
  return answer_with(description, {buffer_->name.c_str(), static_cast<D3D_CBUFFER_TYPE>(buffer_->kind),
                                   static_cast<UINT>(variables_.size()), buffer_->size, 0});
}

ID3D12ShaderReflectionVariable* BufferView::GetVariableByIndex(UINT index) {
  return index < variables_.size() ? &variables_[index] : VariableView::none();
}

ID3D12ShaderReflectionVariable* BufferView::GetVariableByName(LPCSTR name) {
  if (buffer_ == nullptr) return VariableView::none();
  return GetVariableByIndex(position_named(
      buffer_->variables, name, [](const dxil::ReflectedVariable& v) -> std::string_view { return v.name; }));
}

HRESULT ResourceList::binding(UINT index, D3D12_SHADER_INPUT_BIND_DESC* description) const {
  if (index >= bindings.size()) return E_INVALIDARG;
  const dxil::ReflectedBinding& found = *bindings[index];
  // DXC counts an unbounded array of constant buffers as the largest number, and any other as zero.
  const UINT count = found.count == 0 && found.input_type == D3D_SIT_CBUFFER ? UINT32_MAX : found.count;
  return answer_with(description,
                     {found.name.c_str(), static_cast<D3D_SHADER_INPUT_TYPE>(found.input_type), found.first_register,
                      count, found.flags, static_cast<D3D_RESOURCE_RETURN_TYPE>(found.return_type),
                      static_cast<D3D_SRV_DIMENSION>(found.dimension), found.samples, found.space, found.id});
}

HRESULT ResourceList::binding(LPCSTR name, D3D12_SHADER_INPUT_BIND_DESC* description) const {
  const UINT index =
      position_named(bindings, name, [](const dxil::ReflectedBinding* b) -> std::string_view { return b->name; });
  return index == bindings.size() ? kNotFound : binding(index, description);
}

BufferView* ResourceList::buffer(LPCSTR name) const {
  return buffer(position_named(buffers, name, [](const BufferView* view) { return view->name(); }));
}

ID3D12ShaderReflectionVariable* ResourceList::variable(LPCSTR name) const {
  for (BufferView* view : buffers) {
    ID3D12ShaderReflectionVariable* found = view->GetVariableByName(name);
    if (found != VariableView::none()) return found;
  }
  return VariableView::none();
}

}  // namespace sheen::dxcapi

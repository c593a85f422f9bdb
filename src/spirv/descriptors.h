#pragma once

// The variables of resources, their counters and the heaps. Each is declared at its first use.

#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "ir/module.h"
#include "spirv/bindings.h"
#include "spirv/environment.h"
#include "spirv/image_type.h"
#include "spirv/layout_check.h"
#include "spirv/types.h"

namespace sheen::spirv {

struct Descriptor {
  SpvId variable = 0;
  SpvId type = 0;  // Of one descriptor, under the array.
  spv::StorageClass storage = spv::StorageClassUniformConstant;
  bool is_array = false;
  bool is_coherent = false;
  bool is_combined = false;  // `type` is a sampled image; a sampler that is combined has no variable.
  bool row_major = false;
  Memory memory = Memory::StorageBuffer;
  ImageType image;
  SpvId image_type = 0;
  SpvId heap_array = 0;  // In a native heap, the array type that its untyped variable is read as.
};

Memory memory_of(const iface::Resource& resource, ObjectKind kind);

class Descriptors {
 public:
  Descriptors(ir::Module& module, Writer& writer, Environment& environment, TypeMap& types, LayoutCheck& layouts);

  // With -fspv-flatten-resource-arrays, each element of an array has a variable; else `element` is zero.
  bool is_flattened(iface::ResourceId resource) const;
  const Descriptor& of(iface::ResourceId resource, uint32_t element, bool counter);
  // Zero unless the resource has been used so far, and has one variable.
  SpvId variable_of(iface::ResourceId resource) const {
    const DeclaredId id = is_flattened(resource) ? DeclaredId() : find(key_of(resource, 0, false));
    return id ? declared_[id.index].descriptor.variable : 0;
  }
  const Descriptor& in_heap(const ir::Inst& handle, bool row_major, bool counter);
  // For a texture or sampler that was never assigned. It has no variable.
  const Descriptor& undefined(TypeId object);

  // A heap takes its binding even if the code that uses it turns out to be dead.
  void reserve_heap(const ir::Inst& handle);
  // Decorates the variables with their bindings.
  void bind();

 private:
  using DeclaredId = Id<struct DeclaredTag>;
  struct Key {
    iface::ResourceId resource;  // None in a heap.
    TypeId object;
    uint32_t element = 0;
    bool is_counter = false;
    bool is_coherent = false;
    bool row_major = false;
    bool is_in_sampler_heap = false;
    bool is_undefined = false;
    bool operator==(const Key&) const = default;
    uint64_t hash() const { return hash_words(resource.index, object.index, element); }
  };
  struct Declared {
    Key key;
    Descriptor descriptor;
  };

  Key key_of(iface::ResourceId resource, uint32_t element, bool counter) const;
  DeclaredId find(const Key& key) const;
  const Descriptor& find_or_declare(const Key& key);
  Descriptor declare(const Key& key);
  void check_attributes(const iface::Resource& resource, const Type& object);
  void describe(const Key& key, const iface::Resource& resource, Descriptor& descriptor);
  void describe_buffer(const Key& key, const iface::Resource& resource, Descriptor& descriptor);
  void make_storage_block(Descriptor& descriptor, uint32_t read_only_members);
  void declare_in_native_heap(const Key& key, Descriptor& descriptor);
  Heap heap_of(const Key& key) const;
  void check_combined_samplers(const Bindings& bindings);
  void reflect(const Declared& declared);

  ir::Module& module_;
  Writer& writer_;
  Environment& environment_;
  TypeMap& types_;
  LayoutCheck& layouts_;
  std::deque<Declared> declared_;
  HashIndex<DeclaredId> index_;
  BindingDemand demand_;
  std::array<SpvId, 2> native_heaps_{};  // Of resources, and of samplers.
};

}  // namespace sheen::spirv

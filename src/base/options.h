#pragma once

// What the phases need to know of the command line. The driver fills it in.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/shader.h"

namespace sheen {

struct LanguageOptions {
  static constexpr uint32_t k202x = 2029;
  uint32_t version = 2021;
  bool native_16bit = false;         // -enable-16bit-types
  bool row_major = false;            // -Zpr
  bool backward_compatible = false;  // -Gec
  bool payload_qualifiers = false;   // -enable-payload-qualifiers, or the model's default

  // `&&`, `||` and `?:` then take scalar conditions, and evaluate only the operands that they need.
  bool short_circuits() const { return version >= 2021; }
  bool follows_fxc() const { return version <= 2016; }
  // Otherwise a raw buffer's `Load` and `Store` move only `uint`.
  bool has_typed_raw_access() const { return version >= 2018; }
};

enum class FlowPreference : uint8_t { None, Avoid, Prefer };
enum class Denormals : uint8_t { Any, Preserve, FlushToZero };
enum class DefaultLinkage : uint8_t { ByModel, Internal, External };

struct DxilOptions {
  Version validator{1, 10};
  bool check_rules = true;  // Off with -Vd.
  bool all_resources_bound = false;
  bool resources_may_alias = false;
  bool keeps_reflection = false;             // In the program's own module too.
  std::vector<std::string> precise_outputs;  // Semantics.
  bool embed_debug = false;                  // With debug info: keep ILDB in the container.
  bool slim_debug = false;                   // -Zs: the debug file holds the sources but no program.
  bool hash_with_source = false;             // -Zss
  std::string debug_name;                    // For ILDN, from -Fd. When empty, it is the shader's hash and ".pdb".
  Version root_signature_version{1, 1};
  bool stores_link_data = true;        // In a library's STAT.
  bool stores_debug_link_data = true;  // In its ILDB, if that is embedded.
};

enum class VulkanLayout : uint8_t { Default, Gl, Dx, Scalar };

struct DescriptorSlot {
  uint32_t binding = 0;
  uint32_t set = 0;
};

struct SpirvOptions {
  // -fvk-{b,s,t,u}-shift; no space means all.
  struct Shift {
    char register_class;
    int32_t amount;
    std::optional<uint32_t> space;
  };
  // -fvk-bind-register
  struct BoundRegister {
    char register_class;
    uint32_t number;
    uint32_t space;
    DescriptorSlot slot;
  };

  std::optional<Version> vulkan = Version{1, 0};  // None for a universal environment.
  Version version{1, 0};
  VulkanLayout layout = VulkanLayout::Default;
  std::vector<std::string> extensions;
  std::vector<Shift> shifts;
  std::vector<BoundRegister> bound_registers;
  std::optional<DescriptorSlot> globals, resource_heap, sampler_heap, counter_heap;
  std::string entry_point_name;
  bool auto_shift_bindings = false;
  bool invert_y = false;
  bool dx_position_w = false;
  bool nonzero_base_instance = false;
  bool nonzero_base_vertex = false;
  bool alphabetical_locations = false;
  bool reflect = false;
  bool flatten_resource_arrays = false;
  bool preserve_bindings = false;
  bool preserve_interface = false;
  bool vulkan_memory_model = false;
  bool unknown_image_format = false;
  bool maximal_reconvergence = false;
  bool legacy_buffer_matrix_order = false;
  bool native_heaps = false;  // Those of SPV_EXT_descriptor_heap, in place of arrays with a binding.
  // -fspv-debug=; -Zi sets the first three. Any of them sets Options::debug_info.
  bool debug_file = false;
  bool debug_source = false;
  bool debug_line = false;
  bool debug_vulkan = false;  // NonSemantic.Shader.DebugInfo.100
};

struct Options {
  Target target = Target::Dxil;
  Stage stage = Stage::Pixel;
  Version model{6, 0};
  std::string entry = "main";
  uint8_t optimization = 3;  // 0 for -Od and -O0.
  bool ieee_strict = false;  // -Gis
  bool debug_info = false;   // -Zi or -Zs
  bool pack_optimized = false;
  Denormals denormals = Denormals::Any;
  FlowPreference flow = FlowPreference::None;
  DefaultLinkage default_linkage = DefaultLinkage::ByModel;
  std::vector<std::string> exports;  // Each `name` or `new_name,other_name=name`.
  bool export_shaders_only = false;
  std::optional<uint32_t> auto_binding_space;
  bool legacy_resource_reservation = false;  // Unused resources keep their explicit registers reserved.
  std::vector<std::string> arguments;        // For debug info: the command line, without input and output files.
  std::vector<std::string> defines;          // Likewise: each `NAME` or `NAME=text`.
  LanguageOptions language;
  DxilOptions dxil;
  SpirvOptions spirv;
};

}  // namespace sheen

#pragma once

// How the targets differ, wherever shared code must know. That code asks for a property by name, and never which
// target it serves. A property is false unless its target's row below says otherwise.

#include "base/shader.h"

namespace sheen {

struct TargetInfo {
  // ---- What the target has
  bool links_libraries = false;        // A library may import functions, and keep calls to them.
  bool narrows_min_precision = false;  // Minimum precision is computed with 16 bits, not 32.
  bool has_sign_operation = false;     // One instruction gives `sign(x)`.
  bool has_clip_planes = false;        // `[clipplanes]` adds clip distances.
  bool has_vulkan_buffers = false;     // Push constants, shader records, and Vulkan's layout rules.
  bool has_spec_constants = false;     // `[[vk::constant_id]]` makes one.
  bool binds_heaps_by_name = false;    // A descriptor comes from the heap that is named, not from that of its type.
  bool binds_arrays_whole = false;     // An array of resources is one binding, even in a struct or cbuffer.
  bool widens_16_bit_stores = false;   // A raw buffer is made of 32-bit words.
  bool packs_signatures = false;       // Stage inputs and outputs are Direct3D's: in registers, and under its rules.
  bool has_vulkan_builtins = false;    // `[[vk::builtin]]` stands in for a semantic.

  // ---- What the optimiser does for it
  bool regroups_floats = false;        // It may cancel and regroup terms. Otherwise the driver is left to.
  bool splits_group_shared = false;    // A groupshared struct becomes one variable for each leaf.
  bool must_unroll = false;            // An `[unroll]` loop, or one that varies a texture offset, cannot be kept.
  bool unrolls_small_loops = false;    // Even without a hint.
  bool needs_defined_handles = false;  // A resource that some path leaves unassigned is an error.

  // ---- DXC's habits in what applications bind and upload, and in what shaders compute
  bool bit_fields_share_any_sign = false;   // Signed and unsigned bit-fields go into one integer.
  bool structs_keep_resources = false;      // A uniform struct's resources stay in its layout.
  bool cbuffers_hold_resources = false;     // Those declared in one are its members, and are numbered with it.
  bool cbuffers_hold_any_variable = false;  // Groupshared ones too take room, and even a static gives it a binding.
  bool separates_loose_constants = false;   // Where `register(c)` would make two overlap.
  bool empty_structs_are_bound = false;     // As a struct of no resources, outside $Globals.
  bool names_leaves_flatly = false;         // A resource in a struct has one index for all dimensions, and no bases.
  bool orients_elements_by_option = false;  // Only -Zpr makes a buffer's matrices row-major.
  bool half_texels_are_narrow = false;      // Texels of `half` have 16 bits, even where the type has 32.
  bool numbers_semantics_by_leaf = false;   // A semantic around a struct counts its fields, not their rows.
  bool frexp_keeps_sign = false;            // Of the mantissa.

  // ---- What DXC reports for only one target
  bool keeps_hull_phases_apart = false;     // A hull shader and its patch function may not call one another.
  bool warns_of_outer_semantics = false;    // Where a struct's semantic overrides those of its fields.
  bool blames_entry_for_semantics = false;  // An error about a semantic points at the function, not at the field.
};

inline constexpr TargetInfo kDxilTarget{
    .links_libraries = true,
    .narrows_min_precision = true,
    .has_clip_planes = true,
    .packs_signatures = true,
    .regroups_floats = true,
    .splits_group_shared = true,
    .must_unroll = true,
    .unrolls_small_loops = true,
    .needs_defined_handles = true,
    .bit_fields_share_any_sign = true,
    .structs_keep_resources = true,
    .cbuffers_hold_resources = true,
    .separates_loose_constants = true,
    .orients_elements_by_option = true,
    .keeps_hull_phases_apart = true,
    .warns_of_outer_semantics = true,
    .blames_entry_for_semantics = true,
};

inline constexpr TargetInfo kSpirvTarget{
    .has_sign_operation = true,
    .has_vulkan_buffers = true,
    .has_spec_constants = true,
    .binds_heaps_by_name = true,
    .binds_arrays_whole = true,
    .widens_16_bit_stores = true,
    .has_vulkan_builtins = true,
    .cbuffers_hold_any_variable = true,
    .empty_structs_are_bound = true,
    .names_leaves_flatly = true,
    .half_texels_are_narrow = true,
    .numbers_semantics_by_leaf = true,
    .frexp_keeps_sign = true,
};

constexpr const TargetInfo& info(Target target) { return target == Target::Dxil ? kDxilTarget : kSpirvTarget; }

}  // namespace sheen

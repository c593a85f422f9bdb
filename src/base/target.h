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
  bool binds_arrays_whole = false;     // An array of resources is one binding, even in a struct or cbuffer.
  bool widens_16_bit_stores = false;   // A raw buffer is made of 32-bit words.
  bool packs_signatures = false;       // Stage inputs and outputs are Direct3D's: in registers, and under its rules.
  bool has_vulkan_builtins = false;    // `[[vk::builtin]]` stands in for a semantic.
  bool has_vulkan_syntax = false;      // The namespace `vk`, its attributes and macros, and subpass inputs.
  bool has_root_signatures = false;
  bool has_long_vectors = false;               // From shader model 6.9.
  bool has_hit_objects = false;                // The namespace `dx`.
  bool has_wave_size = false;                  // `[WaveSize]` takes effect.
  bool has_payload_qualifiers = false;         // `read(...)` and `write(...)` on a payload's fields are checked.
  bool has_heaps_in_any_model = false;         // Otherwise they need shader model 6.6.
  bool samples_integers_in_any_model = false;  // Otherwise that needs shader model 6.7.
  bool has_pow2_partitioning = false;
  bool needs_triangle_winding = false;      // A hull shader's topology cannot be a bare "triangle".
  bool always_describes_variables = false;  // In any debug info. Otherwise only -fspv-debug=vulkan asks for them.

  // ---- What the optimiser does for it
  bool regroups_floats = false;             // It may cancel and regroup terms. Otherwise the driver is left to.
  bool splits_group_shared = false;         // A groupshared struct becomes one variable for each leaf.
  bool keeps_indexed_group_shared = false;  // Even if nothing reads it, since the output reports DXC's size for it.
  bool reloads_constants_in_loops = false;  // Rather than hold a copy of part of a constant buffer in registers.
  bool must_unroll = false;                 // An `[unroll]` loop, or one that varies a texture offset, cannot be kept.
  bool unrolls_small_loops = false;         // Even without a hint.
  bool needs_defined_handles = false;       // A resource that some path leaves unassigned is an error.
  bool keeps_mirrors_whole = false;         // A debugger cannot read an array of structs that was split.

  // ---- DXC's habits in what applications bind and upload, and in what shaders compute
  bool bit_fields_share_any_sign = false;       // Signed and unsigned bit-fields go into one integer.
  bool structs_keep_resources = false;          // A uniform struct's resources stay in its layout.
  bool cbuffers_hold_resources = false;         // Those declared in one are its members, and are numbered with it.
  bool binds_cbuffers_of_any_variable = false;  // Even a static or groupshared one gives it a binding.
  bool separates_loose_constants = false;       // Where `register(c)` would make two overlap.
  bool empty_structs_are_bound = false;         // As a struct of no resources, outside $Globals.
  bool names_leaves_flatly = false;            // A resource in a struct has one index for all dimensions, and no bases.
  bool orients_elements_by_option = false;     // Only -Zpr makes a declared buffer's matrices row-major.
  bool loads_bare_matrices_by_rows = false;    // With a buffer's `Load`, whatever their orientation.
  bool half_texels_are_narrow = false;         // Texels of `half` have 16 bits, even where the type has 32.
  bool numbers_semantics_by_leaf = false;      // A semantic around a struct counts its fields, not their rows.
  bool frexp_keeps_sign = false;               // Of the mantissa.
  bool evaluates_arguments_backwards = false;  // Those that are numbers and are passed `in`.
  bool marks_non_uniform_reads = false;        // What is read through a non-uniform descriptor is a non-uniform index.
  bool widens_narrow_enums = false;            // An enum of 16 bits or of minimum precision has 32, in buffers too.
  bool folds_constant_tests = false;           // Of `?:` before 2021, even where what they choose is no constant.
  bool prefers_int_enums = false;    // One with no stated type is `int` if it can be, and not 64 bits for signs alone.
  bool first_register_wins = false;  // Of several on one declaration. Otherwise each is written over the one before.
  bool any_register_places_uniform = false;  // In $Globals. Otherwise only a `c` register does.

  // ---- What DXC reports for only one target
  bool keeps_hull_phases_apart = false;          // A hull shader and its patch function may not call one another.
  bool warns_of_outer_semantics = false;         // Where a struct's semantic overrides those of its fields.
  bool blames_entry_for_semantics = false;       // An error about a semantic points at the function, not at the field.
  bool warns_of_uniform_initializers = false;    // That they are ignored.
  bool refuses_stray_registers = false;          // On a uniform struct's field, or with a space on a uniform.
  bool refuses_overlapping_packoffsets = false;  // Even in a buffer that the shader does not use.
  bool refuses_stray_stage_attributes = false;   // Those of another stage, on the entry point.
  bool refuses_inout_patch_parameters = false;   // Of a patch function.
  bool counts_primitive_vertices = false;        // A geometry shader's input array must be as long as its primitive.
  bool refuses_out_primitives = false;           // A geometry shader's input array cannot be `out`.
  bool checks_point_indices = false;             // A mesh shader's indices for points must be scalars.
  bool wants_mesh_structs = false;               // As vertices, primitives and payload.
  bool reports_mesh_lengths_at_entry = false;    // And not at the parameter, when indices and primitives disagree.
};

inline constexpr TargetInfo kDxilTarget{
    .links_libraries = true,
    .narrows_min_precision = true,
    .has_clip_planes = true,
    .packs_signatures = true,
    .has_root_signatures = true,
    .has_long_vectors = true,
    .has_hit_objects = true,
    .has_wave_size = true,
    .has_payload_qualifiers = true,
    .has_pow2_partitioning = true,
    .always_describes_variables = true,
    .regroups_floats = true,
    .splits_group_shared = true,
    .keeps_indexed_group_shared = true,
    .reloads_constants_in_loops = true,
    .must_unroll = true,
    .unrolls_small_loops = true,
    .needs_defined_handles = true,
    .bit_fields_share_any_sign = true,
    .structs_keep_resources = true,
    .cbuffers_hold_resources = true,
    .separates_loose_constants = true,
    .orients_elements_by_option = true,
    .loads_bare_matrices_by_rows = true,
    .evaluates_arguments_backwards = true,
    .folds_constant_tests = true,
    .any_register_places_uniform = true,
    .keeps_hull_phases_apart = true,
    .warns_of_outer_semantics = true,
    .blames_entry_for_semantics = true,
    .warns_of_uniform_initializers = true,
    .refuses_stray_registers = true,
    .refuses_overlapping_packoffsets = true,
    .refuses_stray_stage_attributes = true,
    .refuses_inout_patch_parameters = true,
    .counts_primitive_vertices = true,
};

inline constexpr TargetInfo kSpirvTarget{
    .has_sign_operation = true,
    .has_vulkan_buffers = true,
    .has_spec_constants = true,
    .binds_arrays_whole = true,
    .widens_16_bit_stores = true,
    .has_vulkan_builtins = true,
    .has_vulkan_syntax = true,
    .has_heaps_in_any_model = true,
    .samples_integers_in_any_model = true,
    .needs_triangle_winding = true,
    .keeps_mirrors_whole = true,
    .binds_cbuffers_of_any_variable = true,
    .empty_structs_are_bound = true,
    .names_leaves_flatly = true,
    .half_texels_are_narrow = true,
    .numbers_semantics_by_leaf = true,
    .frexp_keeps_sign = true,
    .marks_non_uniform_reads = true,
    .widens_narrow_enums = true,
    .prefers_int_enums = true,
    .first_register_wins = true,
    .refuses_out_primitives = true,
    .checks_point_indices = true,
    .wants_mesh_structs = true,
    .reports_mesh_lengths_at_entry = true,
};

constexpr const TargetInfo& info(Target target) { return target == Target::Dxil ? kDxilTarget : kSpirvTarget; }

}  // namespace sheen

// Every option: its spelling, its help and its effect. docs/command-line.md lists them for users.

#include "driver/option_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <initializer_list>
#include <utility>

#include "base/spelling.h"

namespace sheen::driver {
namespace {

[[noreturn]] void reject(const Draft& draft, std::string_view value, std::string_view expected) {
  throw ArgumentError{fmt::format("invalid value '{}' for -{}; expected {}", value,
                                  draft.option.substr(0, draft.option.find('=')), expected)};
}

template <typename Integer = uint32_t>
Integer number(const Draft& draft, std::string_view text) {
  Integer value = 0;
  const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (problem != std::errc() || end != text.data() + text.size()) reject(draft, text, "a whole number in range");
  return value;
}

template <typename T>
T choice(const Draft& draft, std::string_view text, std::initializer_list<std::pair<std::string_view, T>> choices) {
  std::string names;
  for (const auto& [name, value] : choices) {
    if (equal_ignoring_case(name, text)) return value;
    names.append(names.empty() ? "one of " : ", ").append(name);
  }
  reject(draft, text, names);
}

DescriptorSlot slot(const Draft& draft, Values values) { return {number(draft, values[0]), number(draft, values[1])}; }

// Overloads that find the struct in which a flag lives, so that `set` needs only a pointer to the member.
Draft& owner(Draft& draft, bool Draft::* /*member*/) { return draft; }
Invocation& owner(Draft& draft, bool Invocation::* /*member*/) { return draft; }
Options& owner(Draft& draft, bool Options::* /*member*/) { return draft.options; }
LanguageOptions& owner(Draft& draft, bool LanguageOptions::* /*member*/) { return draft.options.language; }
DxilOptions& owner(Draft& draft, bool DxilOptions::* /*member*/) { return draft.options.dxil; }
SpirvOptions& owner(Draft& draft, bool SpirvOptions::* /*member*/) { return draft.options.spirv; }
WarningPolicy& owner(Draft& draft, bool WarningPolicy::* /*member*/) { return draft.warnings; }
ContainerEdits& owner(Draft& draft, bool ContainerEdits::* /*member*/) { return draft.edits; }
MessageStyle& owner(Draft& draft, bool MessageStyle::* /*member*/) { return draft.style; }
lex::PreprocessOptions& owner(Draft& draft, bool lex::PreprocessOptions::* /*member*/) { return draft.preprocess; }

template <auto Member, bool Value = true>
void set(Draft& draft, Values /*values*/) {
  owner(draft, Member).*Member = Value;
}

template <Action Chosen>
void set_action(Draft& draft, Values /*values*/) {
  draft.action = Chosen;
}

template <OutputKind Kind>
void set_path(Draft& draft, Values values) {
  draft.path_of(Kind) = values[0];
}

template <uint8_t Level>
void set_optimization(Draft& draft, Values /*values*/) {
  draft.options.optimization = Level;
}

template <Colour Chosen>
void set_colour(Draft& draft, Values /*values*/) {
  draft.style.colour = Chosen;
}

template <FlowPreference Chosen>
void set_flow(Draft& draft, Values /*values*/) {
  FlowPreference& flow = draft.options.flow;
  if (flow != FlowPreference::None && flow != Chosen) throw ArgumentError{"-Gfa and -Gfp exclude each other"};
  flow = Chosen;
}

template <VulkanLayout Chosen>
void set_layout(Draft& draft, Values /*values*/) {
  draft.options.spirv.layout = Chosen;
}

template <std::optional<DescriptorSlot> SpirvOptions::*Member>
void set_slot(Draft& draft, Values values) {
  draft.options.spirv.*Member = slot(draft, values);
}

template <char RegisterClass>
void add_shift(Draft& draft, Values values) {
  draft.options.spirv.shifts.push_back({RegisterClass, number<int32_t>(draft, values[0]),
                                        values[1] == "all" ? std::nullopt : std::optional(number(draft, values[1]))});
}

void bind_register(Draft& draft, Values values) {
  if (values[0].find_first_of("bstuBSTU") != 0) reject(draft, values[0], "a register such as t3");
  draft.options.spirv.bound_registers.push_back({static_cast<char>(values[0][0] | 0x20),
                                                 number(draft, values[0].substr(1)), number(draft, values[1]),
                                                 slot(draft, values.subspan(2))});
}

// Builds that began on Windows keep its backslashes.
void add_include_folder(Draft& d, Values v) {
  std::ranges::replace(d.preprocess.include_folders.emplace_back(v[0]), '\\',
                       static_cast<char>(std::filesystem::path::preferred_separator));
}

void set_language_version(Draft& draft, Values values) {
  draft.language_version = choice<uint32_t>(
      draft, values[0],
      {{"2016", 2016}, {"2017", 2017}, {"2018", 2018}, {"2021", 2021}, {"202x", LanguageOptions::k202x}});
}

void set_validator_version(Draft& draft, Values values) {
  const size_t dot = values[0].find('.');
  if (dot == std::string_view::npos) reject(draft, values[0], "MAJOR.MINOR");
  const Version version{number<uint8_t>(draft, values[0].substr(0, dot)),
                        number<uint8_t>(draft, values[0].substr(dot + 1))};
  if (version > DxilOptions().validator || (version.major == 0 && version.minor != 0)) {
    reject(draft, values[0], "0.0, or 1.0 to 1.10");
  }
  draft.options.dxil.validator = version;
}

void set_target_environment(Draft& draft, Values values) {
  using Environment = std::pair<std::optional<Version>, Version>;
  std::tie(draft.options.spirv.vulkan, draft.options.spirv.version) =
      choice<Environment>(draft, values[0],
                          {{"vulkan1.0", {Version{1, 0}, {1, 0}}},
                           {"vulkan1.1", {Version{1, 1}, {1, 3}}},
                           {"vulkan1.1spirv1.4", {Version{1, 1}, {1, 4}}},
                           {"vulkan1.2", {Version{1, 2}, {1, 5}}},
                           {"vulkan1.3", {Version{1, 3}, {1, 6}}},
                           {"universal1.5", {std::nullopt, {1, 5}}}});
}

void add_spirv_debug(Draft& draft, Values values) {
  enum : uint8_t { kFile = 1, kSource = 2, kLine = 4, kVulkan = 8 };
  const int wanted = choice<int>(draft, values[0],
                                 {{"file", kFile},
                                  {"source", kFile | kSource},
                                  {"line", kFile | kSource | kLine},
                                  {"tool", 0},
                                  {"rich", kFile | kLine | kVulkan},
                                  {"rich-with-source", kFile | kSource | kLine | kVulkan},
                                  {"vulkan", kFile | kLine | kVulkan},
                                  {"vulkan-with-source", kFile | kSource | kLine | kVulkan}});
  SpirvOptions& spirv = draft.options.spirv;
  spirv.debug_file |= (wanted & kFile) != 0;
  spirv.debug_source |= (wanted & kSource) != 0;
  spirv.debug_line |= (wanted & kLine) != 0;
  spirv.debug_vulkan |= (wanted & kVulkan) != 0;
  draft.has_spirv_debug_choice = true;
}

void add_exports(Draft& draft, Values values) {
  for (std::string_view rest = values[0]; !rest.empty();) {
    const size_t end = std::min(rest.find(';'), rest.size());
    if (end != 0) draft.options.exports.emplace_back(rest.substr(0, end));
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
}

void add_warning_rule(Draft& draft, Values values) {
  constexpr std::pair<std::string_view, WarningAction> kPrefixes[] = {{"no-error=", WarningAction::NeverFail},
                                                                      {"error=", WarningAction::Fail},
                                                                      {"no-", WarningAction::Ignore},
                                                                      {"", WarningAction::Warn}};
  if (values[0] == "error" || values[0] == "no-error") {
    draft.warnings.as_errors = values[0] == "error";
    return;
  }
  for (const auto& [prefix, action] : kPrefixes) {
    if (!values[0].starts_with(prefix)) continue;
    draft.warnings.rules.push_back({std::string(values[0].substr(prefix.size())), action});
    return;
  }
}

void no_effect(Draft& /*draft*/, Values /*values*/) {}

// -Oconfig names passes of spirv-opt. Those that only optimise are ignored, and the others are refused.
void check_spirv_passes(Draft& /*draft*/, Values values) {
  constexpr std::string_view kChangeMeaning[] = {"--convert-to-sampled-image",
                                                 "--descriptor-scalar-replacement",
                                                 "--descriptor-array-scalar-replacement",
                                                 "--descriptor-composite-scalar-replacement",
                                                 "--freeze-spec-const",
                                                 "--graphics-robust-access",
                                                 "--invocation-interlock-placement",
                                                 "--legalize-multidim-array",
                                                 "--modify-maximal-reconvergence",
                                                 "--replace-desc-array-access-using-var-index",
                                                 "--resolve-binding-conflicts",
                                                 "--set-spec-const-default-value",
                                                 "--split-combined-image-sampler",
                                                 "--struct-packing",
                                                 "--switch-descriptorset",
                                                 "--upgrade-memory-model"};
  for (const std::string_view pass : kChangeMeaning) {
    if (values[0].find(pass) == std::string_view::npos) continue;
    throw ArgumentError{fmt::format(
        "-Oconfig={} is not supported, and would change what the shader binds or does; run spirv-opt on the output",
        pass)};
  }
}

void unsupported(Draft& draft, Values /*values*/) {
  throw ArgumentError{fmt::format("-{} is an option of DXC that Sheen does not support", draft.option)};
}

constexpr Option kGeneral[] = {
    {"help", "", "Print this text", set_action<Action::Help>},
    {"?", "", "", set_action<Action::Help>},
    {"help-hidden", "", "", set_action<Action::Help>},
    {"version", "", "Print the version", set_action<Action::Version>},
    {"P", "", "Only preprocess, to the file that -Fi names or to NAME.i", set_action<Action::Preprocess>},
    {"Po", "FILE", "",
     [](Draft& d, Values v) {
       d.action = Action::Preprocess;
       d.path_of(OutputKind::Text) = v[0];
     }},
    {"M", "", "Only list the files that the source includes, as a Make rule", set_action<Action::ListDependencies>},
    {"fsyntax-only", "", "Only check the source", set_action<Action::CheckSyntax>},
    {"emit-ir", "", "Print Sheen's IR as it is before optimisation", set_action<Action::EmitIr>},
    {"dumpbin", "", "Read a compiled shader instead of source", set_action<Action::DumpBinary>},
    {"recompile", "", "Compile the sources in a debug file again, with its options", set_action<Action::Recompile>},
    {"link", "", "Link libraries, named as A;B or one by one, into what -T and -E ask for", set_action<Action::Link>},
    {"explain-flags", "", "Print each shader flag with the line that caused it", set<&Invocation::explain_flags>},
    {"ftime-report", "", "Print the time of each phase", set<&Invocation::report_time>},
    {"Vi", "", "Print the included files", set<&Invocation::list_includes>},
    {"H", "", "", set<&Invocation::list_includes>},
};

constexpr Option kSource[] = {
    {"T", "PROFILE", "Stage and shader model, such as ps_6_6, lib_6_3, lib_6_x or rootsig_1_1",
     [](Draft& d, Values v) { d.profile = v[0]; }},
    {"E", "NAME", "The entry point; main by default",
     [](Draft& d, Values v) { d.options.entry = v[0].empty() ? Options().entry : v[0]; }},
    {"D", "NAME[=TEXT]", "Define a macro",
     [](Draft& d, Values v) {
       if (!v[0].empty()) d.preprocess.defines.emplace_back(v[0]);
     }},
    {"I", "FOLDER", "Search here for includes", add_include_folder},
    {"HV", "YEAR", "Language version: 2016, 2017, 2018, 2021 (the default) or 202x", set_language_version},
    {"enable-16bit-types", "", "Make half and the min16 types 16 bits wide", set<&LanguageOptions::native_16bit>},
    {"Zpr", "", "Matrices are row-major by default", set<&LanguageOptions::row_major>},
    {"Zpc", "", "Matrices are column-major by default", set<&LanguageOptions::row_major, false>},
    {"Gec", "", "Accept Direct3D 9 habits; implies -HV 2016", set<&LanguageOptions::backward_compatible>},
    {"enable-payload-qualifiers", "", "Honour ray payload qualifiers; the default from model 6.7",
     [](Draft& d, Values) { d.payload_qualifiers = true; }},
    {"disable-payload-qualifiers", "", "Ignore ray payload qualifiers",
     [](Draft& d, Values) { d.payload_qualifiers = false; }},
    {"ignore-line-directives", "", "Ignore #line", set<&lex::PreprocessOptions::ignore_line_directives>},
    {"flegacy-macro-expansion", "", "Expand the operands of ## first",
     set<&lex::PreprocessOptions::expand_before_pasting>},
};

constexpr Option kOutputs[] = {
    {"Fo", "FILE", "Write the compiled shader", set_path<OutputKind::Object>},
    {"Fc", "FILE", "Write the disassembly", set_path<OutputKind::Disassembly>},
    {"Fh", "FILE", "Write a C header that holds the shader", set_path<OutputKind::Header>},
    {"Vn", "NAME", "Name the header's array", [](Draft& d, Values v) { d.header_variable = v[0]; }},
    {"Fe", "FILE", "Write errors and warnings", [](Draft& d, Values v) { d.messages_path = v[0]; }},
    {"Fi", "FILE", "Write the preprocessed source, with -P", set_path<OutputKind::Text>},
    {"Fre", "FILE", "Write the reflection data", set_path<OutputKind::Reflection>},
    {"Frs", "FILE", "Write the root signature", set_path<OutputKind::RootSignature>},
    {"Fsh", "FILE", "Write the shader's hash", set_path<OutputKind::ShaderHash>},
    {"Fd", "FILE", "Write debug info; in a folder, named by the hash, if FILE ends in a slash",
     set_path<OutputKind::Debug>},
    {"MD", "", "Also write a Make rule that lists the included files", set<&Draft::write_dependencies>},
    {"MF", "FILE", "Write that rule to this file", set_path<OutputKind::Dependencies>},
    {"encoding", "NAME", "Encoding of the DXC-compatible library's text: utf8 or wide",
     [](Draft& d, Values v) {
       d.text_encoding = choice<std::string_view>(
           d, v[0], {{"utf8", "utf8"}, {"wide", "wide"}, {"utf16", "wide"}, {"utf32", "wide"}});
     }},
};

constexpr Option kMessages[] = {
    {"WX", "", "Make warnings errors", set<&WarningPolicy::as_errors>},
    {"no-warnings", "", "Print no warnings", set<&WarningPolicy::silent>},
    {"w", "", "", set<&WarningPolicy::silent>},
    {"W", "[no-|error=|no-error=]NAME", "Turn a warning on or off, or make it an error", add_warning_rule},
    {"all-warnings", "", "",
     [](Draft& d, Values) {
       d.warnings.rules.push_back({"all", WarningAction::Warn});
     }},
    {"Qunused-arguments", "", "Ignore unknown options", no_effect},
    {"fdiagnostics-color", "", "Use colour even without a terminal", set_colour<Colour::Always>},
    {"fno-diagnostics-color", "", "Use no colour", set_colour<Colour::Never>},
    {"fno-color-diagnostics", "", "", set_colour<Colour::Never>},
    {"fdiagnostics-color=", "WHEN", "",
     [](Draft& d, Values v) {
       d.style.colour = choice<Colour>(
           d, v[0], {{"auto", Colour::OnTerminal}, {"always", Colour::Always}, {"never", Colour::Never}});
     }},
    {"fdiagnostics-format=", "STYLE", "Write locations as clang (the default) or msvc does",
     [](Draft& d, Values v) {
       d.style.msvc_locations = choice<bool>(d, v[0], {{"clang", false}, {"msvc", true}});
     }},
    {"fno-caret-diagnostics", "", "Do not quote the source line", set<&MessageStyle::show_source, false>},
    {"fno-diagnostics-show-option", "", "Do not print warnings' names", set<&MessageStyle::show_warning_names, false>},
    {"fdiagnostics-show-option", "", "", set<&MessageStyle::show_warning_names>},
};

constexpr Option kCode[] = {
    {"Od", "", "Optimise only as far as legal output needs", set_optimization<0>},
    {"O0", "", "The same as -Od", set_optimization<0>},
    {"O1", "", "", set_optimization<1>},
    {"O2", "", "", set_optimization<2>},
    {"O3", "", "Optimise; the default, and what -O1 and -O2 do too", set_optimization<3>},
    {"Gis", "", "Keep to IEEE arithmetic, as if everything were precise", set<&Options::ieee_strict>},
    {"Gfa", "", "Avoid branches", set_flow<FlowPreference::Avoid>},
    {"Gfp", "", "Prefer branches", set_flow<FlowPreference::Prefer>},
    {"Zi", "", "Make debug info", set<&Draft::full_debug>},
    {"auto-binding-space", "SPACE", "The space of resources that name none",
     [](Draft& d, Values v) { d.options.auto_binding_space = number(d, v[0]); }},
    {"exports", "NAMES", "What a library exports: name or alias[,alias]=name, separated by ;", add_exports},
    {"export-shaders-only", "", "Export only a library's shaders", set<&Options::export_shaders_only>},
    {"default-linkage", "KIND", "Of a library's plain functions: internal or external",
     [](Draft& d, Values v) {
       d.options.default_linkage = choice<DefaultLinkage>(
           d, v[0], {{"internal", DefaultLinkage::Internal}, {"external", DefaultLinkage::External}});
     }},
    {"denorm", "MODE", "32-bit denormals: any, preserve or ftz",
     [](Draft& d, Values v) {
       d.options.denormals = choice<Denormals>(
           d, v[0], {{"any", Denormals::Any}, {"preserve", Denormals::Preserve}, {"ftz", Denormals::FlushToZero}});
     }},
    {"pack-optimized", "", "Pack signatures tightly", set<&Options::pack_optimized>},
    {"pack-prefix-stable", "", "Pack signatures in order; the default", set<&Options::pack_optimized, false>},
    {"spirv", "", "Write SPIR-V instead of DXIL", [](Draft& d, Values) { d.options.target = Target::Spirv; }},
};

constexpr Option kDxil[] = {
    {"Vd", "", "Do not check the validator's rules", set<&DxilOptions::check_rules, false>},
    {"validator-version", "MAJOR.MINOR", "Write for this validator; 1.10 by default", set_validator_version},
    {"all-resources-bound", "", "Promise that every resource is bound", set<&DxilOptions::all_resources_bound>},
    {"res-may-alias", "", "Allow for UAVs and SRVs that overlap", set<&DxilOptions::resources_may_alias>},
    {"flegacy-resource-reservation", "", "Keep the registers of unused resources free",
     set<&Options::legacy_resource_reservation>},
    {"rootsig-define", "MACRO", "Take the root signature from this macro",
     [](Draft& d, Values v) { d.preprocess.root_signature_macro = v[0]; }},
    {"force-rootsig-ver", "PROFILE", "rootsig_1_0 or rootsig_1_1",
     [](Draft& d, Values v) {
       d.options.dxil.root_signature_version =
           choice<Version>(d, v[0], {{"rootsig_1_0", {1, 0}}, {"rootsig_1_1", {1, 1}}});
     }},
    {"import-binding-table", "FILE", "Take the registers of resources that name none from this table",
     [](Draft& d, Values v) { d.preprocess.binding_table_path = v[0]; }},
    {"binding-table-define", "MACRO", "Take that table from this macro",
     [](Draft& d, Values v) { d.preprocess.binding_table_macro = v[0]; }},
    {"precise-output", "SEMANTIC", "Treat this output as precise",
     [](Draft& d, Values v) { d.options.dxil.precise_outputs.emplace_back(v[0]); }},
    {"Zs", "", "Make debug info that holds only sources and options", set<&DxilOptions::slim_debug>},
    {"Zss", "", "Let the shader's hash cover its source", set<&DxilOptions::hash_with_source>},
    {"Zsb", "", "Let the shader's hash cover only its code; the default", set<&DxilOptions::hash_with_source, false>},
    {"Qembed-debug", "", "Keep debug info in the container", set<&DxilOptions::embed_debug>},
};

constexpr Option kParts[] = {
    {"Qstrip-debug", "", "Leave debug info out of the container",
     [](Draft& d, Values) { d.edits.stripped_parts.emplace_back("ILDB"); }},
    {"Qstrip-reflect", "", "Leave reflection data out of the container",
     [](Draft& d, Values) { d.edits.stripped_parts.emplace_back("STAT"); }},
    {"Qstrip-rootsignature", "", "Leave the root signature out of the container",
     [](Draft& d, Values) { d.edits.stripped_parts.emplace_back("RTS0"); }},
    {"Qstrip-priv", "", "Leave private data out of the container",
     [](Draft& d, Values) { d.edits.stripped_parts.emplace_back("PRIV"); }},
    {"Qstrip-link", "", "Leave out what Sheen needs to link a library, as -Qstrip_reflect does too",
     set<&ContainerEdits::strips_link_data>},
    {"Qkeep-reflect-in-dxil", "", "Keep reflection data in the program too", set<&DxilOptions::keeps_reflection>},
    {"Qpdb-in-private", "", "Keep the debug file as private data", set<&ContainerEdits::debug_file_is_private>},
    {"setprivate", "FILE", "Keep this file as private data",
     [](Draft& d, Values v) { d.edits.private_data_path = v[0]; }},
    {"getprivate", "FILE", "Write the private data", [](Draft& d, Values v) { d.private_output_path = v[0]; }},
    {"setrootsignature", "FILE", "Take the root signature from this container",
     [](Draft& d, Values v) { d.edits.root_signature_path = v[0]; }},
    {"verifyrootsignature", "FILE", "Check the shader against this container's root signature",
     [](Draft& d, Values v) { d.edits.verified_root_signature_path = v[0]; }},
    {"extractrootsignature", "", "Write only the root signature, to the file that -Fo names",
     set<&ContainerEdits::extracts_root_signature>},
};

constexpr Option kSpirv[] = {
    {"fspv-target-env=", "NAME", "vulkan1.0 (the default) to vulkan1.3, vulkan1.1spirv1.4 or universal1.5",
     set_target_environment},
    {"fspv-extension=", "NAME", "Allow only the extensions named so",
     [](Draft& d, Values v) { d.options.spirv.extensions.emplace_back(v[0]); }},
    {"fspv-entrypoint-name=", "NAME", "Rename the entry point",
     [](Draft& d, Values v) { d.options.spirv.entry_point_name = v[0]; }},
    {"fspv-debug=", "WHAT", "Debug info: file, source, line, vulkan or vulkan-with-source", add_spirv_debug},
    {"fspv-reflect", "", "Keep semantics and types for reflection", set<&SpirvOptions::reflect>},
    {"fspv-flatten-resource-arrays", "", "Bind each element of a resource array apart",
     set<&SpirvOptions::flatten_resource_arrays>},
    {"fspv-preserve-bindings", "", "Keep unused resources", set<&SpirvOptions::preserve_bindings>},
    {"fspv-preserve-interface", "", "Keep unused inputs and outputs", set<&SpirvOptions::preserve_interface>},
    {"fspv-use-vulkan-memory-model", "", "Use the Vulkan memory model", set<&SpirvOptions::vulkan_memory_model>},
    {"fspv-use-unknown-image-format", "", "Give storage images no format", set<&SpirvOptions::unknown_image_format>},
    {"fspv-enable-maximal-reconvergence", "", "Ask for maximal reconvergence",
     set<&SpirvOptions::maximal_reconvergence>},
    {"fspv-use-legacy-buffer-matrix-order", "", "Read raw buffers' matrices as row-major",
     set<&SpirvOptions::legacy_buffer_matrix_order>},
    {"fvk-use-gl-layout", "", "Lay buffers out as std140 and std430", set_layout<VulkanLayout::Gl>},
    {"fvk-use-dx-layout", "", "Lay buffers out as Direct3D does", set_layout<VulkanLayout::Dx>},
    {"fvk-use-scalar-layout", "", "Align members only to their scalars", set_layout<VulkanLayout::Scalar>},
    {"fvk-b-shift", "SHIFT SPACE", "Add to the bindings of b registers in a space, or in all", add_shift<'b'>},
    {"fvk-s-shift", "SHIFT SPACE", "The same for s registers", add_shift<'s'>},
    {"fvk-t-shift", "SHIFT SPACE", "The same for t registers", add_shift<'t'>},
    {"fvk-u-shift", "SHIFT SPACE", "The same for u registers", add_shift<'u'>},
    {"fvk-auto-shift-bindings", "", "Shift resources that have no register too",
     set<&SpirvOptions::auto_shift_bindings>},
    {"fvk-bind-register", "REGISTER SPACE BINDING SET", "Bind one register", bind_register},
    {"vkbr", "REGISTER SPACE BINDING SET", "", bind_register},
    {"fvk-bind-globals", "BINDING SET", "Bind $Globals", set_slot<&SpirvOptions::globals>},
    {"fspv-use-descriptor-heap", "", "Read the heaps through SPV_EXT_descriptor_heap",
     set<&SpirvOptions::native_heaps>},
    {"fspv-use-emulated-heap", "", "Read the heaps as arrays with a binding (the default)",
     set<&SpirvOptions::native_heaps, false>},
    {"fvk-bind-resource-heap", "BINDING SET", "Bind the resource heap", set_slot<&SpirvOptions::resource_heap>},
    {"fvk-bind-sampler-heap", "BINDING SET", "Bind the sampler heap", set_slot<&SpirvOptions::sampler_heap>},
    {"fvk-bind-counter-heap", "BINDING SET", "Bind the heap's counters", set_slot<&SpirvOptions::counter_heap>},
    {"fvk-invert-y", "", "Negate the y of an output SV_Position", set<&SpirvOptions::invert_y>},
    {"fvk-use-dx-position-w", "", "Give a pixel shader w, not 1/w", set<&SpirvOptions::dx_position_w>},
    {"fvk-support-nonzero-base-instance", "", "Count SV_InstanceID from zero",
     set<&SpirvOptions::nonzero_base_instance>},
    {"fvk-support-nonzero-base-vertex", "", "Count SV_VertexID from zero", set<&SpirvOptions::nonzero_base_vertex>},
    {"fvk-stage-io-order=", "ORDER", "Number locations in decl or alpha order",
     [](Draft& d, Values v) {
       d.options.spirv.alphabetical_locations = choice<bool>(d, v[0], {{"decl", false}, {"alpha", true}});
     }},
};

constexpr Option kWithoutEffect[] = {
    {"nologo", "", "", no_effect},
    {"Cc", "", "", no_effect},
    {"Ges", "", "", no_effect},
    {"Lx", "", "", no_effect},
    {"Ni", "", "", no_effect},
    {"No", "", "", no_effect},
    {"Qsource-in-debug-module", "", "", no_effect},
    {"Qstrip-reflect-from-dxil", "", "", no_effect},
    {"opt-disable", "PASS", "", no_effect},
    {"opt-enable", "PASS", "", no_effect},
    {"opt-select", "PASS VARIANT", "", no_effect},
    {"Oconfig=", "PASSES", "", check_spirv_passes},
    {"memdep-block-scan-limit", "COUNT", "", no_effect},
    {"enable-lifetime-markers", "", "", no_effect},
    {"disable-lifetime-markers", "", "", no_effect},
    {"force-zero-store-lifetimes", "", "", no_effect},
    {"enable-unbounded-descriptor-tables", "", "", no_effect},
    {"no-legacy-cbuf-layout", "", "", no_effect},
    {"not-use-legacy-cbuf-load", "", "", no_effect},
    {"ffinite-math-only", "", "", no_effect},
    {"fno-finite-math-only", "", "", no_effect},
    {"fdisable-loc-tracking", "", "", no_effect},
    {"fnew-inlining-behavior", "", "", no_effect},
    {"ferror-limit=", "COUNT", "", no_effect},
    {"fspv-reduce-load-size", "", "", no_effect},
    {"fspv-fix-func-call-arguments", "", "", no_effect},
    {"fspv-max-id", "ID", "", no_effect},
    {"v", "", "", no_effect},
    {"verbose", "", "", no_effect},
    {"ftime-trace", "", "", no_effect},
    {"ftime-trace=", "FILE", "", no_effect},
    {"ftime-trace-granularity=", "MICROSECONDS", "", no_effect},
    {"preserve-intermediate-values", "", "", no_effect},
    {"ignore-opt-semdefs", "", "", no_effect},
    {"ignore-semdef", "NAME", "", no_effect},
    {"override-semdef", "NAME=TEXT", "", no_effect},
    {"disable-exception-handling", "", "", no_effect},
};

constexpr Option kUnsupported[] = {
    {"ast-dump", "", "", unsupported},
    {"fcgl", "", "", unsupported},
    {"Odump", "", "", unsupported},
    {"metal", "", "", unsupported},
    {"ast-dump-implicit", "", "", unsupported},
    {"external", "LIBRARY", "", unsupported},
    {"external-fn", "FUNCTION", "", unsupported},
    {"print-before", "PASS", "", unsupported},
    {"print-after", "PASS", "", unsupported},
    {"print-before-all", "", "", unsupported},
    {"print-after-all", "", "", unsupported},
    {"fspv-print-all", "", "", unsupported},
    {"skip-serialization", "", "", unsupported},
    {"verify", "", "", unsupported},
};

constexpr OptionGroup kGroups[] = {
    {.title = "Actions and reports", .options = kGeneral, .is_recorded = false},
    {.title = "Source", .options = kSource},
    {.title = "Output files", .options = kOutputs, .is_recorded = false},
    {.title = "Messages", .options = kMessages},
    {.title = "Code", .options = kCode},
    {.title = "DXIL", .options = kDxil},
    {.title = "Parts of a DXIL container, also with -dumpbin", .options = kParts},
    {.title = "SPIR-V, ignored without -spirv", .options = kSpirv},
    {.title = "Accepted without effect", .options = kWithoutEffect},
    {.title = "Not supported", .options = kUnsupported},
};

}  // namespace

std::span<const OptionGroup> option_groups() { return kGroups; }

}  // namespace sheen::driver

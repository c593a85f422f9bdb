// The tables that open a listing, with DXC's headings and columns.

#include <algorithm>
#include <tuple>

#include "dxil/container/format.h"
#include "dxil/listing/printer.h"
#include "dxil/reflection/metadata_view.h"

namespace sheen::dxil {
namespace {

using Names = std::span<const std::string_view>;

// By the bits of SFI0.
constexpr std::string_view kFeatures[] = {
    "Double-precision floating point",
    "Raw and Structured buffers",
    "UAVs at every shader stage",
    "64 UAV slots",
    "Minimum-precision data types",
    "Double-precision extensions for 11.1",
    "Shader extensions for 11.1",
    "Comparison filtering for feature level 9",
    "Tiled resources",
    "PS Output Stencil Ref",
    "PS Inner Coverage",
    "Typed UAV Load Additional Formats",
    "Raster Ordered UAVs",
    "SV_RenderTargetArrayIndex or SV_ViewportArrayIndex from any shader feeding rasterizer",
    "Wave level operations",
    "64-Bit integer",
    "View Instancing",
    "Barycentrics",
    "Use native low precision",
    "Shading Rate",
    "Raytracing tier 1.1 features",
    "Sampler feedback",
    "64-bit Atomics on Typed Resources",
    "64-bit Atomics on Group Shared",
    "Derivatives in mesh and amplification shaders",
    "Resource descriptor heap indexing",
    "Sampler descriptor heap indexing",
    "Reserved",
    "64-bit Atomics on Heap Resources",
    "Advanced Texture Ops",
    "Writeable MSAA Textures",
    "SampleCmp with gradient or bias",
    "Extended command info",
};
// By D3D_NAME, from 0 and from 64.
constexpr std::string_view kSystemValues[] = {
    "NONE",  "POS",    "CLIPDST",  "CULLDST", "RTINDEX", "VPINDEX", "VERTID",     "PRIMID",  "INSTID",
    "FFACE", "SAMPLE", "QUADEDGE", "QUADINT", "TRIEDGE", "TRIINT",  "LINEDET",    "LINEDEN", "",
    "",      "",       "",         "",        "",        "BARYCEN", "SHDINGRATE", "CULLPRIM"};
constexpr std::string_view kPixelOutputs[] = {"TARGET", "DEPTH", "COVERAGE", "DEPTHGE", "DEPTHLE", "STENCILREF"};
constexpr uint32_t kFirstPixelOutput = 64;
constexpr std::string_view kFormats[] = {"unknown", "uint", "int",    "float", "uint16",
                                         "int16",   "fp16", "uint64", "int64", "double"};
constexpr std::string_view kInterpolations[] = {"",         "nointerpolation",     "linear",
                                                "centroid", "noperspective",       "noperspective centroid",
                                                "sample",   "noperspective sample"};
constexpr std::string_view kReturnTypes[] = {"NA", "unorm_f32", "snorm_f32", "i32", "u32", "f32", "u32", "f64"};
constexpr std::string_view kDimensions[] = {"NA",   "buf",       "1d", "1darray", "2d",       "2darray",
                                            "2dMS", "2darrayMS", "3d", "cube",    "cubearray"};
constexpr std::string_view kSignatureTitles[] = {"Input", "Output", "Patch Constant"};

struct BindingColumns {
  std::string_view type, id, register_class;
  std::string_view format, dimension;  // Empty where the binding's own apply.
};

// By D3D_SHADER_INPUT_TYPE.
constexpr BindingColumns kBindings[] = {
    {"cbuffer", "CB", "cb"},
    {"texture", "T", "t", "u32", "tbuffer"},
    {"texture", "T", "t"},
    {"sampler", "S", "s"},
    {"UAV", "U", "u"},
    {"texture", "T", "t", "struct", "r/o"},
    {"UAV", "U", "u", "struct", "r/w"},
    {"texture", "T", "t", "byte", "r/o"},
    {"UAV", "U", "u", "byte", "r/w"},
    {},
    {},
    {"UAV", "U", "u", "struct", "r/w+cnt"},
    {"texture", "T", "t", "i32", "ras"},
    {"UAV", "U", "u", "", "fbtex2d"},
};

std::string_view pick(Names names, uint32_t position) { return position < names.size() ? names[position] : ""; }

std::string mask_letters(uint32_t mask) {
  std::string letters = "xyzw";
  for (size_t i = 0; i < letters.size(); ++i) letters[i] = mask >> i & 1 ? letters[i] : ' ';
  return letters;
}

struct Describer {
  const Reflection& shader;
  std::span<const Part> parts;
  const std::array<const std::vector<ReflectedParameter>*, 3> signatures{&shader.inputs, &shader.outputs,
                                                                         &shader.patch_constants};
  std::string text;

  std::span<const uint8_t> part(std::string_view name) const {
    const Part* found = find_part(parts, name);
    return found ? found->data : std::span<const uint8_t>();
  }

  std::string_view title(size_t signature) const {
    if (shader.stage != Stage::Mesh || signature == 0) return kSignatureTitles[signature];
    return signature == 1 ? "Vertex Output" : "Primitive Output";
  }

  void describe_features() {
    const uint64_t features = read_record<uint64_t>(part("SFI0"), 0).value_or(0);
    if (features != 0) text += ";\n; Note: shader requires additional functionality:\n";
    for (size_t bit = 0; bit < std::size(kFeatures); ++bit) {
      if (features >> bit & 1) append(text, ";       {}\n", kFeatures[bit]);
    }
    if (features != 0) text += ";\n";
  }

  void describe_signature(size_t which) {
    std::vector<ReflectedParameter> rows = *signatures[which];
    if (which == 2 && rows.empty()) return;
    append(text,
           ";\n; {} signature:\n;\n; Name                 Index   Mask Register SysValue  Format   Used\n"
           "; -------------------- ----- ------ -------- -------- ------- ------\n{}",
           title(which), rows.empty() ? "; no parameters\n" : "");
    std::stable_sort(rows.begin(), rows.end(), [](const auto& a, const auto& b) {
      return std::tie(a.stream, a.row) < std::tie(b.stream, b.row);
    });
    const bool has_streams = !rows.empty() && rows.back().stream != 0;
    for (const ReflectedParameter& row : rows) {
      const uint32_t used = row.mask & (which == 0 ? row.read_write_mask : ~uint32_t{row.read_write_mask});
      const std::string name = (has_streams ? fmt::format("m{}:", row.stream) : "") + row.declared_semantic;
      const bool is_packed = row.row != UINT32_MAX;
      append(text, "; {:<20} {:>5} {:>6} {:>8} {:>8} {:>7} {:>6}\n", name, row.index,
             is_packed ? mask_letters(row.mask) : "N/A", is_packed ? std::to_string(row.row) : "special",
             row.system_value < kFirstPixelOutput ? pick(kSystemValues, row.system_value)
                                                  : pick(kPixelOutputs, row.system_value - kFirstPixelOutput),
             pick(kFormats, row.declared_component_type),
             is_packed ? mask_letters(used)
             : used    ? "YES"
                       : "NO");
    }
    if (!rows.empty()) text += ";\n";
  }

  void describe_identity() {
    if (const std::span<const uint8_t> name = part("ILDN"); name.size() > 4) {
      append(text, "; shader debug name: {}\n", debug_name_in(name));
    }
    if (const std::optional<Digest> hash = read_record<Digest>(part("HASH"), 4)) {
      const bool covers_source = (part("HASH")[0] & 1) != 0;
      append(text, "; shader hash: {}{}\n", hex_of(*hash), covers_source ? " (includes source)" : "");
    }
  }

  void describe_stage() {
    std::string stage(name_of(shader.stage));
    stage[0] = char(stage[0] - 'a' + 'A');
    append(text, ";\n; Pipeline Runtime Information:\n;\n; {} Shader\n", stage);
    if (shader.threads[0] != 0)
      append(text, "; NumThreads=({},{},{})\n", shader.threads[0], shader.threads[1], shader.threads[2]);
    if (shader.stage == Stage::Pixel) append(text, "; SampleFrequency={:d}\n", shader.runs_per_sample);
    if (shader.stage == Stage::Geometry) append(text, "; MaxVertexCount={}\n", shader.max_vertex_count);
    if (shader.domain != 0) {
      constexpr std::string_view kDomains[] = {"", "isoline", "tri", "quad"};
      append(text, "; {}ControlPointCount={}\n; Domain={}\n", shader.stage == Stage::Hull ? "Output" : "Input",
             shader.control_points, pick(kDomains, shader.domain));
    }
    append(text, "; EntryFunctionName: {}\n;\n", shader.entry);
  }

  void describe_interpolation(size_t which) {
    if (signatures[which]->empty()) return;
    append(text,
           ";\n; {} signature:\n;\n; Name                 Index             InterpMode\n"
           "; -------------------- ----- ----------------------\n",
           title(which));
    for (const ReflectedParameter& row : *signatures[which]) {
      append(text, "; {:<20} {:>5} {:>22}\n", row.declared_semantic, row.index,
             pick(kInterpolations, row.interpolation));
    }
  }

  void describe_member(const ReflectedType& type, std::string_view name, uint32_t offset, size_t indent) {
    constexpr uint32_t kRowMajor = 2, kColumnMajor = 3, kStruct = 5;
    std::string start = type.name == "dword" ? "uint" : type.name;
    if (type.variable_class == kStruct) {
      append(text, ";{0:{1}}struct {2}\n;{0:{1}}{{\n", "", indent, type.name);
      for (const ReflectedType& member : type.members)
        describe_member(member, member.member_name, offset + member.offset, indent + 4);
      start = "}";
    } else if (type.variable_class == kRowMajor || type.variable_class == kColumnMajor) {
      start.insert(0, type.variable_class == kRowMajor ? "row_major " : "column_major ");
    }
    const std::string line =
        fmt::format("{:{}}{} {}{};", "", indent, start, name, type.elements ? fmt::format("[{}]", type.elements) : "");
    append(text, ";{:<53}; Offset: {:>4}\n", line, offset);
  }

  void describe_buffers() {
    text += ";\n; Buffer Definitions:\n;\n";
    for (const ReflectedBuffer& buffer : shader.buffers) {
      constexpr std::string_view kKinds[] = {"cbuffer", "tbuffer", "", "Resource bind info for"};
      append(text, "; {} {}\n; {{\n", kKinds[buffer.kind], buffer.name);
      for (const ReflectedVariable& variable : buffer.variables)
        describe_member(variable.type, variable.name, variable.offset, 3);
      append(text, "; {:<52}; Size:   {:>4}\n;\n", "}", buffer.size);
    }
  }

  void describe_bindings() {
    text +=
        ";\n; Resource Bindings:\n;\n"
        "; Name                                 Type  Format         Dim      ID      HLSL Bind  Count\n"
        "; ------------------------------ ---------- ------- ----------- ------- -------------- ------\n";
    for (const ReflectedBinding& binding : shader.bindings) {
      const BindingColumns& columns = kBindings[binding.input_type];
      const std::string place = fmt::format("{}{}{}", columns.register_class, binding.first_register,
                                            binding.space ? fmt::format(",space{}", binding.space) : "");
      append(text, "; {:<30} {:>10}{:>8}{:>12}{:>8}{:>15}{:>6}\n", binding.name, columns.type,
             columns.format.empty() ? pick(kReturnTypes, binding.return_type) : columns.format,
             columns.dimension.empty() ? pick(kDimensions, binding.dimension) : columns.dimension,
             fmt::format("{}{}", columns.id, binding.id), place,
             binding.count ? std::to_string(binding.count) : "unbounded");
    }
    text += ";\n";
  }
};

// Walks the words of `dx.viewIdState`.
struct DependencyDescriber {
  static constexpr uint32_t kMaxScalars = 128;
  static constexpr uint64_t kViewIdFeature = 0x10000;

  const Reflection& shader;
  const bc::Module& module;
  std::span<const bc::Value> words;
  std::string text;

  uint32_t word(size_t position) const {
    const bool is_present = position < words.size() && words[position].is(bc::ValueKind::Constant);
    return is_present ? uint32_t(module.constant(words[position]).bits) : 0;
  }
  void skip(size_t count) { words = words.subspan(std::min(count, words.size())); }
  uint32_t take_count() {
    const uint32_t count = std::min(word(0), kMaxScalars);
    skip(1);
    return count;
  }
  bool depends(uint32_t output, uint32_t source, uint32_t outputs) const {
    return word(source * ((outputs + 31) / 32) + output / 32) >> output % 32 & 1;
  }

  void describe_table(std::string_view sources_title, std::string_view title, uint32_t sources, uint32_t outputs) {
    append(text, "; {} contributing to computation of {}:\n", sources_title, title);
    for (uint32_t output = 0; output < outputs; ++output) {
      std::string list;
      for (uint32_t source = 0; source < sources; ++source) {
        if (depends(output, source, outputs)) append(list, "{}{}", list.empty() ? "" : ", ", source);
      }
      if (!list.empty()) append(text, ";   output {} depends on inputs: {{ {} }}\n", output, list);
    }
    skip(size_t{sources} * ((outputs + 31) / 32));
  }

  uint32_t describe_outputs(std::string_view title, uint32_t inputs) {
    const uint32_t outputs = take_count();
    std::string list;
    if (shader.required_features & kViewIdFeature) {
      for (uint32_t output = 0; output < outputs; ++output) {
        if (depends(output, 0, outputs)) append(list, "{}{}", list.empty() ? "" : ", ", output);
      }
      skip((outputs + 31) / 32);
    }
    if (outputs == 0) return 0;
    append(text, "; {} dependent on ViewId: {{ {} }}\n", title, list);
    describe_table("Inputs", title, inputs, outputs);
    return outputs;
  }

  void describe() {
    const uint32_t inputs = take_count();
    append(text, ";\n; ViewId state:\n;\n; Number of inputs: {}, outputs: {}\n", inputs, word(0));
    const uint32_t outputs = describe_outputs("Outputs", inputs);
    if (shader.stage == Stage::Geometry) {
      for (uint32_t stream = 1; stream < 4; ++stream)
        describe_outputs(fmt::format("Outputs for Stream {}", stream), inputs);
    } else if (shader.stage == Stage::Domain) {
      describe_table("PCInputs", "Outputs", take_count(), outputs);
    } else {
      describe_outputs(shader.stage == Stage::Mesh ? "Primitive Outputs" : "PCOutputs", inputs);
    }
    text += ";\n";
  }
};

// A name with a line break in it must not end its comment.
std::string as_comments(std::string_view text) {
  std::string comments;
  for (const char c : text) {
    if (comments.ends_with('\n') && c != ';') comments += ';';
    comments += c == '\r' || c == '\0' ? ' ' : c;
  }
  return comments;
}

}  // namespace

std::string describe_interface(const Reflection& reflection, const bc::Module& module, std::span<const Part> parts) {
  Describer describer{reflection, parts};
  const bool is_shader = reflection.stage != Stage::Library;
  describer.describe_features();
  for (size_t which = 0; is_shader && which < 3; ++which) describer.describe_signature(which);
  describer.describe_identity();
  if (is_shader) describer.describe_stage();
  for (size_t which = 0; which < 3; ++which) describer.describe_interpolation(which);
  describer.describe_buffers();
  describer.describe_bindings();
  const bc::Value state = MetadataView::named(module, "dx.viewIdState")[0].value();
  if (!state.is(bc::ValueKind::Constant)) return as_comments(describer.text);
  DependencyDescriber dependencies{reflection, module, module.constant(state).operands, std::move(describer.text)};
  dependencies.describe();
  return as_comments(dependencies.text);
}

}  // namespace sheen::dxil

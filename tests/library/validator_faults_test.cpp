// Each case damages one thing in a valid container, and names the validator's message.

#include "dxil/metadata/encoding.h"
#include "validator_fixture.h"

namespace sheen::dxcapi {
namespace {

using dxil::PipelineInfo;
using dxil::RuntimeSection;

::testing::AssertionResult refuses(const std::string& container, std::string_view message, uint32_t flags = 0) {
  const std::string faults = faults_of(container, flags);
  if (faults.find(message) != std::string::npos) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << "the validator says: " << faults;
}

void set_word(std::string& data, size_t offset, uint32_t word) {
  data.replace(offset, sizeof word, reinterpret_cast<const char*>(&word), sizeof word);
}

std::string with_word(const std::string& container, std::string_view part, size_t offset, uint32_t word) {
  return with_part(container, part, [&](std::string& data) { set_word(data, offset, word); });
}

std::string with_size(const std::string& container, std::string_view part, int change) {
  return with_part(container, part, [&](std::string& data) { data.resize(data.size() + change); });
}

bc::NamedMetadata& named(bc::Module& module, std::string_view name) {
  return *std::ranges::find(module.named_metadata, name, &bc::NamedMetadata::name);
}

using MakeNode = std::function<bc::NodeRef(bc::Module&)>;

// Replaces a node. The path begins with an operand of the named metadata, and goes on through tuples.
std::string with_node(const std::string& container, std::string_view name, const std::vector<size_t>& path,
                      const MakeNode& make) {
  return with_module(container, [&](bc::Module& module) {
    const bc::NodeRef replacement = make(module);
    bc::NodeRef tuple = named(module, name).operands[path.front()];
    for (size_t i = 1; i + 1 < path.size(); ++i) tuple = module[tuple].operands[path[i]];
    module[tuple].operands[path.back()] = replacement;
  });
}

MakeNode number(uint32_t value) {
  return [value](bc::Module& module) { return module.md_i32(value); };
}

bc::Function& function_named(bc::Module& module, std::string_view name) {
  return *std::ranges::find(module.functions, name, &bc::Function::name);
}

std::string with_name(const std::string& container, std::string_view old_name, std::string_view new_name) {
  return with_module(container, [&](bc::Module& module) { function_named(module, old_name).name = new_name; });
}

TEST(ValidatorFaults, InTheLayout) {
  const std::string shader = pixel_shader();
  const auto with_header_word = [&](size_t offset, uint32_t word) {
    std::string changed = shader;
    set_word(changed, offset, word);
    return changed;
  };
  EXPECT_TRUE(
      refuses(with_header_word(offsetof(dxil::ContainerHeader, major), 2), "the container has an unknown version"));

  const size_t offsets = sizeof(dxil::ContainerHeader);
  const uint32_t first = *dxil::read_record<uint32_t>(as_bytes(shader), offsets);
  EXPECT_TRUE(refuses(with_header_word(offsets + 4, first), "the container has the part SFI0 twice"));
  EXPECT_TRUE(refuses(with_header_word(first + offsetof(dxil::PartHeader, size), 12),
                      "the part ISG1 overlaps what precedes it"));
}

TEST(ValidatorFaults, InTheSmallParts) {
  const std::string shader = pixel_shader();
  EXPECT_TRUE(refuses(with_size(shader, "RDAT", 4), "the part RDAT does not belong with a ps module"));
  EXPECT_TRUE(refuses(with_size(shader, "SFI0", 4), "the part SFI0 does not have 8 bytes"));
  EXPECT_TRUE(refuses(with_size(shader, "HASH", 4), "the part HASH does not have 20 bytes"));
  EXPECT_TRUE(refuses(with_word(shader, "DXIL", offsetof(dxil::ProgramHeader, size_in_words), 1 << 20),
                      "the header of the part DXIL claims more bytes than the part has"));
  EXPECT_TRUE(refuses(with_word(shader, "DXIL", sizeof(dxil::ProgramHeader), 0),
                      "the bitcode is damaged, or has an instruction that DXIL does not"));
  EXPECT_TRUE(refuses(with_size(shader, "RTS0", 4), "the root signature is damaged, or of a version after 1.1"));

  const std::string rooted = with_part(shader, "RTS0", [](std::string& data) { data = root_signature(L"FULL"); });
  EXPECT_TRUE(refuses(with_word(rooted, "PSV0", 0, 1 << 20), "the shader's container is damaged",
                      Validator::kRootSignatureOnly));
}

TEST(ValidatorFaults, InThePipelineState) {
  const std::string shader = pixel_shader();
  constexpr size_t kInfo = 4, kResourceCount = kInfo + sizeof(PipelineInfo);
  const auto word_at = [&](size_t offset) {
    return *dxil::read_record<uint32_t>(as_bytes(driver::part_named(shader, "PSV0")), offset);
  };
  const size_t strings = kResourceCount + 8 + word_at(kResourceCount) * sizeof(dxil::PipelineResource);
  const size_t indices = strings + 4 + word_at(strings);
  const size_t element_size = indices + 4 + 4 * word_at(indices);
  const std::pair<size_t, std::string_view> cases[] = {
      {0, "PSV0 has the form of another validator version than the module names"},
      {kInfo + offsetof(PipelineInfo, stage_words), "differ in the properties of the stage"},
      {kInfo + offsetof(PipelineInfo, min_wave_size), "differ in the wave size"},
      {kInfo + offsetof(PipelineInfo, uses_view_id), "differ in whether SV_ViewID is used"},
      {kInfo + offsetof(PipelineInfo, input_registers), "differ in the sizes of the signatures"},
      {kInfo + offsetof(PipelineInfo, threads), "differ in the size of the thread group"},
      {kInfo + offsetof(PipelineInfo, entry_name), "differ in the entry point's name"},
      {kInfo + offsetof(PipelineInfo, element_counts),
       "PSV0 and the module differ in their number of signature elements"},
      {kResourceCount, "PSV0 and the module differ in their number of resources"},
      {kResourceCount + 4, "PSV0's resources have the form of another validator version"},
      {element_size, "PSV0's signature elements have an unknown form"},
      {element_size + 4 + offsetof(dxil::PipelineElement, rows), "differ in the signature element \"UV\""},
  };
  for (const auto& [offset, message] : cases)
    EXPECT_TRUE(refuses(with_flipped_bit(shader, "PSV0", offset), message)) << message;
  EXPECT_TRUE(refuses(with_size(shader, "PSV0", 4), "PSV0 is longer than its contents"));
  EXPECT_TRUE(refuses(with_size(shader, "PSV0", -4), "PSV0 is shorter than its contents"));
}

TEST(ValidatorFaults, InTheRuntimeData) {
  // A table begins with the count and the size of its records.
  const auto with_table_word = [](RuntimeSection section, size_t offset, uint32_t word) {
    return with_part(library(), "RDAT", [&](std::string& data) {
      set_word(data, as_text(dxil::find_runtime_section(as_bytes(data), section)).data() - data.data() + offset, word);
    });
  };
  EXPECT_TRUE(refuses(with_word(library(), "RDAT", 0, 1), "RDAT has an unknown version"));
  EXPECT_TRUE(refuses(with_table_word(RuntimeSection::Resources, 4, 4), "a table of RDAT is malformed"));
  EXPECT_TRUE(refuses(with_table_word(RuntimeSection::Resources, 0, 0),
                      "RDAT and the module differ in their number of resources"));
  EXPECT_TRUE(refuses(with_table_word(RuntimeSection::Functions, 0, 0), "RDAT lacks the function \""));
  EXPECT_TRUE(refuses(with_table_word(RuntimeSection::Functions, 8, 0),
                      "RDAT lists the function \"\" twice, or the module does not define it"));
}

TEST(ValidatorFaults, InTheVersions) {
  const std::string shader = pixel_shader();
  EXPECT_TRUE(refuses(with_node(shader, "dx.shaderModel", {0, 0}, number(0)), "'dx.shaderModel' names no stage"));
  EXPECT_TRUE(refuses(with_node(shader, "dx.shaderModel", {0, 1}, number(7)), "there is no shader model 7.0 in DXIL"));
  EXPECT_TRUE(refuses(with_node(shader, "dx.shaderModel", {0, 2}, number(10)),
                      "validating shader model 6.10 is not supported, only 6.0 to 6.9"));
  EXPECT_TRUE(
      refuses(with_node(shader, "dx.shaderModel", {0, 2}, number(1)), "DXIL 1.0 does not have shader model 6.1"));
  EXPECT_TRUE(refuses(with_node(shader, "dx.valver", {0, 1}, number(99)),
                      "the module was written for validator 1.99, and this one knows 1.0 to 1.10"));
}

TEST(ValidatorFaults, InTheEntryPoints) {
  constexpr std::string_view kEntries = "dx.entryPoints";
  const std::string shader = pixel_shader();
  const auto with_entries = [&](size_t count) {
    return with_module(shader, [&](bc::Module& module) {
      const std::vector entries(count, named(module, kEntries).operands[0]);
      named(module, kEntries).name = "replaced";
      if (count != 0) module.add_named_metadata(kEntries, entries);
    });
  };
  EXPECT_TRUE(refuses(with_entries(0), "the module has no 'dx.entryPoints'"));
  EXPECT_TRUE(refuses(with_entries(2), "only a library may have more than one entry point"));
  EXPECT_TRUE(refuses(with_node(shader, kEntries, {0, dxil::kFunction}, number(0)),
                      "an entry point names a function that the module does not define"));
  EXPECT_TRUE(refuses(with_node(shader, kEntries, {0, dxil::kSignatures, 0, 0, dxil::kStartRow}, number(32)),
                      "the signature element \"UV\" is malformed, or lies outside the registers"));
  const MakeNode long_list = [](bc::Module& module) { return module.md_tuple(std::vector(256, module.md_i32(0))); };
  EXPECT_TRUE(refuses(with_node(shader, kEntries, {0, dxil::kSignatures, 0}, long_list),
                      "a signature of \"main\" has too many elements"));

  const auto with_stage = [&](uint32_t stage) {
    return with_node(library(), kEntries, {1, dxil::kProperties}, [&](bc::Module& module) {
      return module.md_tuple({module.md_i32(dxil::kStageTag), module.md_i32(stage)});
    });
  };
  EXPECT_TRUE(refuses(with_stage(static_cast<uint32_t>(Stage::Node)), "differ in the stage or payload"));
  EXPECT_TRUE(refuses(with_stage(99), "the entry point \"\\x01?missed@@YAXUPayload@@@Z\" has no known stage"));
}

TEST(ValidatorFaults, InTheResources) {
  const std::string shader =
      object_of(compile("Buffer<float> a, b; float main() : SV_Target { return a[0] + b[0]; }", {L"-T", L"ps_6_0"}));
  const auto with_field = [&](size_t field, uint32_t value) {
    return with_node(shader, "dx.resources", {0, 0, 1, field}, number(value));
  };
  EXPECT_TRUE(refuses(with_field(dxil::kShape, 99), "a resource is of the unknown kind 99"));
  EXPECT_TRUE(refuses(with_field(dxil::kId, 5), "the ids of the resources do not count up from zero"));
  EXPECT_TRUE(refuses(with_field(dxil::kLowerBound, 0), "two resources are bound to t0 of space 0"));

  const std::string with_ranges = object_of(compile(kValidatedSource, {L"-T", L"ps_6_6"}));
  EXPECT_TRUE(refuses(with_node(with_ranges, "dx.resources", {0, 0, 0, dxil::kSpace}, number(1)),
                      "a handle is made for registers that the module does not declare"));
}

TEST(ValidatorFaults, InTheCode) {
  const std::string shader = pixel_shader();
  EXPECT_TRUE(refuses(with_name(shader, "main", "llvm.main"), "a function of this name may not have a body"));
  EXPECT_TRUE(refuses(with_name(shader, "dx.op.unary.f32", "elsewhere"),
                      "the function has no body, which only a library allows"));
  EXPECT_TRUE(refuses(with_argument(shader, "dx.op.loadInput.f32", 2, 1),
                      "the code uses a component outside the signature element \"UV\""));

  const auto with_operand = [&](bc::Opcode opcode, size_t position, const std::function<bc::Value(bc::Module&)>& make) {
    return with_module(shader, [&](bc::Module& module) {
      bc::Body& body = function_named(module, "main").body;
      bc::Inst& inst = *std::ranges::find(body.insts, opcode, &bc::Inst::opcode);
      std::vector<bc::Value> operands(body.operands(inst).begin(), body.operands(inst).end());
      operands.resize(std::max(operands.size(), position + 1));
      operands[position] = make(module);
      body.set_operands(inst, operands);
    });
  };
  const auto undefined = [](bc::Module& module) { return module.undefined(bc::Module::kI32); };
  EXPECT_TRUE(refuses(with_operand(bc::Opcode::Call, 1, undefined),
                      "\"dx.op.createHandle\" is called without a constant opcode"));
  EXPECT_TRUE(
      refuses(with_operand(bc::Opcode::Return, 0, undefined), "an instruction has an operand of the wrong type"));
}

}  // namespace
}  // namespace sheen::dxcapi

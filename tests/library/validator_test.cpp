#include <random>

#include "validator_fixture.h"

namespace sheen::dxcapi {
namespace {

constexpr uint32_t kRootSignaturePart = 0x30535452;
constexpr uint32_t kPrivatePart = 0x56495250;

TEST(Validator, SignsACopyOrInPlace) {
  const std::string original = pixel_shader();
  const Ref<TextBlob> blob = make_blob(without_hash(original));
  EXPECT_EQ(object_of(validate(blob.get())), original);
  EXPECT_EQ(bytes_of(blob.get()), without_hash(original));
  EXPECT_EQ(object_of(validate(blob.get(), Validator::kInPlace)), original);
  EXPECT_EQ(bytes_of(blob.get()), original);
}

TEST(Validator, ChecksAModuleAlone) {
  const auto check = [](const std::string& container) {
    const auto bitcode = dxil::program_bitcode(as_bytes(driver::part_named(container, "DXIL")));
    return validate(make_blob(std::string(as_text(bitcode))).get(), Validator::kModuleOnly);
  };
  EXPECT_EQ(status_of(check(pixel_shader())), S_OK);
  EXPECT_EQ(status_of(check(with_argument(pixel_shader(), "dx.op.unary.f32", 0, 999))), kInvalidProgram);
}

TEST(Validator, AcceptsAShuffleInALibrary) {
  const std::string plain = object_of(compile("export float2 same(float4 v) { return v.xy; }", {L"-T", L"lib_6_3"}));
  const std::string shuffled = with_module(plain, [](bc::Module& module) {
    bc::Body body;
    const bc::TypeRef pair = module.vector(bc::Module::kFloat, 2);
    const bc::Value input(bc::ValueKind::Parameter, 0);
    const bc::Value picks =
        module.aggregate(module.vector(bc::Module::kI32, 2), std::array{module.i32(3), module.i32(1)});
    const bc::Value result =
        body.append({.opcode = bc::Opcode::Shuffle, .type = pair}, std::array{input, input, picks});
    body.append({.opcode = bc::Opcode::Return, .type = bc::Module::kVoid}, {&result, 1});
    body.label_blocks = {0};
    module.functions.front().body = std::move(body);
  });
  EXPECT_EQ(faults_of(shuffled), "");
  EXPECT_NE(
      driver::disassemble(shuffled).find("shufflevector <4 x float> %0, <4 x float> %0, <2 x i32> <i32 3, i32 1>"),
      std::string::npos);
}

TEST(Validator, RefusesBadArguments) {
  const auto validator = create<Validator>(kValidatorClass);
  const Ref<TextBlob> blob = make_blob(pixel_shader());
  const Buffer empty{};
  Result* result = nullptr;
  EXPECT_EQ(validator->validate(nullptr, 0, &result), E_INVALIDARG);
  EXPECT_EQ(validator->validate(blob.get(), 8, &result), E_INVALIDARG);
  EXPECT_EQ(validator->validate(blob.get(), Validator::kModuleOnly | Validator::kInPlace, &result), E_INVALIDARG);
  EXPECT_EQ(validator->validate_with_debug(blob.get(), 0, &empty, &result), E_INVALIDARG);
  EXPECT_EQ(status_of(validate(make_blob("no container").get())), kInvalidContainer);
}

TEST(Validator, RefusesAMalformedContainer) {
  const std::string shader = pixel_shader();
  EXPECT_EQ(faults_of(shader.substr(0, shader.size() - 4)), "error: the input is not a whole DXIL container\n");
  EXPECT_EQ(faults_of(with_part(shader, "WHAT", [](std::string&) {})),
            "error: the container has the unknown part \"WHAT\"\n");
  for (const std::string_view name : {"DXIL", "SFI0", "ISG1", "OSG1", "PSV0"}) {
    EXPECT_EQ(faults_of(driver::without_parts(shader, {&name, 1})),
              "error: the container lacks the part " + std::string(name) + "\n");
  }
}

TEST(Validator, RefusesPartsThatDifferFromTheModule) {
  const std::string shader = pixel_shader();
  EXPECT_EQ(faults_of(with_flipped_bit(shader, "SFI0", 0)),
            "error: SFI0 has the features 0x4001, but the module needs 0x4000\n");
  EXPECT_EQ(faults_of(with_flipped_bit(shader, "ISG1", 8 + offsetof(dxil::SignatureRecord, mask))),
            "error: the part ISG1 differs from the module's signature\n");
  EXPECT_EQ(faults_of(with_flipped_bit(shader, "PSV0", 4 + offsetof(dxil::PipelineInfo, stage))),
            "error: PSV0 and the module differ in the stage\n");
  const size_t second_binding = 12 + sizeof(dxil::PipelineInfo) + sizeof(dxil::PipelineResource);
  EXPECT_EQ(faults_of(with_flipped_bit(shader, "PSV0", second_binding + offsetof(dxil::PipelineResource, space))),
            "error: PSV0 and the module differ in the binding of t3, space 0\n");
  EXPECT_EQ(faults_of(with_flipped_bit(shader, "DXIL", 0)),
            "error: the header of the part DXIL names another stage or model than its module\n");
}

TEST(Validator, RefusesRuntimeDataThatDiffersFromTheLibrary) {
  const auto with_changed_record = [](dxil::RuntimeSection section, size_t field) {
    return with_part(library(), "RDAT", [&](std::string& data) {
      data[as_text(dxil::find_runtime_section(as_bytes(data), section)).data() - data.data() + 8 + field] ^= 1;
    });
  };
  EXPECT_EQ(faults_of(library()), "");
  EXPECT_EQ(faults_of(with_changed_record(dxil::RuntimeSection::Resources, offsetof(dxil::RuntimeResource, space))),
            "error: RDAT and the module differ in the resource \"hits\"\n");
  EXPECT_TRUE(faults_of(with_changed_record(dxil::RuntimeSection::Functions, offsetof(dxil::RuntimeFunction, stage)))
                  .starts_with("error: RDAT and the module differ in the stage or payload of "));
}

TEST(Validator, RefusesFlagsThatDifferFromTheCode) {
  const auto with_flags = [](uint64_t flags) {
    return with_module(pixel_shader(), [&](bc::Module& module) {
      const auto entries = std::ranges::find(module.named_metadata, "dx.entryPoints", &bc::NamedMetadata::name);
      const bc::NodeRef properties = module.md_tuple({module.md_i32(0), module.md_i64(flags)});
      module[entries->operands[0]].operands[dxil::kProperties] = properties;
    });
  };
  constexpr uint64_t kDoubles = 1U << 2, kWaves = 1U << 19;
  EXPECT_EQ(faults_of(with_flags(kWaves)), "");
  EXPECT_TRUE(
      faults_of(with_flags(0))
          .starts_with("error: the module lacks the shader flag 'Wave level operations', which its code needs"));
  EXPECT_TRUE(
      faults_of(with_flags(kWaves | kDoubles))
          .starts_with(
              "error: the module has the shader flag 'Double-precision floating point', which its code does not need"));
}

TEST(Validator, RefusesCallsThatTheOperationTableForbids) {
  const std::string shader = pixel_shader();
  const auto with_opcode = [&](uint32_t opcode) {
    return faults_of(with_argument(shader, "dx.op.unary.f32", 0, opcode));
  };
  EXPECT_EQ(with_opcode(12), "");
  EXPECT_EQ(with_opcode(999), "error: in \"main\": \"dx.op.unary.f32\" is called with the unknown opcode 999\n");
  EXPECT_EQ(with_opcode(35),
            "error: in \"main\": \"dx.op.unary.f32\" is no form of opcode 35 ('max'), whose class is 'binary'\n");
  EXPECT_EQ(with_opcode(30), "error: in \"main\": 'reversebits' does not take 32-bit floats\n");

  const auto unchecked = [](std::string_view source) {
    return faults_of(object_of(compile(source, {L"-T", L"vs_6_0", L"-Vd"})));
  };
  EXPECT_TRUE(unchecked("float main(float x : X) : Y { return ddx(x); }").find("not available in vertex shaders") !=
              std::string::npos);
  EXPECT_EQ(unchecked("uint main(uint x : X) : Y { return WaveMatch(x).x; }"),
            "error: in \"main\": 'WaveMatch' needs shader model 6.5\n");
}

TEST(Validator, RefusesCodeThatUsesWhatIsNotDeclared) {
  EXPECT_EQ(faults_of(with_argument(pixel_shader(), "dx.op.createHandle", 2, 1)),
            "error: in \"main\": a handle is made for a resource that the module does not declare\n");
  EXPECT_EQ(faults_of(with_argument(pixel_shader(), "dx.op.createHandle", 3, 0)),
            "error: in \"main\": a handle is made for register 0, which lies outside its resource\n");
  EXPECT_EQ(faults_of(with_argument(pixel_shader(), "dx.op.loadInput.f32", 1, 1)),
            "error: in \"main\": the code uses a signature element that the entry point does not declare\n");
}

TEST(Validator, HoldsTheRootSignatureAgainstTheBindings) {
  const auto rooted = [](WideText macro) {
    return with_part(pixel_shader(), "RTS0", [&](std::string& data) { data = root_signature(macro); });
  };
  for (const uint32_t flags : {0U, Validator::kRootSignatureOnly}) {
    EXPECT_EQ(faults_of(rooted(L"FULL"), flags), "");
    EXPECT_NE(faults_of(rooted(L"LACKING"), flags).find("t3"), std::string::npos);
  }
  EXPECT_EQ(faults_of(pixel_shader(), Validator::kRootSignatureOnly), "error: the container lacks the part RTS0\n");
}

TEST(Validator, SurvivesDamage) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the test must repeat.
  for (const std::string& original : {pixel_shader(), library()}) {
    const std::string_view unchecked[] = {"STAT", "HASH"};
    const std::string container = driver::without_parts(original, unchecked);
    int refused = 0;
    for (int round = 0; round < 500; ++round) {
      std::string damaged = container;
      damaged[20 + random() % (damaged.size() - 20)] ^= static_cast<char>(1U << random() % 8);
      refused += faults_of(damaged).empty() ? 0 : 1;
    }
    EXPECT_GT(refused, 250);
  }
}

Ref<Result> build_with(const std::string& container, std::initializer_list<std::pair<uint32_t, std::string>> parts) {
  const auto builder = create<ContainerBuilder>(kContainerBuilderClass);
  EXPECT_EQ(builder->load(make_blob(container).get()), S_OK);
  for (const auto& [name, data] : parts) {
    EXPECT_EQ(builder->add_part(name, make_blob(data).get()), S_OK);
    EXPECT_EQ(builder->add_part(name, make_blob(data).get()), kDuplicatePart);
  }
  Result* result = nullptr;
  EXPECT_EQ(builder->serialize(&result), S_OK);
  return Ref<Result>(result);
}

TEST(ContainerBuilder, AddsOnlyARootSignatureThatFits) {
  const std::string built =
      object_of(build_with(pixel_shader(), {{kPrivatePart, "odd"}, {kRootSignaturePart, root_signature(L"FULL")}}));
  EXPECT_EQ(driver::part_named(built, "RTS0"), root_signature(L"FULL"));
  EXPECT_TRUE(built.ends_with("odd"));
  EXPECT_EQ(object_of(validate(make_blob(built).get())), built);

  const Ref<Result> refused = build_with(pixel_shader(), {{kRootSignaturePart, root_signature(L"LACKING")}});
  EXPECT_EQ(status_of(refused), kInvalidRootSignature);
  EXPECT_FALSE(refused->has_output(Out::Object));
}

TEST(ContainerBuilder, SignsOnlyWhatWasSigned) {
  EXPECT_EQ(object_of(build_with(pixel_shader(), {})), pixel_shader());
  EXPECT_EQ(object_of(build_with(without_hash(pixel_shader()), {})), without_hash(pixel_shader()));
}

}  // namespace
}  // namespace sheen::dxcapi

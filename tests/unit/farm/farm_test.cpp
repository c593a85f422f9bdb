#include "farm/farm.h"

#include <algorithm>
#include <iterator>
#include <random>
#include <set>

#include "batch/hash.h"
#include "farm/partition.h"
#include "sheen/sheen.h"
#include "unit/batch/project.h"

namespace sheen::farm {
namespace {

using testing::Strings;

class Farm : public testing::Project {
 protected:
  CutSummary cut_into(const std::string& farm) {
    return cut({.batch = request, .folder = folder / farm, .program = "/sheen", .bundle_milliseconds = 2});
  }

  void cut_and_run(std::string_view config) {
    folder.write("shaders.cfg", config);
    ASSERT_TRUE(cut_into("farm").succeeded);
    manifest = {};
    ASSERT_EQ(read_record(folder / "farm/manifest", manifest), std::nullopt);
    for (const std::string& name : manifest.bundles)
      ASSERT_EQ(run_bundle(folder / "farm/" + bundle_path(name), folder / "farm/" + result_path(name)), std::nullopt);
  }

  batch::Summary gather_results() { return gather(folder / "farm", manifest, {}); }

  Manifest manifest;
};

TEST_F(Farm, GivesTheFilesAndMessagesOfALocalBatch) {
  folder.write("inc/once.h", "#pragma once\n+ 1");
  std::filesystem::create_symlink(folder / "inc/once.h", folder / "inc/link.h");
  folder.write("warns.h",
               "\xEF\xBB\xBF"
               "float cut(float2 v) { return v; }\r\n// \xE9\r\n");
  folder.write("probed.h", "\xFE\xFF\xD8\x01");
  folder.write("private.bin", std::string("odd\r\n\0", 6));
  folder.write("b.hlsl", R"hlsl(#include "warns.h"
    float u;
    [RootSignature("CBV(b0), CBV(b7)")] float main() : SV_Target { return N * u
    #include <once.h>
    #include <link.h>
    #if __has_include("probed.h") && !__has_include("absent.h")
    + 8
    #endif
    ; })hlsl");
  request.arguments = {"-I", folder / "inc"};
  cut_and_run(
      "b.hlsl -T ps_6_0 -D N={1,2,missing} -D IDLE={0,1} -Fh $(hash).h -Frs $(hash).rs "
      "{-nologo,-Qstrip_rootsignature}\n"
      "a.hlsl -T ps_6_0 -D N=1 -setprivate {private,absent}.bin\n"
      "a.hlsl -T ps_6_0 -D N=1 -spirv\n"
      "a.hlsl -T rootsig_1_1 -E RS -D RS=\\\"CBV(b0)\\\"\n"
      "A.hlsl -T ps_6_0\n"
      "a.hlsl -misspelt\n" +
      folder / "a.hlsl -T ps_6_0 -D N=2");
  EXPECT_GT(manifest.bundles.size(), 2U);
  const batch::Summary gathered = gather_results();
  EXPECT_EQ(batch::build(request).up_to_date, 12U);
  request.output_folder = folder / "local";
  const batch::Summary local = batch::build(request);
  EXPECT_EQ(gathered.messages, local.messages);
  EXPECT_EQ(gathered.failed, 7U);
  EXPECT_TRUE(files_in("out") == files_in("local"));
  EXPECT_EQ(folder.read("out/index.json"), folder.read("local/index.json"));
}

TEST_F(Farm, TwoCheckoutsGiveTheSameBundles) {
  for (const auto& [root, line_end] : {std::pair("one/", "\n"), std::pair("deeper/two/", "\r\n")}) {
    const std::string base = folder / root;
    folder.write(root + std::string("common/v.h"), "#define V 1" + std::string(line_end));
    folder.write(root + std::string("s/p.bin"), "private");
    folder.write(root + std::string("s/b.hlsl"), "#include <v.h>\nfloat main() : SV_Target { return V + N; }");
    request.config_path =
        folder.write(root + std::string("s/b.cfg"), base + "s/b.hlsl -T ps_6_0 -Zi -D N={1,2,3,4,5,6} -I" + base +
                                                        "s -setprivate " + base + "s/p.bin");
    request.arguments = {"-I", base + "common"};
    request.threads += 2;
    EXPECT_EQ(cut_into(root + std::string("farm")).permutations, 6U);
  }
  EXPECT_TRUE(files_in("one/farm/bundles") == files_in("deeper/two/farm/bundles"));
  for (const auto& [name, bytes] : files_in("one/farm/bundles")) EXPECT_EQ(bytes.find(folder / ""), std::string::npos);
}

TEST_F(Farm, RefusesWhatIsDamagedOrOfAnotherVersion) {
  cut_and_run("a.hlsl -T ps_6_0 -D N={1,2,3,4,5,6}");
  const std::string bundle = "farm/" + bundle_path(manifest.bundles.back());
  const std::string result = "farm/" + result_path(manifest.bundles.back());
  const std::map<std::string, std::function<std::string()>> readers{
      {bundle, [&] { return run_bundle(folder / bundle, folder / "never").value_or(""); }},
      {result, [&] { return gather_results().messages; }}};
  for (const auto& [name, read] : readers) {
    const std::string whole = folder.read(name);
    std::string flipped = whole, other_version = whole;
    flipped[whole.size() - 9] ^= 1;
    other_version.insert(whole.find('\n'), "-next");
    for (const auto& [bytes, message] : std::map<std::string, std::string>{
             {flipped, "it is damaged; delete it and make it again"},
             {whole.substr(0, whole.size() / 2), "it is damaged"},
             {"", name == bundle ? "it is not a bundle of Sheen's" : "it is not a result of Sheen's"},
             {other_version,
              std::string("-next made it, and this is ") + sheen_version() + "; use one version everywhere"}}) {
      folder.write(name, bytes);
      EXPECT_CONTAINS(read(), name + "': ");
      EXPECT_CONTAINS(read(), message);
    }
  }
  EXPECT_EQ(folder.list("out"), Strings());
  EXPECT_FALSE(driver::is_file(folder / "never"));

  Bundle unsound;
  EXPECT_NE(unseal(seal(Bundle{.sources = {{"a.hlsl", 1}}}), unsound), std::nullopt);
  EXPECT_NE(unseal(seal(Manifest{.bundles = {"../a"}}), manifest), std::nullopt);
}

TEST_F(Farm, RefusesNamesThatLeadOutOfTheOutputFolder) {
  folder.write("bundle", seal(Bundle{.tasks = {{"key", {"a.hlsl", "-Tps_6_0", "-Fo", "../a"}}}}));
  EXPECT_EQ(run_bundle(folder / "bundle", folder / "never"),
            "cannot run the bundle '" + folder / "bundle': the output '../a' lies outside the output folder");

  cut_and_run("a.hlsl -T ps_6_0 -D N=1 -Zi -Fd pdb/");
  const std::string name = "farm/" + result_path(manifest.bundles[0]);
  BundleResult result;
  ASSERT_EQ(read_record(folder / name, result), std::nullopt);
  result.products[0].object = compile_alone({folder / "a.hlsl", "-Tps_6_0", "-DN=1", "-Zi", "-Fd", "../../a.pdb"});
  folder.write(name, seal(result));
  EXPECT_EQ(gather_results().messages, "error: cannot use the result '" + folder / name +
                                           "': the output '../../a.pdb' lies outside the output folder\n");
  EXPECT_EQ(folder.list("out"), Strings());
}

TEST_F(Farm, NeverGathersAStaleResult) {
  folder.write("b.hlsl", "#include <v.h>\nfloat main() : SV_Target { return V; }");
  folder.write("second/v.h", "#define V 1");
  folder.write("p.bin", "1");
  const std::string line = "b.hlsl -T ps_6_0 -I first -I second -setprivate p.bin";
  for (const auto& [name, text] : std::vector<std::pair<std::string, std::string>>{{"second/v.h", "#define V 2"},
                                                                                   {"first/v.h", "#define V 3"},
                                                                                   {"p.bin", "2"},
                                                                                   {"shaders.cfg", line + " -Od"}}) {
    cut_and_run(line);
    folder.write(name, text);
    EXPECT_CONTAINS(gather_results().messages,
                    "or a file that it reads, has changed since `sheen farm cut`; run that again");
  }
  EXPECT_EQ(folder.list("out"), Strings());
}

TEST_F(Farm, LeavesOtherFilesInItsFolderAlone) {
  folder.write("farm/results/notes.result", "the user's");
  cut_and_run("a.hlsl -T ps_6_0 -D N=1");
  cut_and_run("");
  EXPECT_EQ(folder.list("farm/results"), Strings{"notes.result"});
  folder.write("farm/build.ninja", "the user's");
  EXPECT_CONTAINS(cut_into("farm").messages, "build.ninja' is not Sheen's; give the farm a folder of its own");
}

TEST_F(Farm, AStoppedCutWritesNothing) {
  const std::atomic<bool> stop = true;
  request.stop = &stop;
  folder.write("shaders.cfg", "a.hlsl -T ps_6_0 -D N=1");
  EXPECT_EQ(cut_into("farm").messages, "error: stopped before the batch was cut\n");
  EXPECT_EQ(outputs("farm"), Strings());
}

std::set<Strings> bundles_of(const std::vector<Survey>& surveys) {
  std::set<Strings> bundles;
  for (const std::vector<size_t>& members : partition(surveys, 50)) {
    Strings keys;
    for (const size_t member : members) keys.push_back(surveys[member].key);
    bundles.insert(keys);
  }
  return bundles;
}

TEST(Partition, AChangeStaysLocalAndEqualCodeStaysTogether) {
  std::vector<Survey> surveys;
  for (int source = 0; source < 20; ++source) {
    const auto inputs = std::make_shared<const batch::Inputs>(
        batch::Inputs{.files = {std::to_string(source), source % 2 == 0 ? "even.h" : "odd.h"}});
    const int codes = 1 + source * source / 4;
    for (int i = 0; i < 2 * codes; ++i)
      surveys.push_back({inputs, "", std::to_string(i % codes), batch::hash_of(std::to_string(surveys.size())), 8000});
  }
  for (const std::vector<size_t>& members : partition(surveys, 50)) {
    EXPECT_LE(members.size(), 54U);
    for (size_t i = 0; i < members.size(); i += 2) EXPECT_EQ(surveys[members[i]].code, surveys[members.at(i + 1)].code);
  }
  const std::set<Strings> before = bundles_of(surveys);
  EXPECT_GT(before.size(), 20U);
  EXPECT_LT(before.size(), 60U);
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the test is to repeat.
  for (int round = 0; round < 10; ++round) {
    std::vector<Survey> changed = surveys;
    changed[random() % changed.size()].tokens *= 32;
    const std::set<Strings> after = bundles_of(changed);
    std::vector<Strings> lost;
    std::ranges::set_difference(before, after, std::back_inserter(lost));
    EXPECT_LE(lost.size(), 1U);
  }
}

}  // namespace
}  // namespace sheen::farm

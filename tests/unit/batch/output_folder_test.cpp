// Which files a batch writes, keeps and removes.

#include <sys/resource.h>

#include <nlohmann/json.hpp>

#include "batch/folder_lock.h"
#include "batch/hash.h"
#include "batch/journal.h"
#include "batch/watch.h"
#include "driver/binary.h"
#include "unit/batch/project.h"

namespace sheen::batch {
namespace {

using driver::OutputKind;
using testing::Strings;

class BatchFolder : public testing::Project {
 protected:
  nlohmann::json index() const { return nlohmann::json::parse(folder.read("out/index.json")); }

  static std::string line(std::string_view values) {
    return "a.hlsl -T ps_6_0 -Fo $(N).dxil -D N={" + std::string(values) + "}\n";
  }
};

TEST_F(BatchFolder, NamesOutputsByDefinesAndByWhatIsCompiled) {
  request.arguments = {"-DCOMMON", "-spirv"};
  ASSERT_TRUE(run("a.hlsl -T ps_6_1 -DN=9 -DN={1,2.5} -Fo $(stage)/$(source).$(entry)$(model)_$(N)_$(COMMON).$(ext)\n"
                  "a.hlsl -T ps_6_0 -DN=-3 -Fo $(defines)")
                  .succeeded);
  EXPECT_EQ(outputs(), (Strings{"N__3_COMMON", "pixel/a.main6_1_1_1.spv", "pixel/a.main6_1_2.5_1.spv"}));
}

TEST_F(BatchFolder, WritesWhatASingleCompileWrites) {
  const std::string source =
      folder.write("b.hlsl", "float u; [RootSignature(\"CBV(b0)\")] float main() : SV_Target { return u; }");
  for (const std::string strip : {"-nologo", "-Qstrip_reflect"}) {
    const Summary summary =
        run("b.hlsl -T ps_6_0 -D N={1,2} -Fo $(N).o -Fh $(N).h -Vn k$(N) -Fre $(N).re -Frs $(N).rs "
            "-Fsh $(N).sh -Fc $(N).txt " +
            strip);
    EXPECT_EQ(summary.shared, strip == "-nologo" ? 1U : 0U) << summary.messages;
    for (const auto& [name, kind] : std::map<std::string, OutputKind>{{"o", OutputKind::Object},
                                                                      {"h", OutputKind::Header},
                                                                      {"re", OutputKind::Reflection},
                                                                      {"rs", OutputKind::RootSignature},
                                                                      {"sh", OutputKind::ShaderHash},
                                                                      {"txt", OutputKind::Disassembly}}) {
      EXPECT_TRUE(folder.read("out/2." + name) == compile_alone({source, "-Tps_6_0", "-Vnk2", strip}, kind)) << name;
    }
  }
  EXPECT_EQ(index()["permutations"][1]["extras"][1],
            nlohmann::json({{"kind", "header"}, {"output", "2.h"}, {"hash", hash_of(folder.read("out/2.h"))}}));
  folder.write("out/2.rs", "damaged");
  EXPECT_EQ(build(request).up_to_date, 1U);
}

TEST_F(BatchFolder, PermutationsWithOneCodeShareTheFirstOnesDebugFile) {
  request.threads = 4;
  ASSERT_TRUE(run("a.hlsl -T ps_6_0 -Zi -DN=1 -DIDLE={1,2,3,4} -Fo $(IDLE).o -Fd pdb/\n"
                  "a.hlsl -T ps_6_0 -Zi -DN=2 -Fo 5.o -Fd n$(N).pdb")
                  .succeeded);
  EXPECT_EQ(driver::debug_name(folder.read("out/5.o")), "n2.pdb");
  const std::string name = "pdb/" + driver::debug_name(folder.read("out/3.o"));
  EXPECT_EQ(outputs(), (Strings{"1.o", "2.o", "3.o", "4.o", "5.o", "n2.pdb", name}));
  EXPECT_TRUE(
      folder.read("out/" + name) ==
      compile_alone({folder / "a.hlsl", "-T", "ps_6_0", "-Zi", "-DN=1", "-DIDLE=1", "-Fd", "pdb/"}, OutputKind::Debug));
  EXPECT_EQ(build(request).up_to_date, 5U);
}

TEST_F(BatchFolder, RefusesNamesThatItCannotUse) {
  for (const auto& [options, message] : std::map<std::string, std::string>{
           {"-Fo ../a", "the output '../a' lies outside the output folder"},
           {"-Fo in\\..\\..\\a", "lies outside"},
           {"-Fh " + folder / "a.h", "lies outside"},
           {"-Zi -Fd ../", "lies outside"},
           {"-DUP=.. -Fo $(UP)/a", "lies outside"},
           {"-Fo in/", "the output 'in/' has no file name"},
           {"-Fo ./index.json", "the batch needs the name './index.json' for itself"},
           {"-Fo $(M)",
            "'$(M)' is neither a define of this line nor one of source, entry, stage, model, defines, hash and ext"},
           {"-Fo $(N", "'$(' has no ')' in '$(N'"},
           {"b.hlsl", "more than one input file: 'a.hlsl' and 'b.hlsl'"},
           {"-MD", "a batch writes only -Fo, -Fh, -Fc, -Fd, -Fre, -Frs and -Fsh; for dependencies, give it --depfile"},
           {"-Fo a -Fh a", "'a' is also an output of line 1; give each output a name of its own"}}) {
    const Summary summary = run("a.hlsl -T ps_6_0 -DN=1 " + options);
    EXPECT_CONTAINS(summary.messages, "shaders.cfg:1:1: error: ");
    EXPECT_CONTAINS(summary.messages, message);
    EXPECT_EQ(outputs(), Strings());
  }
  EXPECT_CONTAINS(run(line("1") + line("1") + "a.hlsl -T ps_6_0 -DN=2 -Fo ./1.dxil").messages,
                  ":3:1: error: '1.dxil' is also an output of line 1");
  EXPECT_EQ(index()["permutations"].size(), 2U);
}

TEST_F(BatchFolder, RemovesOnlyItsOwnUnlistedFiles) {
  folder.write("out/9.dxil", "the user's");
  run(line("1,2,3,4"));
  folder.write("out/3.dxil", "the user's now");
  std::filesystem::rename(folder / "out/4.dxil", folder / "moved");
  std::filesystem::create_symlink(folder / "moved", folder / "out/4.dxil");
  EXPECT_EQ(run(line("1")).removed, 1U);
  EXPECT_EQ(outputs(), (Strings{"1.dxil", "3.dxil", "4.dxil", "9.dxil"}));

  nlohmann::json edited = index();
  edited["permutations"][0]["output"] = "../moved";
  edited["permutations"][0]["hash"] = hash_of(folder.read("moved"));
  folder.write("out/index.json", edited.dump());
  EXPECT_EQ(run("").removed, 0U);
  EXPECT_NE(folder.read("moved"), "");
}

TEST_F(BatchFolder, LeavesAnotherProgramsIndexAlone) {
  folder.write("out/index.json", R"({"textures": []})");
  EXPECT_CONTAINS(run(line("1")).messages,
                  "index.json' is not the index of a batch; move it, or choose another folder");
  EXPECT_EQ(folder.list("out"), Strings{"index.json"});
}

TEST_F(BatchFolder, KeepsTheLastGoodFileThroughMistakes) {
  run(line("1,2"));
  const std::string good = folder.read("a.hlsl");
  folder.write("a.hlsl", "broken");
  EXPECT_EQ(run(line("1,2")).failed, 2U);
  EXPECT_TRUE(index()["permutations"][0]["output"].is_null());
  EXPECT_FALSE(run("a.hlsl -misspelt").succeeded);
  EXPECT_FALSE(run("a.hlsl {").succeeded);
  EXPECT_EQ(outputs(), (Strings{"1.dxil", "2.dxil"}));
  EXPECT_EQ(run(line("1")).removed, 1U);
  folder.write("a.hlsl", good);
  EXPECT_EQ(run(line("1")).up_to_date, 1U);
  EXPECT_TRUE(index()["earlier"].empty());
}

TEST_F(BatchFolder, DoesNotTouchAFileThatComesOutTheSame) {
  run(line("1"));
  int changes = 0;
  request.on_file = [&](FileChange /*change*/, const std::string& /*name*/) { ++changes; };
  folder.write("a.hlsl", folder.read("a.hlsl") + "// A comment.");
  EXPECT_EQ(build(request).compiled, 1U);
  EXPECT_EQ(changes, 0);
  request.force = true;
  build(request);
  EXPECT_EQ(changes, 1);
}

TEST_F(BatchFolder, BatchesShareAFolder) {
  run(line("1,2"));
  request.config_path = folder / "other.cfg";
  run(line("2,3"));
  EXPECT_EQ(index()["permutations"].size(), 4U);
  EXPECT_EQ(run(line("4")).removed, 1U);
  EXPECT_EQ(outputs(), (Strings{"1.dxil", "2.dxil", "4.dxil"}));
  EXPECT_EQ(run("a.hlsl -T ps_6_0 -DN=5 -Fo 1.dxil").messages,
            "warning: '1.dxil' has replaced the output of that name from '" + folder / "shaders.cfg" + "'\n");
}

TEST_F(BatchFolder, ListsTheLastOptionsOfEachTargetAndKeepsTheFilesOfAll) {
  for (const Strings& options : {Strings{"-DN=1"}, Strings{"-DN=1", "-spirv"}, Strings{"-DN=2"}}) {
    request.arguments = options;
    run("a.hlsl -T ps_6_0");
  }
  const nlohmann::json listed = index();
  ASSERT_EQ(listed["permutations"].size(), 2U);
  EXPECT_EQ(listed["permutations"][0]["defines"]["N"], "2");
  EXPECT_EQ(listed["batches"][listed["permutations"][1]["batch"].get<size_t>()]["target"], "spirv");
  request.arguments = {"-DN=1"};
  EXPECT_EQ(build(request).up_to_date, 1U);
  request.prune = true;
  EXPECT_EQ(build(request).removed, 2U);
}

TEST_F(BatchFolder, TakesOverTheFirstReleasesFilesOnlyIfItListsSome) {
  const auto entry = [&](const std::string& name) {
    folder.write("out/" + name, "old");
    return nlohmann::json{{"source", "a.hlsl"},
                          {"entry", "main"},
                          {"defines", nlohmann::json::object()},
                          {"arguments", {"a.hlsl"}},
                          {"output", name},
                          {"hash", hash_of("old")},
                          {"files", {0}}};
  };
  folder.write("out/index.json", nlohmann::json{{"compiler", "0.1.0"},
                                                {"permutations", {entry("1.dxil"), entry("2.dxil")}},
                                                {"files", {{{"path", "a.hlsl"}, {"hash", ""}}}}}
                                     .dump());
  EXPECT_EQ(run(line("3")).removed, 0U);
  EXPECT_EQ(run(line("1,3")).removed, 1U);
  EXPECT_EQ(outputs(), (Strings{"1.dxil", "3.dxil"}));
}

TEST_F(BatchFolder, AJournalThatIsCutAnywhereGivesItsWholeEntriesAndGoesOn) {
  const Entry entry{.outputs = {{"object", "in/a", "hash"}}, .inputs = std::make_shared<const Inputs>()};
  Journal first(folder / "", "index.json", {"id"});
  for (int i = 0; i < 2; ++i) ASSERT_EQ(first.add(entry), std::nullopt);
  const std::string name = ".sheen-index.json.journal";
  const std::string whole = folder.read(name);
  folder.write("in/.sheen-" + std::to_string(driver::process_id()) + "-999999.tmp", "left by a kill");
  folder.write("in/.sheen-0-0.tmp", "another process's");
  size_t count = 0;
  for (size_t size = 0; size <= whole.size(); ++size) {
    folder.write(name, whole.substr(0, size));
    Journal next(folder / "", "index.json", {"id"});
    const size_t earlier_count = std::exchange(count, next.recover().size());
    EXPECT_GE(count, earlier_count);
    EXPECT_EQ(count == 2, size == whole.size());
    ASSERT_EQ(next.add(entry), std::nullopt);
    EXPECT_EQ(next.recover().size(), count + 1);
  }
  EXPECT_EQ(folder.list("in"), Strings{".sheen-0-0.tmp"});
}

TEST_F(BatchFolder, WritesADepfileAndAfterASuccessItsStamp) {
  folder.write("a.hlsl", "#include \"a b.h\"\nfloat main() : SV_Target { return N; }");
  folder.write("a b.h", "");
  request.depfile_path = folder / "deps";
  request.stamp_path = folder / "stamp";
  run(line("1,missing"));
  EXPECT_FALSE(driver::is_file(request.stamp_path));
  run(line("1,2"));
  EXPECT_TRUE(driver::is_file(request.stamp_path));
  EXPECT_EQ(folder.read("deps"),
            folder / "stamp: " + folder / "a\\ b.h \\\n " + folder / "a.hlsl \\\n " + folder / "shaders.cfg\n");
}

TEST_F(BatchFolder, SaysWhyItCannotLock) {
  rlimit usual{};
  ASSERT_EQ(getrlimit(RLIMIT_NOFILE, &usual), 0);
  const rlimit none{0, usual.rlim_max};
  const auto& asked = request;  // The sanitiser needs a descriptor of its own to check a use of `this`.
  ASSERT_EQ(setrlimit(RLIMIT_NOFILE, &none), 0);
  const std::optional<std::string> failure = FolderLock().take(asked.output_folder, asked);
  ASSERT_EQ(setrlimit(RLIMIT_NOFILE, &usual), 0);
  EXPECT_EQ(failure, "cannot lock the folder '" + request.output_folder + "': Too many open files");
}

// Tells of no event, as if all had been lost.
class DeafWatcher final : public Watcher {
 public:
  std::string add(const std::string& /*folder*/) override { return problem; }
  void clear() override {}
  std::vector<Event> wait(std::chrono::milliseconds /*at_most*/) override { return {}; }

  std::string problem;
};

TEST_F(BatchFolder, WatchingFindsASaveThatCameDuringTheBuild) {
  folder.write("b.hlsl", "float main(float2 v : V) : SV_Target { return v; }");
  run(line("1,2") + "b.hlsl -T ps_6_0");
  std::atomic<bool> stop = false;
  request.stop = &stop;
  DeafWatcher watcher;
  std::vector<Summary> summaries;
  const auto report = [&](const Summary& summary) {
    summaries.push_back(summary);
    folder.write("a.hlsl", "float main() : SV_Target { return -N; }");
    stop = summaries.size() == 2;
  };
  EXPECT_EQ(watch(request, watcher, report), std::nullopt);
  EXPECT_CONTAINS(summaries[0].messages, "warning");
  EXPECT_EQ(summaries[1].messages, "");
  EXPECT_EQ(summaries[1].compiled, 2U);
  EXPECT_EQ(summaries[1].up_to_date, 1U);

  stop = false;
  watcher.problem = "no room";
  EXPECT_EQ(watch(request, watcher, report), "cannot watch '" + folder / "': no room");
}

}  // namespace
}  // namespace sheen::batch

#include "driver/files.h"

#include <gtest/gtest.h>
#include <sys/resource.h>

#include <csignal>
#include <random>

#include "driver/readers.h"
#include "driver/response_files.h"
#include "driver/result.h"
#include "unit/scratch_folder.h"

namespace sheen::driver {
namespace {

using Strings = std::vector<std::string>;
using testing::ScratchFolder;

Result compile_file(const std::string& path, std::string_view options = "-T ps_6_0") {
  Strings arguments = split_arguments(options);
  arguments.push_back(path);
  DiskReader reader;
  return compile(parse_arguments(arguments), reader);
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string utf16(std::string_view ascii, bool big_endian) {
  std::string bytes = big_endian ? "\xFE\xFF" : "\xFF\xFE";
  for (const char c : ascii) bytes += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
  return bytes;
}

TEST(Outputs, OneFailureLeavesEveryEarlierFileWhole) {
  const ScratchFolder folder;
  const std::string first = folder.write("a.dxil", "old");
  EXPECT_EQ(write_files({{{first, "new"}, {folder / "missing/b.h", "new"}}}),
            "cannot write '" + folder / "missing/b.h" + "': No such file or directory");
  EXPECT_EQ(folder.read("a.dxil"), "old");
  EXPECT_EQ(folder.list(), Strings{"a.dxil"});
}

TEST(Outputs, RunningOutOfRoomLeavesTheEarlierFileWhole) {
  const ScratchFolder folder;
  const std::string path = folder.write("a.dxil", "old");
  rlimit usual{};
  ASSERT_EQ(getrlimit(RLIMIT_FSIZE, &usual), 0);
  const rlimit small{100, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  ASSERT_EQ(setrlimit(RLIMIT_FSIZE, &small), 0);
  const std::optional<std::string> failure = write_files({{{path, std::string(1000, 'x')}}});
  ASSERT_EQ(setrlimit(RLIMIT_FSIZE, &usual), 0);
  static_cast<void>(std::signal(SIGXFSZ, handler));
  EXPECT_EQ(failure, "cannot write '" + path + "': File too large");
  EXPECT_EQ(folder.read("a.dxil"), "old");
  EXPECT_EQ(folder.list(), Strings{"a.dxil"});
}

TEST(Outputs, ALinkStaysALink) {
  const ScratchFolder folder;
  std::filesystem::create_symlink(folder.write("real", "old"), folder / "link");
  EXPECT_EQ(write_files({{{folder / "link", "new"}}}), std::nullopt);
  EXPECT_EQ(folder.read("real"), "new");
  EXPECT_TRUE(std::filesystem::is_symlink(folder / "link"));
}

TEST(SavedFiles, EveryWayOfSavingGivesTheSameBytes) {
  const std::string clean =
      "// NOTE\n#define SCALE(x) \\\n  ((x) * 2)\nTexture2D map : register(t1, space2); /* NOTE */\n"
      "float4 main(float4 at : SV_Position) : SV_Target { return SCALE(map[at.xy]); }\n";
  const std::string variants[] = {
      replaced(clean, "\n", "\r\n"),
      replaced(clean, "\n", "\r"),
      replaced(clean, "\\\n", "\\ \t\n"),
      replaced(clean, "return", "ret\\\nurn"),
      replaced(clean, "return ", "return\xC2\xA0"),
      "\xEF\xBB\xBF" + clean,
      utf16(replaced(clean, "\n", "\r\n"), false),
      utf16(clean, true),
      replaced(clean, "NOTE", "caf\xE9"),
      replaced(clean, "NOTE", "\x95\x5C"),  // Shift-JIS, whose second byte here is a backslash.
      replaced(clean, "NOTE", "\x82\xA0\x94\x5C"),
      clean.substr(0, clean.size() - 1),
      clean + "// no final newline",
      replaced(clean, "t1, space2", "T1, SPACE2"),
  };
  const ScratchFolder folder;
  for (const std::string_view options : {"-T ps_6_0", "-T ps_6_0 -spirv"}) {
    const Result expected = compile_file(folder.write("a.hlsl", clean), options);
    ASSERT_TRUE(expected.succeeded) << expected.messages;
    for (const std::string& variant : variants) {
      const Result result = compile_file(folder.write("other folder/d\xC3\xA9j\xC3\xA0 vu.hlsl", variant), options);
      EXPECT_EQ(result.messages, "") << variant;
      EXPECT_TRUE(result.object == expected.object) << variant;
    }
  }
}

TEST(SavedFiles, AnyMixOfLineEndsBecomesLineFeeds) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the test must repeat.
  for (size_t size = 0; size < 2000; ++size) {
    std::string saved(size % 200, ' ');
    const size_t kinds = 2 + random() % 24;
    for (char& c : saved) c = "\r\nabcdefghijklmnopqrstuvwx"[random() % kinds];
    std::string expected = replaced(replaced(saved, "\r\n", "\n"), "\r", "\n");
    if (!expected.ends_with('\n')) expected += '\n';
    const lex::SourceText source(saved);
    const std::string_view padded(source.text().data(), source.text().size() + lex::SourceText::kPadding);
    ASSERT_EQ(padded, expected + std::string(lex::SourceText::kPadding, '\0'));
  }
}

TEST(SavedFiles, ABackslashAfterUtf8StillJoinsLines) {
  const ScratchFolder folder;
  const Result result = compile_file(folder.write("a.hlsl", "// \xE8\xA1\x95\\\nhidden\nshown"), "-P");
  EXPECT_TRUE(result.text.ends_with("\"\nshown\n")) << result.text;
}

TEST(SavedFiles, PragmaOnceKnowsAFileByAnyPath) {
  const ScratchFolder folder;
  folder.write("inc/once.h", "#pragma once\nword");
  std::filesystem::create_directory_symlink("inc", folder / "link");
  const std::string source = "#include \"inc\\once.h\"\n#include \"link/once.h\"\n#include \"inc/../inc/once.h\"\n";
  const Result result = compile_file(folder.write("a.hlsl", source), "-P");
  EXPECT_EQ(result.text, "#line 2 \"" + folder / "inc/once.h" + "\"\nword\n");
}

TEST(SavedFiles, AWrongLetterCaseNamesTheRealFile) {
  const ScratchFolder folder;
  const std::string real = folder.write("Inc/Common.h", "");
  const Result result = compile_file(folder.write("a.hlsl", "#include \"inc/common.h\""), "-P -fno-caret-diagnostics");
  EXPECT_EQ(result.messages, folder / "a.hlsl" + ":1:10: error: cannot find 'inc/common.h' to include; '" + real +
                                 "' differs only in letter case\n");
}

TEST(SavedFiles, BrokenUtf16IsAnError) {
  const ScratchFolder folder;
  const Result result = compile_file(folder.write("a.hlsl", std::string("\xFF\xFE\x00\xDC"
                                                                        "a\0",
                                                                        6)));
  EXPECT_NE(result.messages.find("a.hlsl:1:1: error: cannot read the file: it has the mark of UTF-16"),
            std::string::npos);
}

TEST(ResponseFiles, NestButDoNotLoop) {
  const ScratchFolder folder;
  const std::string inner = folder.write("inner.rsp", utf16("-D \"A=b c\"\r\n", false));
  Strings arguments = {"-T", "@" + folder.write("outer.rsp", "ps_6_0 @" + inner), "a.hlsl"};
  EXPECT_EQ(expand_response_files(arguments), std::nullopt);
  EXPECT_EQ(arguments, (Strings{"-T", "ps_6_0", "-D", "A=b c", "a.hlsl"}));
  arguments = {"@" + folder.write("loop.rsp", "@" + folder / "loop.rsp")};
  EXPECT_EQ(expand_response_files(arguments),
            "more than 256 response files; does '" + folder / "loop.rsp" + "' name itself?");
}

}  // namespace
}  // namespace sheen::driver

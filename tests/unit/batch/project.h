#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "batch/batch.h"
#include "driver/readers.h"
#include "driver/result.h"
#include "unit/scratch_folder.h"

namespace sheen::testing {

using Strings = std::vector<std::string>;

#define EXPECT_CONTAINS(text, part) EXPECT_PRED_FORMAT2(::testing::IsSubstring, part, text)

// A folder with one small shader, `a.hlsl`, which returns the macro N.
class Project : public ::testing::Test {
 protected:
  Project() {
    folder.write("a.hlsl", "float main() : SV_Target { return N; }\n");
    request.config_path = folder / "shaders.cfg";
    request.output_folder = folder / "out";
  }

  batch::Summary run(std::string_view config) {
    EXPECT_EQ(driver::write_files({{{request.config_path, config}}}), std::nullopt);
    return batch::build(request);
  }

  static std::string compile_alone(const Strings& arguments, driver::OutputKind kind = driver::OutputKind::Object) {
    driver::DiskReader reader;
    const driver::Invocation invocation = driver::parse_arguments(arguments);
    const driver::Result result = driver::compile(invocation, reader);
    EXPECT_TRUE(result.succeeded) << result.messages;
    return driver::make_output(kind, invocation, result);
  }

  // By their names within it, without any index.
  std::map<std::string, std::string> files_in(const std::string& subfolder) const {
    std::map<std::string, std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder / subfolder)) {
      const std::string path = entry.path().string();
      if (entry.is_regular_file() && !path.ends_with("index.json"))
        files[path.substr((folder / subfolder).size() + 1)] = driver::read_file(path).bytes;
    }
    return files;
  }

  Strings outputs(const std::string& subfolder = "out") const {
    Strings names;
    for (const auto& [name, bytes] : files_in(subfolder)) names.push_back(name);
    return names;
  }

  ScratchFolder folder;
  batch::Request request;
};

}  // namespace sheen::testing

#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <random>
#include <string>
#include <vector>

#include "driver/files.h"

namespace sheen::testing {

// A new, empty folder that goes with this object.
class ScratchFolder {
 public:
  ScratchFolder() : path_(::testing::TempDir() + "sheen-" + std::to_string(std::random_device()())) {
    std::filesystem::create_directory(path_);
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() { std::filesystem::remove_all(path_); }

  std::string operator/(const std::string& name) const { return path_ + '/' + name; }

  // Returns the file's path.
  std::string write(const std::string& name, std::string_view bytes) const {
    std::string path = *this / name;
    std::filesystem::create_directories(folder_of(path));
    EXPECT_EQ(driver::write_files({{{path, bytes}}}), std::nullopt);
    return path;
  }
  std::string read(const std::string& name) const { return driver::read_file(*this / name).bytes; }

  std::vector<std::string> list(const std::string& folder = "") const {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(*this / folder)) {
      names.push_back(entry.path().filename().string());
    }
    std::sort(names.begin(), names.end());
    return names;
  }

 private:
  std::string path_;
};

}  // namespace sheen::testing

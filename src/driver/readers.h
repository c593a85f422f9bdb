#pragma once

// Where a compile's files come from.

#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>

#include "lex/source_text.h"

namespace sheen::driver {

// Reads each file once. Many compiles, on many threads, may share one.
class DiskReader final : public lex::FileReader {
 public:
  const lex::SourceText* read(const std::string& path) override;
  std::optional<std::string> read_bytes(const std::string& path) override;
  std::string find_ignoring_case(const std::string& path) override;

 private:
  std::mutex mutex_;
  std::unordered_map<std::string, const lex::SourceText*> by_path_;
  std::unordered_map<std::string, lex::SourceText> by_identity_;
};

// Asks an application, once for each file.
class CallbackReader final : public lex::FileReader {
 public:
  using Callback = std::function<std::optional<std::string>(const std::string& path)>;
  using TextCallback = std::function<lex::SharedText(const std::string& path)>;

  explicit CallbackReader(const Callback& read);
  CallbackReader(TextCallback read_text, Callback read_binary)
      : read_text_(std::move(read_text)), read_binary_(std::move(read_binary)) {}

  // The application is never asked for this path.
  void add(const std::string& path, std::string bytes);
  const lex::SourceText* read(const std::string& path) override;
  std::optional<std::string> read_bytes(const std::string& path) override { return read_binary_(path); }

 private:
  std::string key_of(const std::string& path);

  TextCallback read_text_;
  Callback read_binary_;
  std::unordered_map<std::string, std::string> normal_folders_;
  std::unordered_map<std::string, lex::SharedText> by_normal_path_;
};

}  // namespace sheen::driver

#pragma once

// The text that an editor sees: its buffers, and the disk for every other file. Nothing is told of a change. What was
// worked out from a Snapshot holds for as long as that is current.

#include <filesystem>
#include <mutex>
#include <string>
#include <unordered_map>

#include "editor/text.h"

namespace sheen::editor {

// Any thread may use this.
class Files {
 public:
  // The one path by which the file is known from now on: the first that led to it, made normal.
  std::string name_of(const std::string& path);
  void set_buffer(const std::string& path, std::string bytes);
  // From now on the disk has the file's text.
  void drop_buffer(const std::string& path);
  // Reads the file again, whatever its time says.
  void distrust(const std::string& path);
  // Null if there is no such file. An unchanged file gives the same object.
  TextPtr find(const std::string& path);

 private:
  struct Entry {
    std::string name;
    TextPtr text;
    bool is_buffer = false;
    std::optional<std::filesystem::file_time_type> written;  // When the disk's text was.
  };

  Entry& entry_of(const std::string& path);
  static void set_text(Entry& entry, lex::SourceText source);

  std::mutex mutex_;
  std::unordered_map<std::string, Entry> by_real_path_;
  std::unordered_map<std::string, Entry*> by_spelling_;
};

// Gives a compile one version of each file, and keeps that alive.
class Snapshot final : public lex::FileReader {
 public:
  explicit Snapshot(Files& files) : files_(&files) {}

  // For trying an edit. It must come before anything is read.
  void substitute(const std::string& name, std::string bytes);
  TextPtr find(const std::string& path);
  // Whether every path that was asked for still leads to the same text, or to none.
  bool is_current() const;

  const lex::SourceText* read(const std::string& path) override;
  std::optional<std::string> read_bytes(const std::string& path) override;
  std::string find_ignoring_case(const std::string& path) override;

 private:
  Files* files_;
  std::unordered_map<std::string, TextPtr> by_spelling_;
  std::unordered_map<std::string, TextPtr> by_name_;
};

}  // namespace sheen::editor

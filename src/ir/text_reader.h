#pragma once

// The words, types and constants of the IR's text. parse.cpp has the declarations and instructions.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>

#include "ir/module.h"

namespace sheen::ir {

struct SyntaxError {
  std::string message;
};

// Reads one line at a time. Whatever fails throws SyntaxError.
class TextReader {
 public:
  TextReader(Module& module, std::string_view text) : module_(module), rest_(text) {}

  // Moves to the next line that holds anything, once the present one is used up.
  bool next_line();
  [[noreturn]] void fail(std::string_view what) const;
  uint32_t line_number() const { return line_number_; }

  char peek();  // Zero at the end of the line.
  bool accept(char punctuation);
  void expect(char punctuation);
  std::string_view peek_word();
  std::string_view word();
  bool accept_word(std::string_view wanted);
  // The position in `words` of the next word, if it is there.
  std::optional<uint32_t> accept_one_of(std::span<const std::string_view> words);
  uint32_t number();
  std::string quoted();

  void name_struct(std::string_view name, TypeId type) { structs_[name] = type; }
  TypeId type();
  Value constant();
  Value constant_of(TypeId type);

 private:
  std::string_view number_text();
  template <typename Number>
  Number to_number(std::string_view text, int base = 10) const;
  Value scalar_from(std::string_view text, TypeId type);
  TypeId numeric_type(std::string_view name);
  TypeId object_type(std::string_view name);
  TypeId with_dimensions(TypeId element);
  void enter();

  Module& module_;
  std::string_view rest_;
  std::string_view line_;
  uint32_t line_number_ = 0;
  uint32_t depth_ = 0;
  std::unordered_map<std::string_view, TypeId> structs_;
};

}  // namespace sheen::ir

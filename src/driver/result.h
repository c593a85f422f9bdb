#pragma once

#include <optional>
#include <string>
#include <vector>

#include "driver/invocation.h"

namespace sheen::driver {

class Store;

// What a compile leaves. After a failure it has no object and no text.
struct Result {
  bool succeeded = false;
  bool is_internal_error = false;  // The compiler, not its input, is at fault.
  bool is_out_of_memory = false;
  std::string messages;
  std::string object;
  std::string unstripped;  // The object before parts were left out, if any were.
  std::string text;
  std::string debug_file;
  std::string report;
  std::vector<std::string> files;        // The source, then what it included.
  std::vector<std::string> attachments;  // The files that were read as they are, not as source.
};

// Runs one compile, or reports what is wrong with its arguments. Throws only std::bad_alloc.
Result compile(const Invocation& invocation, lex::FileReader& reader);
// The same, but without doing again what the store has kept of earlier compiles.
Result compile(const Invocation& invocation, lex::FileReader& reader, Store& store);

// Empty if the result has none of that kind.
std::string make_output(OutputKind kind, const Invocation& invocation, const Result& result);

struct NamedOutput {
  OutputKind kind;
  std::string path;
  std::string bytes;
};

// Makes each output that the invocation names a file for. Describes the failure, if there is one.
std::optional<std::string> make_named_outputs(const Invocation& invocation, const Result& result,
                                              std::vector<NamedOutput>& outputs);

// Writes each output that the invocation names a file for, or none. Describes the failure, if there is one.
std::optional<std::string> write_outputs(const Invocation& invocation, const Result& result);

}  // namespace sheen::driver

// include/sheen/sheen.h

#include <array>
#include <exception>
#include <memory>
#include <new>

#include "driver/readers.h"
#include "driver/result.h"
#include "driver/store.h"
#include "sheen/sheen.h"

using sheen::driver::OutputKind;

static_assert(SHEEN_OUTPUT_REPORT == static_cast<int>(OutputKind::Report));

struct sheen_compiler {
  sheen::driver::Store store;
};

struct sheen_result {
  sheen::driver::Invocation invocation;
  sheen::driver::Result result;
  std::array<std::string, sheen::driver::kOutputKinds> outputs;  // Each is made when first asked for.
};

namespace {

std::unique_ptr<sheen::lex::FileReader> make_reader(sheen_read_file read_file, void* user_data,
                                                    sheen::driver::Store* store) {
  if (read_file == nullptr) return std::make_unique<sheen::driver::DiskReader>();
  const auto read = [=](const std::string& path) -> std::optional<std::string_view> {
    sheen_bytes contents{"", 0};
    if (read_file(user_data, path.c_str(), &contents) == 0) return std::nullopt;
    return std::string_view(static_cast<const char*>(contents.data), contents.size);
  };
  const auto read_text = [=](const std::string& path) {
    const std::optional<std::string_view> bytes = read(path);
    return bytes ? text_of(path, *bytes, store) : nullptr;
  };
  const auto read_binary = [=](const std::string& path) { return std::optional<std::string>(read(path)); };
  return std::make_unique<sheen::driver::CallbackReader>(read_text, read_binary);
}

}  // namespace

sheen_compiler* sheen_compiler_create(void) { return new (std::nothrow) sheen_compiler; }

void sheen_compiler_set_memory_limit(sheen_compiler* compiler, size_t bytes) {
  if (compiler != nullptr) compiler->store.set_limit(bytes);
}

size_t sheen_compiler_memory(const sheen_compiler* compiler) {
  return compiler != nullptr ? compiler->store.statistics().memory : 0;
}

void sheen_compiler_free(sheen_compiler* compiler) { delete compiler; }

sheen_result* sheen_compile(const char* const* arguments, size_t argument_count, sheen_read_file read_file,
                            void* user_data) {
  return sheen_compiler_compile(nullptr, arguments, argument_count, read_file, user_data);
}

sheen_result* sheen_compiler_compile(sheen_compiler* compiler, const char* const* arguments, size_t argument_count,
                                     sheen_read_file read_file, void* user_data) {
  try {
    auto compiled = std::make_unique<sheen_result>();
    compiled->invocation =
        sheen::driver::parse_arguments(std::vector<std::string>(arguments, arguments + argument_count));
    restrict_to_library(compiled->invocation);
    sheen::driver::Store* const store = compiler != nullptr ? &compiler->store : nullptr;
    const std::unique_ptr<sheen::lex::FileReader> reader = make_reader(read_file, user_data, store);
    compiled->result =
        store != nullptr ? compile(compiled->invocation, *reader, *store) : compile(compiled->invocation, *reader);
    return compiled.release();
  } catch (const std::exception&) {
    return nullptr;
  }
}

int sheen_succeeded(const sheen_result* result) { return result != nullptr && result->result.succeeded ? 1 : 0; }

const char* sheen_messages(const sheen_result* result) {
  return result != nullptr ? result->result.messages.c_str() : "error: out of memory\n";
}

sheen_bytes sheen_output(sheen_result* result, int kind) {
  if (result == nullptr || kind < 0 || static_cast<size_t>(kind) >= result->outputs.size()) return {"", 0};
  std::string& output = result->outputs[static_cast<size_t>(kind)];
  try {
    if (output.empty()) output = make_output(static_cast<OutputKind>(kind), result->invocation, result->result);
  } catch (const std::exception&) {
    return {"", 0};
  }
  return {output.c_str(), output.size()};
}

void sheen_free(sheen_result* result) { delete result; }

const char* sheen_version(void) { return SHEEN_VERSION; }

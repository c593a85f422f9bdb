#include <gtest/gtest.h>

#include <new>
#include <stdexcept>

#include "base/diagnostics.h"
#include "driver/result.h"

namespace sheen::driver {
namespace {

template <typename Failure>
class FailingReader final : public lex::FileReader {
 public:
  explicit FailingReader(const Failure& failure) : failure_(failure) {}
  const lex::SourceText* read(const std::string& /*path*/) override { throw Failure(failure_); }

 private:
  Failure failure_;
};

template <typename Failure>
Result compile_until(const Failure& failure) {
  FailingReader reader(failure);
  return compile(parse_arguments(std::vector<std::string>{"-T", "ps_6_0", "a.hlsl"}), reader);
}

TEST(Failures, AStepThatThrowsEndsTheCompileWithAMessage) {
  const Result exhausted = compile_until(std::bad_alloc());
  EXPECT_FALSE(exhausted.succeeded);
  EXPECT_FALSE(exhausted.is_internal_error);
  EXPECT_EQ(exhausted.messages, "error: out of memory\n");

  const Result broken = compile_until(std::logic_error("a broken rule"));
  EXPECT_TRUE(broken.is_internal_error);
  EXPECT_EQ(broken.messages, "error: internal compiler error in the step 'preprocess': a broken rule\n");

  EXPECT_EQ(compile_until(CompileAborted()).messages,
            "error: the compile passed one of its limits while trying a substitution\n");
}

}  // namespace
}  // namespace sheen::driver

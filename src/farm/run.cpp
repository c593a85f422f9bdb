// Turns a bundle into a result. Its compiles never look at the disk.

#include <fmt/core.h>

#include <map>
#include <unordered_map>

#include "batch/batch_file.h"
#include "batch/hash.h"
#include "batch/workers.h"
#include "driver/files.h"
#include "farm/farm.h"

namespace sheen::farm {
namespace {

// For one thread.
class BundleReader final : public lex::FileReader {
 public:
  explicit BundleReader(const Bundle& bundle) {
    for (const BundledPath& file : bundle.attachments) attachments_[file.path] = &bundle.contents[file.content];
    for (const BundledPath& file : bundle.sources) {
      auto text = texts_.find(file.content);
      if (text == texts_.end()) text = texts_.emplace(file.content, text_of(file, bundle)).first;
      sources_[file.path] = &text->second;
    }
  }

  const lex::SourceText* read(const std::string& path) override { return sources_[path]; }

  std::optional<std::string> read_bytes(const std::string& path) override {
    const std::string* bytes = attachments_[path];
    return bytes == nullptr ? std::nullopt : std::optional(*bytes);
  }

 private:
  // The mark keeps the text from being decoded twice.
  static lex::SourceText text_of(const BundledPath& file, const Bundle& bundle) {
    return file.problem.empty() ? lex::SourceText("\xEF\xBB\xBF" + bundle.contents[file.content])
                                : lex::SourceText::unreadable(file.problem);
  }

  std::map<uint32_t, lex::SourceText> texts_;
  std::unordered_map<std::string, const lex::SourceText*> sources_;
  std::unordered_map<std::string, const std::string*> attachments_;
};

// For one thread. Equal products, inputs and messages are kept once.
class ResultMaker final : public batch::Destination {
 public:
  std::optional<std::string> accept(batch::Job& job, const driver::Invocation& invocation,
                                    const driver::Result& result) override {
    const bool names_debug_file = !invocation.path_of(driver::OutputKind::Debug).empty();
    products_[&job] = position_of({result.object, batch::needs_stripped_parts(invocation) ? result.unstripped : "",
                                   names_debug_file ? result.debug_file : ""});
    return std::nullopt;
  }

  std::optional<std::string> object_of(const batch::Job& job) override {
    return result_.products[products_[&job]].object;
  }

  // Once the job has run.
  void add_answer(const batch::Job& job, const std::string& key) {
    const auto [inputs, is_new] =
        input_positions_.try_emplace(job.entry.inputs, static_cast<uint32_t>(result_.inputs.size()));
    if (is_new) result_.inputs.push_back(*job.entry.inputs);
    const uint32_t product = job.outcome == batch::Outcome::Failed ? position_of({}) : products_[&job];
    const std::span<const std::string> texts = job.entry.messages.texts();
    const auto [messages, has_new_messages] =
        message_positions_.try_emplace(job.entry.messages.hash(), static_cast<uint32_t>(result_.messages.size()));
    if (has_new_messages) result_.messages.emplace_back(texts.begin(), texts.end());
    result_.answers.push_back({key, inputs->second, product, messages->second});
  }

  const BundleResult& result() const { return result_; }

 private:
  uint32_t position_of(Product product) {
    const auto [known, is_new] = product_positions_.try_emplace(
        batch::hash_of(product.object) + batch::hash_of(product.unstripped) + batch::hash_of(product.debug_file),
        static_cast<uint32_t>(result_.products.size()));
    if (is_new) result_.products.push_back(std::move(product));
    return known->second;
  }

  BundleResult result_;
  std::unordered_map<const batch::Job*, uint32_t> products_;
  std::unordered_map<std::string, uint32_t> product_positions_;
  std::unordered_map<std::string, uint32_t> message_positions_;
  std::unordered_map<batch::SharedInputs, uint32_t> input_positions_;
};

}  // namespace

std::optional<std::string> run_bundle(const std::string& bundle_file, const std::string& result_file) {
  Bundle bundle;
  if (auto failure = read_record(bundle_file, bundle)) return failure;
  const auto fail = [&](std::string_view why) {
    return fmt::format("cannot run the bundle '{}': {}", bundle_file, why);
  };

  // One thread, since a farm gives each job one core.
  const batch::Request request;
  std::vector<batch::Job> jobs;
  std::vector<batch::Job*> waiting;
  jobs.reserve(bundle.tasks.size());
  for (Task& task : bundle.tasks) {
    batch::Permutation permutation{.arguments = std::move(task.arguments)};
    const driver::Invocation invocation = batch::invocation_of(permutation, request);
    if (const std::string problem = batch::BatchFile().problem_with(invocation); !problem.empty()) return fail(problem);
    waiting.push_back(&jobs.emplace_back(std::move(permutation), invocation, request));
  }
  BundleReader reader(bundle);
  batch::InputsTable inputs(reader);
  driver::Store store;
  ResultMaker maker;
  batch::run_jobs(waiting, {request, reader, inputs, store, maker});

  for (size_t i = 0; i < jobs.size(); ++i) {
    // A farm's cache would keep such a failure for good.
    if (jobs[i].may_pass_later) return fail("out of memory");
    maker.add_answer(jobs[i], bundle.tasks[i].key);
  }
  const std::string bytes = seal(maker.result());
  return driver::write_files({{{result_file, bytes}}});
}

}  // namespace sheen::farm

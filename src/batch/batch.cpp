// Plans a batch, and reports on it.

#include "batch/batch.h"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include "batch/hash.h"
#include "batch/index.h"
#include "batch/job.h"
#include "batch/lookups.h"
#include "driver/files.h"
#include "driver/render.h"
#include "driver/response_files.h"

namespace sheen::batch {
namespace {

// The source's name, then a hash of the arguments: the same in every run, whatever the other lines are.
std::string output_name(const IndexEntry& entry, const driver::Invocation& invocation) {
  constexpr size_t kHashDigits = 16;
  std::string joined;
  for (const std::string& argument : entry.arguments) joined.append(argument).push_back('\0');
  const std::string name = invocation.input.substr(driver::folder_of(invocation.input).size());
  return fmt::format("{}-{}.{}", driver::with_extension(name, ""), hash_of(joined).substr(0, kHashDigits),
                     invocation.options.target == Target::Spirv ? "spv" : "dxil");
}

std::string problem_with(const driver::Invocation& invocation) {
  if (!invocation.error.empty()) return invocation.error;
  if (invocation.input.empty()) return "the line names no source file";
  if (invocation.action != driver::Action::Compile && invocation.action != driver::Action::CompileRootSignature) {
    return "a batch only compiles; it takes no option that asks for something else";
  }
  const bool names_output = std::any_of(invocation.output_paths.begin(), invocation.output_paths.end(),
                                        [](const std::string& path) { return !path.empty(); });
  if (names_output || !invocation.messages_path.empty() || !invocation.private_output_path.empty())
    return "a batch names its outputs itself, in index.json";
  return {};
}

// Where the compile looks for files, which the batch file's own place decides too, and what it attaches.
std::string places_of(const driver::Invocation& invocation) {
  std::string joined = invocation.input;
  for (const std::string& folder : invocation.preprocess.include_folders) joined.append(1, '\0').append(folder);
  // The record of lookups notices changes only to source files, so the binary files that are attached count here.
  const driver::ContainerEdits& edits = invocation.edits;
  for (const std::string* path :
       {&edits.root_signature_path, &edits.verified_root_signature_path, &edits.private_data_path}) {
    if (path->empty()) continue;
    const driver::FileContents file = driver::read_file(*path);
    joined.append(1, '\0').append(hash_of(file.bytes)).append(file.problem);
  }
  if (!invocation.preprocess.binding_table_path.empty())
    joined.append(1, '\0').append(invocation.preprocess.binding_table_path);
  return joined;
}

// The item's position in `items`, where it is added if it is new.
template <typename Item, typename Positions>
uint32_t position_of(const Item& item, std::vector<Item>& items, Positions& positions) {
  const auto [known, is_new] = positions.try_emplace(item, static_cast<uint32_t>(items.size()));
  if (is_new) items.push_back(item);
  return known->second;
}

std::vector<std::string> texts_at(std::span<const uint32_t> positions, std::span<const std::string> texts) {
  std::vector<std::string> chosen;
  chosen.reserve(positions.size());
  for (const uint32_t position : positions) chosen.push_back(texts[position]);
  return chosen;
}

class Batch {
 public:
  explicit Batch(const Request& request) : request_(request), index_path_(request.output_folder + "/index.json") {}

  Summary run() {
    if (!plan()) return std::move(summary_);
    if (const auto failure = driver::make_folders(request_.output_folder)) {
      fail(*failure);
      return std::move(summary_);
    }
    if (!request_.force) find_up_to_date();
    std::vector<Job*> waiting;
    for (Job& job : jobs_) {
      if (job.outcome == Outcome::NotStarted) waiting.push_back(&job);
    }
    run_jobs(waiting, request_, reader_);
    count_outcomes();
    report_messages();
    summary_.succeeded = write_new_index() && summary_.failed == 0 && summary_.not_started == 0;
    return std::move(summary_);
  }

 private:
  bool fail(std::string_view text) {
    summary_.messages += driver::render_error(text, {.colour = request_.colour});
    return false;
  }

  std::string error_at(uint32_t line, std::string_view text) const {
    return fmt::format("{}:{}:1: {}", request_.config_path, line,
                       driver::render_error(text, {.colour = request_.colour}));
  }

  std::optional<std::string> expand_response_files(std::vector<std::string>& arguments) const {
    for (std::string& argument : arguments) {
      if (!argument.starts_with('@')) continue;
      argument = '@' + driver::path_within(driver::folder_of(request_.config_path), argument.substr(1));
    }
    return driver::expand_response_files(arguments);
  }

  bool plan() {
    driver::FileContents file = driver::read_file(request_.config_path);
    const lex::SourceText source(std::move(file.bytes));
    const std::string_view problem = file.problem.empty() ? source.problem() : file.problem;
    if (!problem.empty()) return fail(fmt::format("cannot read '{}': {}", request_.config_path, problem));
    Config config = parse_config(source.text());
    for (const ConfigError& error : config.errors) summary_.messages += error_at(error.line, error.text);
    if (!config.errors.empty()) return false;

    std::unordered_set<std::string> outputs;
    for (Permutation& permutation : config.permutations) {
      const std::optional<std::string> unread = expand_response_files(permutation.arguments);
      driver::Invocation invocation = invocation_of(permutation, request_);
      if (unread) invocation.error = *unread;
      IndexEntry entry{invocation.input, invocation.options.entry, invocation.preprocess.defines,
                       permutation.arguments};
      entry.arguments.insert(entry.arguments.end(), request_.arguments.begin(), request_.arguments.end());
      Job job{std::move(permutation), output_name(entry, invocation), places_of(invocation), invocation.style.colour};
      if (!outputs.insert(job.output).second) continue;
      if (const std::string fault = problem_with(invocation); !fault.empty()) {
        job.messages.push_back(error_at(job.permutation.line, fault));
        job.outcome = Outcome::Failed;
      }
      jobs_.push_back(std::move(job));
      index_.entries.push_back(std::move(entry));
    }
    return true;
  }

  // It covers the texts that the index repeats too, since JSON alters any that are not UTF-8.
  static std::string stamp_of(const Job& job, const std::string& search_hash, std::span<const std::string> messages) {
    std::string bytes = search_hash + job.places;
    for (const std::string& message : messages) {
      bytes.append({'\0', static_cast<char>(job.colour)}).append(message);
    }
    return hash_of(bytes);
  }

  void find_up_to_date() {
    const Index old = read_index(driver::read_file(index_path_).bytes);
    std::unordered_map<std::string_view, const IndexEntry*> by_output;
    for (const IndexEntry& entry : old.entries) by_output[entry.output] = &entry;
    std::vector<std::string> search_hashes(old.searches.size());
    for (Job& job : jobs_) {
      const auto found = by_output.find(job.output);
      if (job.outcome == Outcome::Failed || found == by_output.end()) continue;
      const IndexEntry& entry = *found->second;
      std::vector<std::string> lookups = texts_at(old.searches[entry.search], old.paths);
      std::vector<std::string> messages = texts_at(entry.messages, old.messages);
      std::string& search_hash = search_hashes[entry.search];
      if (search_hash.empty()) search_hash = states_.hash(lookups);
      if (stamp_of(job, search_hash, messages) != entry.stamp) continue;
      if (hash_of(driver::read_file(request_.output_folder + '/' + job.output).bytes) != entry.hash) continue;
      job.outcome = Outcome::UpToDate;
      job.hash = entry.hash;
      job.lookups = std::move(lookups);
      job.messages = std::move(messages);
      for (const uint32_t file : entry.files) job.files.push_back(old.files[file].path);
    }
  }

  void count_outcomes() {
    size_t* const counters[] = {&summary_.not_started, &summary_.up_to_date, &summary_.compiled, &summary_.shared,
                                &summary_.failed};
    for (const Job& job : jobs_) ++*counters[static_cast<size_t>(job.outcome)];
  }

  // Each distinct message once, in the batch file's order, with the permutations that gave it.
  void report_messages() {
    constexpr size_t kListed = 8;
    std::unordered_map<std::string_view, std::vector<const Permutation*>> hits;
    std::vector<std::string_view> order;
    for (const Job& job : jobs_) {
      for (const std::string& message : job.messages) {
        std::vector<const Permutation*>& permutations = hits[message];
        if (permutations.empty()) order.push_back(message);
        permutations.push_back(&job.permutation);
      }
    }
    for (const std::string_view message : order) {
      const std::vector<const Permutation*>& permutations = hits[message];
      summary_.messages += message;
      for (const Permutation* hit : std::span(permutations).first(std::min(permutations.size(), kListed))) {
        summary_.messages += fmt::format("  in {}:{}{}{}\n", request_.config_path, hit->line,
                                         hit->choices.empty() ? "" : " with ", hit->choices);
      }
      if (permutations.size() > kListed) {
        summary_.messages += fmt::format("  and in {} more permutations\n", permutations.size() - kListed);
      }
    }
  }

  bool write_new_index() {
    std::vector<std::string> files;
    std::unordered_map<std::string, uint32_t> file_positions, message_positions, path_positions;
    std::map<std::vector<uint32_t>, uint32_t> search_positions;
    std::vector<std::string> search_hashes;
    for (size_t i = 0; i < jobs_.size(); ++i) {
      const Job& job = jobs_[i];
      if (job.outcome == Outcome::Failed || job.outcome == Outcome::NotStarted) continue;
      IndexEntry& entry = index_.entries[i];
      entry.output = job.output;
      entry.hash = job.hash;
      for (const std::string& path : job.files) entry.files.push_back(position_of(path, files, file_positions));
      for (const std::string& message : job.messages) {
        entry.messages.push_back(position_of(message, index_.messages, message_positions));
      }
      std::vector<uint32_t> search;
      search.reserve(job.lookups.size());
      for (const std::string& path : job.lookups) search.push_back(position_of(path, index_.paths, path_positions));
      entry.search = position_of(search, index_.searches, search_positions);
      if (entry.search == search_hashes.size()) search_hashes.push_back(states_.hash(job.lookups));
      entry.stamp = stamp_of(job, search_hashes[entry.search], job.messages);
    }
    for (const std::string& path : files) index_.files.push_back({path, states_.text_hash(path)});
    const std::string text = write_index(index_);
    const auto failure = driver::write_files({{{index_path_, text}}});
    return !failure || fail(*failure);
  }

  const Request& request_;
  std::string index_path_;
  driver::DiskReader reader_;
  FileStates states_{reader_};
  std::vector<Job> jobs_;
  Index index_;  // An entry for each job.
  Summary summary_;
};

}  // namespace

driver::Invocation invocation_of(const Permutation& permutation, const Request& request) {
  const std::string_view folder = driver::folder_of(request.config_path);
  std::vector<std::string> arguments = permutation.arguments;
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (!arguments[i].starts_with("-I") && !arguments[i].starts_with("/I")) continue;
    const size_t start = arguments[i].find_first_not_of(' ', 2);
    if (start != std::string::npos && (arguments[i][0] == '-' || !driver::is_file(arguments[i]))) {
      arguments[i] = "-I" + driver::path_within(folder, arguments[i].substr(start));
    } else if (start == std::string::npos && i + 1 < arguments.size()) {
      ++i;
      arguments[i] = driver::path_within(folder, arguments[i]);
    }
  }
  arguments.insert(arguments.end(), request.arguments.begin(), request.arguments.end());
  driver::Invocation invocation = driver::parse_arguments(arguments);
  std::replace(invocation.input.begin(), invocation.input.end(), '\\', '/');
  driver::ContainerEdits& edits = invocation.edits;
  for (std::string* path : {&invocation.input, &invocation.preprocess.binding_table_path, &edits.root_signature_path,
                            &edits.verified_root_signature_path, &edits.private_data_path}) {
    if (!path->empty()) *path = driver::path_within(folder, *path);
  }
  if (invocation.style.colour == driver::Colour::OnTerminal) invocation.style.colour = request.colour;
  invocation.report_time = false;  // Permutations share their work, so none has a time of its own.
  return invocation;
}

Summary build(const Request& request) { return Batch(request).run(); }

}  // namespace sheen::batch

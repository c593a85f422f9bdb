// Cuts a batch into bundles.

#include <fmt/core.h>

#include <exception>
#include <map>
#include <mutex>
#include <set>
#include <unordered_set>

#include "batch/batch_file.h"
#include "batch/folder_lock.h"
#include "batch/hash.h"
#include "batch/names.h"
#include "batch/workers.h"
#include "driver/files.h"
#include "driver/native_path.h"
#include "driver/readers.h"
#include "driver/render.h"
#include "farm/build_files.h"
#include "farm/farm.h"
#include "farm/survey.h"

namespace sheen::farm {
namespace {

constexpr size_t kHashDigitsInName = 20;

struct CutError {
  std::string text;
};

void check(std::optional<std::string> failure) {
  if (failure) throw CutError{std::move(*failure)};
}

// A name ends in the hash of the bundle, so no tool can take an old result for a new bundle's.
std::string name_of_bundle(const std::string& first_source, std::string_view bytes) {
  constexpr size_t kLongestHint = 32;
  const std::string hint = driver::with_extension(first_source.substr(folder_of(first_source).size()), "");
  return fmt::format("{}_{}", batch::identifier_of(hint.substr(0, kLongestHint)),
                     batch::hash_of(bytes).substr(0, kHashDigitsInName));
}

bool is_name_of_bundle(const std::string& name) {
  const size_t end = name.find_last_not_of("0123456789abcdef");
  return end != std::string::npos && name[end] == '_' && name.size() - end - 1 == kHashDigitsInName;
}

class Cutter {
 public:
  explicit Cutter(const CutRequest& request) : request_(request), view_(request.batch, disk_) {}

  CutSummary run() {
    plan_ = batch::BatchFile().plan(request_.batch);
    summary_.messages = plan_.messages;
    if (!plan_.is_sound) return std::move(summary_);
    try {
      cut();
      summary_.succeeded = true;
    } catch (const CutError& error) {
      summary_.messages += driver::render_error(error.text, {.colour = request_.batch.colour});
    }
    return std::move(summary_);
  }

 private:
  static constexpr std::string_view kFastbuildPath = "fbuild.bff";
  static constexpr std::string_view kNinjaPath = "build.ninja";

  std::string path_of(std::string_view name) const { return fmt::format("{}/{}", request_.folder, name); }

  void cut() {
    if ((request_.program + request_.launcher).find_first_of("\r\n") != std::string::npos)
      throw CutError{"a build file cannot hold a command with a line break"};
    batch::FolderLock lock;
    check(lock.take(request_.folder, request_.batch));
    check_is_ours(kFastbuildPath, kBuildFileMark);
    check_is_ours(kNinjaPath, kBuildFileMark);
    check_is_ours(kManifestPath, "sheen manifest ");
    for (const char* folder : {"bundles", "results"}) check(driver::make_folders(path_of(folder)));

    const std::vector<Survey> surveys = survey_all();
    std::vector<std::string> names;
    for (const std::vector<size_t>& members : partition(surveys, request_.bundle_milliseconds)) {
      names.push_back(write_bundle(members, surveys));
      summary_.permutations += members.size();
    }
    summary_.bundles = names.size();
    summary_.left_out = surveys.size() - summary_.permutations;
    write_build_files(names);
    remove_others(names);
  }

  void check_is_ours(std::string_view name, std::string_view mark) const {
    const driver::FileContents file = driver::read_large_file(path_of(name));
    if (file.exists && file.bytes.substr(0, file.bytes.find('\n')).find(mark) == std::string::npos)
      throw CutError{fmt::format("'{}' is not Sheen's; give the farm a folder of its own", path_of(name))};
  }

  std::vector<Survey> survey_all() {
    std::vector<Survey> surveys(plan_.jobs.size());
    batch::InputsTable inputs(view_);
    driver::Store store;
    std::mutex mutex;
    size_t done = 0;
    std::optional<std::string> failure;
    batch::for_each_on_threads(surveys.size(), request_.batch, [&](size_t position) {
      try {
        surveys[position] = survey(plan_.jobs[position], view_, inputs, store);
      } catch (const std::exception& error) {
        const std::lock_guard lock(mutex);
        failure = error.what();
      }
      const std::lock_guard lock(mutex);
      if (request_.batch.progress) request_.batch.progress(++done, surveys.size());
    });
    check(failure);
    if (request_.batch.is_stopping()) throw CutError{"stopped before the batch was cut"};
    return surveys;
  }

  Bundle make_bundle(std::span<const size_t> members, std::span<const Survey> surveys) {
    Bundle bundle;
    std::set<std::string> lookups, attachments;
    std::unordered_set<const batch::Inputs*> seen;
    for (const size_t member : members) {
      bundle.tasks.push_back(view_.task_of(plan_.jobs[member]));
      for (std::string& path : batch::attachments_of(invocation_of(bundle.tasks.back())))
        attachments.insert(std::move(path));
      const batch::Inputs& inputs = *surveys[member].inputs;
      if (seen.insert(&inputs).second) lookups.insert(inputs.lookups.begin(), inputs.lookups.end());
    }
    // As the lexer reads them, so that line ends and encodings make no difference between two checkouts.
    std::map<const lex::SourceText*, uint32_t> positions;
    for (const std::string& path : lookups) {
      const lex::SourceText* source = view_.read(path);
      if (source == nullptr) continue;
      const auto [known, is_new] = positions.try_emplace(source, static_cast<uint32_t>(bundle.contents.size()));
      if (is_new) bundle.contents.emplace_back(source->text());
      bundle.sources.push_back({path, known->second, std::string(source->problem())});
    }
    for (const std::string& path : attachments) {
      bundle.attachments.push_back({path, static_cast<uint32_t>(bundle.contents.size())});
      bundle.contents.push_back(view_.read_bytes(path).value_or(""));
    }
    return bundle;
  }

  // Returns its name.
  std::string write_bundle(std::span<const size_t> members, std::span<const Survey> surveys) {
    const std::string bytes = seal(make_bundle(members, surveys));
    std::string name = name_of_bundle(surveys[members.front()].inputs->files.front(), bytes);
    summary_.new_bundles += write_if_changed(bundle_path(name), bytes) ? 1 : 0;
    return name;
  }

  // Build tools go by a file's time.
  bool write_if_changed(std::string_view name, std::string_view bytes) const {
    if (driver::read_large_file(path_of(name)).bytes == bytes) return false;
    check(driver::write_files({{{path_of(name), bytes}}}));
    return true;
  }

  void write_build_files(const std::vector<std::string>& names) const {
    const batch::Request& batch = request_.batch;
    const Manifest manifest{.working_folder = batch::path_from(request_.folder, "."),
                            .config_path = batch.config_path,
                            .output_folder = batch.output_folder,
                            .arguments = batch.arguments,
                            .force = batch.force,
                            .prune = batch.prune,
                            .depfile_path = batch.depfile_path,
                            .stamp_path = batch.stamp_path,
                            .bundles = names};
    write_if_changed(kManifestPath, seal(manifest));
    write_if_changed(kFastbuildPath, fastbuild_file(request_, names));
    write_if_changed(kNinjaPath, ninja_file(request_, names));
  }

  // The bundles and results of earlier cuts.
  void remove_others(const std::vector<std::string>& names) const {
    namespace fs = std::filesystem;
    const std::unordered_set<std::string> current(names.begin(), names.end());
    for (const auto path_for : {bundle_path, result_path}) {
      const std::string folder = path_of(folder_of(path_for("")));
      std::error_code error, ignored;
      for (fs::directory_iterator entry(driver::native_path(folder), error), end; !error && entry != end;
           entry.increment(error)) {
        const std::string name = driver::utf8_path(entry->path().stem());
        if (is_name_of_bundle(name) && !current.contains(name))
          fs::remove(driver::native_path(path_of(path_for(name))), ignored);
      }
    }
  }

  const CutRequest& request_;
  driver::DiskReader disk_;
  PortableView view_;
  batch::Plan plan_;
  CutSummary summary_;
};

}  // namespace

CutSummary cut(const CutRequest& request) { return Cutter(request).run(); }

}  // namespace sheen::farm

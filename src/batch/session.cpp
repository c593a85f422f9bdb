#include "batch/session.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "batch/batch_file.h"
#include "batch/hash.h"
#include "batch/names.h"
#include "batch/output_folder.h"
#include "batch/publisher.h"
#include "batch/report.h"
#include "batch/up_to_date.h"
#include "driver/files.h"
#include "driver/readers.h"
#include "driver/render.h"

namespace sheen::batch {
namespace {

BatchName name_of_batch(const Plan& plan, const Request& request) {
  BatchName name{"", path_from(request.output_folder, request.config_path), plan.target, plan.options};
  const std::string parts[] = {name.file, name.target, hash_of_list(name.options)};
  name.id = hash_of_list(parts);
  return name;
}

void reset(Job& job) {
  job.outcome = Outcome::NotStarted;
  job.may_pass_later = false;
  job.entry.outputs.clear();
  job.entry.messages = {};
  job.entry.stamp.clear();
}

// The paths in one list of every job's inputs.
std::set<std::string> paths_in(const Plan& plan, std::vector<std::string> Inputs::*list) {
  std::set<std::string> paths;
  for (const auto& [path, hash] : plan.files) paths.insert(path);
  std::unordered_set<const Inputs*> seen{nullptr};
  for (const Job& job : plan.jobs) {
    const Inputs* const inputs = job.entry.inputs.get();
    if (seen.insert(inputs).second) paths.insert((inputs->*list).begin(), (inputs->*list).end());
  }
  return paths;
}

}  // namespace

// Each file is read once in a run, so all its jobs see the same text.
struct Session::Run {
  explicit Run(const Session& session) : folder(session.request_, session.format_.index_name(), *session.name_) {}

  driver::DiskReader reader;
  InputsTable inputs{reader};
  OutputFolder folder;
};

Summary Session::build(const Runner& runner) {
  has_index_ = false;
  plan_ = format_.plan(request_);
  plan_.writers = {};
  if (!plan_.is_sound) return {.messages = plan_.messages};
  name_ = std::make_shared<const BatchName>(name_of_batch(plan_, request_));
  for (Job& job : plan_.jobs) job.entry.batch = name_;

  Run run(*this);
  if (const auto fault = run.folder.open()) return failure(*fault);
  if (const auto fault = run.folder.read_index()) return failure(*fault);
  if (!request_.force) find_up_to_date(plan_.jobs, run.folder, run.inputs);
  Summary summary = finish(run, runner, true);
  summary.messages.insert(0, plan_.messages);
  request_.force = false;
  return summary;
}

std::optional<Summary> Session::rebuild(const PathFilter& may_have_changed) {
  if (has_plan_changed(may_have_changed)) return build();
  if (!plan_.is_sound) return std::nullopt;
  Run run(*this);
  if (!reset_changed_jobs(may_have_changed, run.inputs)) return std::nullopt;
  // The folder may have been emptied meanwhile.
  if (!has_index_ || !driver::is_file(index_path())) return build();
  has_index_ = false;
  if (const auto fault = run.folder.open()) return failure(*fault);
  return finish(run, {}, false);
}

std::set<std::string> Session::paths() const { return paths_in(plan_, &Inputs::lookups); }

bool Session::has_plan_changed(const PathFilter& may_have_changed) const {
  return std::ranges::any_of(plan_.files, [&](const auto& file) {
    return may_have_changed(file.first) && hash_of(driver::read_file(file.first).bytes) != file.second;
  });
}

// Returns whether there are any.
bool Session::reset_changed_jobs(const PathFilter& may_have_changed, InputsTable& inputs) {
  std::unordered_map<SharedInputs, bool> has_changed{{nullptr, false}};
  bool has_any = false;
  for (Job& job : plan_.jobs) {
    SharedInputs& old = job.entry.inputs;
    const auto [known, is_new] = has_changed.try_emplace(old);
    if (is_new)
      known->second = std::ranges::any_of(old->lookups, may_have_changed) && inputs.refresh(old)->state != old->state;
    if (!known->second) continue;
    old = inputs.refresh(old);
    reset(job);
    has_any = true;
  }
  if (!has_any) return false;
  for (Job& job : plan_.jobs) {
    if (job.may_pass_later) reset(job);
    if (job.outcome == Outcome::Compiled || job.outcome == Outcome::Shared) job.outcome = Outcome::UpToDate;
  }
  return true;
}

Summary Session::finish(Run& run, const Runner& runner, bool repeats_warnings) {
  std::vector<Job*> waiting;
  for (Job& job : plan_.jobs) {
    if (job.outcome == Outcome::NotStarted) waiting.push_back(&job);
  }
  Publisher publisher(format_, run.folder);
  const Workshop shop{request_, run.reader, run.inputs, store_, publisher};
  if (!runner) {
    run_jobs(waiting, shop);
  } else if (const auto fault = runner(waiting, shop)) {
    return failure(*fault);
  }

  Summary summary;
  size_t* const counters[] = {&summary.not_started, &summary.up_to_date, &summary.compiled, &summary.shared,
                              &summary.failed};
  std::vector<const Job*> reported;
  for (const Job& job : plan_.jobs) {
    ++*counters[static_cast<size_t>(job.outcome)];
    if (repeats_warnings || job.outcome != Outcome::UpToDate) reported.push_back(&job);
  }
  summary.messages = report_messages(reported, request_.config_path);
  if (const auto fault = run.folder.commit(plan_.jobs, summary)) return failure(*fault, summary);
  has_index_ = true;
  summary.succeeded = summary.failed == 0 && summary.not_started == 0;
  if (const auto fault = write_for_build_tool(summary.succeeded)) return failure(*fault, summary);
  return summary;
}

// The depfile and the stamp.
std::optional<std::string> Session::write_for_build_tool(bool has_succeeded) const {
  std::vector<driver::OutputFile> files;
  std::string rule;
  if (!request_.depfile_path.empty()) {
    const std::set<std::string> read = paths_in(plan_, &Inputs::files);
    driver::Invocation target;
    target.path_of(driver::OutputKind::Object) =
        request_.stamp_path.empty() ? driver::normal_path(index_path()) : request_.stamp_path;
    rule = driver::make_output(driver::OutputKind::Dependencies, target,
                               {.succeeded = true, .files = {read.begin(), read.end()}});
    files.push_back({request_.depfile_path, rule});
  }
  if (!request_.stamp_path.empty() && has_succeeded) files.push_back({request_.stamp_path, "built\n"});
  return driver::write_files(files);
}

Summary Session::failure(std::string_view text, Summary summary) const {
  summary.messages += driver::render_error(text, {.colour = request_.colour});
  summary.succeeded = false;
  return summary;
}

Summary build(const Request& request) {
  BatchFile format;
  return Session(request, format).build();
}

}  // namespace sheen::batch

#pragma once

// One batch, through any number of runs: it is planned, what is not up to date is built, and the index is written.

#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>

#include "batch/format.h"
#include "batch/workers.h"

namespace sheen::batch {

class Session {
 public:
  // Takes the place of `run_jobs`. If it describes a failure, the run ends there.
  using Runner = std::function<std::optional<std::string>(std::span<Job* const> jobs, const Workshop& shop)>;
  using PathFilter = std::function<bool(const std::string& path)>;

  Session(Request request, Format& format) : request_(std::move(request)), format_(format) {}

  Summary build(const Runner& runner = {});

  // After `build`: builds again what has changed, and looks only at the paths that pass the filter. Gives none if that
  // is nothing. The summary's messages are those of what was built or has failed.
  std::optional<Summary> rebuild(const PathFilter& may_have_changed);

  // Every path that the last run depends on, also those that led to no file.
  std::set<std::string> paths() const;

 private:
  struct Run;

  bool has_plan_changed(const PathFilter& may_have_changed) const;
  bool reset_changed_jobs(const PathFilter& may_have_changed, InputsTable& inputs);
  Summary finish(Run& run, const Runner& runner, bool repeats_warnings);
  std::optional<std::string> write_for_build_tool(bool has_succeeded) const;
  Summary failure(std::string_view text, Summary summary = {}) const;
  std::string index_path() const { return request_.output_folder + '/' + std::string(format_.index_name()); }

  Request request_;
  Format& format_;
  driver::Store store_;
  Plan plan_;
  std::shared_ptr<const BatchName> name_;
  bool has_index_ = false;  // Whether the last run got as far as writing one.
};

}  // namespace sheen::batch

#include "batch/format.h"

#include <fmt/core.h>

#include "batch/hash.h"
#include "batch/names.h"
#include "driver/files.h"
#include "driver/render.h"

namespace sheen::batch {

std::optional<lex::SourceText> Plan::read_config(const Request& request) {
  driver::FileContents file = driver::read_file(request.config_path);
  note_file(request.config_path, file.bytes);
  lex::SourceText source(std::move(file.bytes));
  const std::string_view problem = file.problem.empty() ? source.problem() : file.problem;
  if (problem.empty()) return source;
  messages += driver::render_error(fmt::format("cannot read '{}': {}", request.config_path, problem),
                                   {.colour = request.colour});
  is_sound = false;
  return std::nullopt;
}

void Plan::add(Job job, const driver::Invocation& invocation, const Request& request) {
  for (const std::string& path : attachments_of(invocation)) {
    const driver::FileContents file = driver::read_file(path);
    note_file(path, file.bytes);
    job.entry.key = hash_of(job.entry.key + files[path] + file.problem);
  }
  for (const std::string& name : job.names) {
    const auto [writer, is_new] = writers.try_emplace(folded_name(name), jobs.size());
    if (is_new) continue;
    const Job& other = writer->second < jobs.size() ? jobs[writer->second] : job;
    if (&other != &job && other.entry.key == job.entry.key) return;
    if (job.is_refused) continue;
    job.refuse(fmt::format("'{}' is also an output of line {}; give each output a name of its own", name,
                           other.permutation.line),
               request);
  }
  jobs.push_back(std::move(job));
}

void Plan::note_file(const std::string& path, std::string_view bytes) { files[path] = hash_of(bytes); }

}  // namespace sheen::batch

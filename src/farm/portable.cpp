#include "farm/portable.h"

#include <algorithm>

#include "batch/hash.h"
#include "batch/names.h"
#include "driver/files.h"
#include "driver/native_path.h"

namespace sheen::farm {
namespace {

bool is_absolute(const std::string& path) { return driver::native_path(path).has_root_path(); }

}  // namespace

PortableView::PortableView(const batch::Request& request, lex::FileReader& disk)
    : request_(request), disk_(disk), folder_(folder_of(request.config_path)), common_arguments_(request.arguments) {
  // Unlike a line's, these are relative to the current folder.
  batch::change_include_folders(common_arguments_, [&](const std::string& path) {
    return folder_.empty() && !is_absolute(path) ? path : portable_path(path);
  });
}

Task PortableView::task_of(const batch::Job& job) {
  const driver::Invocation local = batch::invocation_of(job.permutation, request_);
  Task task{.arguments = job.permutation.arguments};
  batch::change_include_folders(
      task.arguments, [&](const std::string& path) { return is_absolute(path) ? portable_path(path) : path; });
  task.arguments.insert(task.arguments.end(), common_arguments_.begin(), common_arguments_.end());

  const std::vector<std::string> attachments = batch::attachments_of(local);
  make_files_portable(task.arguments, {local.input, local.preprocess.binding_table_path});
  make_files_portable(task.arguments, attachments);
  // The container holds this name, which a worker could not work out from other arguments than the line's own.
  if (const std::string& name = local.options.dxil.debug_name; !name.empty())
    task.arguments.insert(task.arguments.end(), {"-Fd", name});

  std::string facts = batch::hash_of_list(task.arguments);
  for (const std::string& path : attachments) {
    const std::optional<std::string> bytes = disk_.read_bytes(path);
    facts += bytes ? batch::hash_of(*bytes) : "missing";
  }
  task.key = batch::hash_of(facts);
  return task;
}

// An argument may be the path, or an option with the path joined to it.
void PortableView::make_files_portable(std::vector<std::string>& arguments, const std::vector<std::string>& paths) {
  const auto is_alike = [](char a, char b) { return (a == '\\' ? '/' : a) == (b == '\\' ? '/' : b); };
  for (const std::string& path : paths) {
    if (!is_absolute(path)) continue;
    for (std::string& argument : arguments) {
      if (argument.size() < path.size() || argument.find('=') < argument.size() - path.size()) continue;
      if (std::equal(path.rbegin(), path.rend(), argument.rbegin(), is_alike))
        argument.replace(argument.size() - path.size(), path.size(), portable_path(path));
    }
  }
}

std::string PortableView::portable_path(const std::string& local) {
  const std::lock_guard lock(mutex_);
  const auto [known, is_new] = portable_paths_.try_emplace(local);
  if (is_new) known->second = batch::path_from(folder_, local);
  return known->second;
}

std::string PortableView::local_path(const std::string& path) const {
  return driver::path_within(folder_,
                             std::string_view(path).substr(!folder_.empty() && path.starts_with("./") ? 2 : 0));
}

driver::Invocation invocation_of(const Task& task) { return batch::invocation_of({.arguments = task.arguments}, {}); }

}  // namespace sheen::farm

#include "farm/survey.h"

#include "batch/hash.h"
#include "driver/fingerprint.h"
#include "driver/stored_compilation.h"

namespace sheen::farm {

Survey survey(const batch::Job& job, PortableView& view, batch::InputsTable& inputs, driver::Store& store) {
  if (job.is_refused) return {};
  const Task task = view.task_of(job);
  const driver::Invocation invocation = invocation_of(task);
  for (const std::string& path : batch::attachments_of(invocation)) {
    if (!view.read_bytes(path)) return {};
  }
  batch::RecordingReader reader(view);
  driver::StoredCompilation compilation(invocation, reader, store);
  if (!compilation.preprocess()) return {};
  const driver::Fingerprint fingerprint(invocation, *compilation);
  return {inputs.find(reader.take_paths(), compilation->finish().files), batch::hash_of(invocation.settings),
          batch::hex_of(fingerprint.of_all_code()), task.key, fingerprint.token_count()};
}

}  // namespace sheen::farm

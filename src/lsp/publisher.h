#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>

#include "lsp/documents.h"

namespace sheen::lsp {

// Decides when each open file's messages are made and sent. The front end's come straight after an edit. When the user
// pauses, other files follow, and a second thread compiles each shader and its other permutations.
class Publisher {
 public:
  Publisher(Documents& documents, Inbox& inbox) : documents_(documents), inbox_(inbox) {}

  // Any text may have changed, and so may the choice of a permutation.
  void note_change();
  void note_edit(Document& document);
  // For a change that only another permutation may see.
  void doubt_builds();
  // When `work` should next be called, if no message has come by then.
  std::optional<Clock::time_point> deadline() const;
  // Deals with one file.
  void work();
  // The second thread. It never returns.
  void run_build_checks();

  bool sends_status = false;
  bool refreshes_tokens = false;

 private:
  struct Job {
    editor::BuildCheck check;
    std::shared_ptr<editor::CancelFlag> is_stale;
  };

  void diagnose(const std::string& name, Document& document);
  void publish(const Document& document) const;

  Documents& documents_;
  Inbox& inbox_;
  Clock::time_point last_change_;
  std::shared_ptr<editor::CancelFlag> is_stale_ = std::make_shared<editor::CancelFlag>(false);
  std::mutex mutex_;  // For the jobs.
  std::condition_variable has_job_;
  std::deque<Job> jobs_;
};

}  // namespace sheen::lsp

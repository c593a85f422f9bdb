#include "batch/messages.h"

#include "batch/hash.h"

namespace sheen::batch {

Messages::Messages(std::vector<std::string> texts) {
  if (!texts.empty()) list_ = std::make_shared<const List>(List{hash_of_list(texts), std::move(texts)});
}

void Messages::add(std::string text) {
  std::vector<std::string> longer(texts().begin(), texts().end());
  longer.push_back(std::move(text));
  *this = Messages(std::move(longer));
}

Messages MessageTable::find(std::vector<std::string> texts) {
  const Messages messages(std::move(texts));
  const std::lock_guard lock(mutex_);
  return by_hash_.try_emplace(messages.hash(), messages).first->second;
}

}  // namespace sheen::batch

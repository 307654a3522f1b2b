#include "stored/definition_numbers.hpp"

#include "stored/envelope.hpp"
#include "stored/interval_timer.hpp"
#include "stored/record_writing.hpp"

namespace reckon::detail {

DefinitionNumbers::Identity DefinitionNumbers::use(const DefinitionPtr& definition,
                                                   const std::function<void()>& before_text) {
    const std::lock_guard lock{mutex_};
    Written& written = written_[definition];
    if (!written.number) {
        std::erase_if(written_, [](const auto& entry) { return entry.first.expired(); });
        if (written.text.empty()) {
            written.text = embedded_text(*definition);
            written.checksum = checksum(written.text);
        }
        before_text();
        queue_.add_chunk(definition_tag, written.text);
        written.number = numbered_++;
        written.first_interval = intervals_;
        written.next_copy = 1;
    } else if (const std::uint64_t age = intervals_ - written.first_interval; age >= written.next_copy) {
        // In case the first is damaged. The intervals grow, so that copies take little room.
        before_text();
        queue_.add_chunk(copy_tag, written.text);
        written.next_copy = 4 * age;
    }
    return {*written.number, written.checksum};
}

void DefinitionNumbers::note_interval(Time now) {
    const std::lock_guard lock{mutex_};
    if (!interval_start_ || is_an_interval_apart(*interval_start_, now)) {
        interval_start_ = now;
        ++intervals_;
    }
}

void DefinitionNumbers::begin_again() {
    const std::lock_guard lock{mutex_};
    std::erase_if(written_, [](const auto& entry) { return !entry.second.number; });
    for (auto& entry : written_) {
        entry.second.number.reset();
    }
    numbered_ = 0;
}

} // namespace reckon::detail

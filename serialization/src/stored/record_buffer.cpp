#include "stored/record_buffer.hpp"

#include "stored/record_writing.hpp"

#include <algorithm>

namespace reckon::detail {
namespace {

/// A record shares its chunk with those before it in the buffer.
void check_record_size(std::size_t size) {
    if (size > most_chunk_bytes - 2 * usual_chunk_bytes) {
        bad_format("a think or an annotation takes more than 31.5 MiB");
    }
}

} // namespace

std::size_t RecordBuffer::add_think(EncodedBot& bot, const Brain& before, Time now, const Senses& senses,
                                    const Thought& thought) {
    const std::size_t number = number_of(before.definition());
    encoder_.encode(bot, order_, number, before, now, senses, thought);
    check_record_size(encoder_.size());
    encoder_.append_to(records_);
    return number;
}

std::size_t RecordBuffer::number_of(const DefinitionPtr& definition) {
    const auto found =
        std::find_if(used_.rbegin(), used_.rend(), [&](const auto& used) { return is_key_of(used.key, definition); });
    return found != used_.rend() ? found->number : introduce(definition);
}

RECKON_NOINLINE std::size_t RecordBuffer::introduce(const DefinitionPtr& definition) {
    const auto [number, checksum] = definitions_.use(definition, [this] { hand_over(); });
    records_.room(most_identity_bytes + most_record_head_bytes);
    append_identity(records_, number, checksum);
    used_.push_back({definition, number});
    return number;
}

void RecordBuffer::add_refusal(const RecordedRefusal& refusal) {
    add_record(RecordKind::refusal, [&](ByteWriter& out) { write_refusal(out, refusal); });
}

void RecordBuffer::add_refusal_count(RefusalRun& run) {
    if (const RecordedRefusal* refusal = run.unwritten()) {
        add_refusal(*refusal);
        run.mark_written();
    }
}

void RecordBuffer::add_body(RecordKind kind) {
    const std::size_t size = most_record_head_bytes + body_.size();
    check_record_size(size);
    records_.room(size);
    records_.number(static_cast<std::uint64_t>(kind));
    records_.text(body_.bytes());
}

void RecordBuffer::hand_over() {
    if (records_.size() != 0) {
        queue_.add_records(records_);
    }
    order_ = {};
    used_.clear();
    handovers_.fetch_add(1, std::memory_order_release);
}

} // namespace reckon::detail

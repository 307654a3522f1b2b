#pragma once

#include "stored/chunk_queue.hpp"
#include "stored/definition_numbers.hpp"
#include "stored/refusal_run.hpp"
#include "stored/think_encoder.hpp"

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace reckon::detail {

/// The records that one thread has made and has not yet handed over. Only `handovers` is safe on many threads at once.
/// The functions that add a record throw `FormatError`, and then add nothing.
class RecordBuffer {
public:
    RecordBuffer(ChunkQueue& queue, DefinitionNumbers& definitions) : queue_(queue), definitions_(definitions) {}

    /// Returns the number of the brain's definition.
    std::size_t add_think(EncodedBot& bot, const Brain& before, Time now, const Senses& senses, const Thought& thought);

    /// `write(ByteWriter&)` gives the record's body.
    template <class Write> void add_record(RecordKind kind, const Write& write) {
        body_.clear();
        write(body_);
        add_body(kind);
    }

    void add_refusal(const RecordedRefusal& refusal);
    /// Adds the run's count, if it has grown.
    void add_refusal_count(RefusalRun& run);

    /// Gives the queue all that it has.
    void hand_over();
    /// A record is in the queue once this has risen after it.
    [[nodiscard]] std::uint64_t handovers() const noexcept { return handovers_.load(std::memory_order_acquire); }
    [[nodiscard]] std::size_t size() const noexcept { return records_.size(); }
    /// Where the next record is likely to go.
    [[nodiscard]] const char* end() const noexcept { return records_.bytes().data() + records_.size(); }

private:
    struct UsedDefinition {
        DefinitionKey key{};
        std::size_t number = 0;
    };

    std::size_t number_of(const DefinitionPtr& definition);
    std::size_t introduce(const DefinitionPtr& definition);
    void add_body(RecordKind kind);

    ChunkQueue& queue_;
    DefinitionNumbers& definitions_;
    ByteWriter records_;
    ThinkOrder order_;
    std::vector<UsedDefinition> used_; ///< Those that `records_` identify.
    ThinkEncoder encoder_;
    ByteWriter body_;
    alignas(64) std::atomic<std::uint64_t> handovers_{0}; ///< Other threads read it, so it has its own cache line.
};

} // namespace reckon::detail

// A snapshot in either form, or a brain's state for the sample definition.

#include <reckon/internal/bytes.hpp>
#include <reckon/state_blob.hpp>

#include "serialization/src/stored/envelope.hpp"
#include "tests/fuzz/use.hpp"

namespace reckon::fuzz {
namespace {

void use_state(std::string_view blob, test::Random& dice) {
    Brain brain{sample_definition(), 1};
    const BrainState before = brain.state();
    const Time now = dice.pick({Time{0}, Time::min(), Time::max()});
    const Result<Dropped> loaded =
        dice.one_in(2) ? load_state(brain, blob) : load_state(brain, blob, now, dice.pick({Duration{0}, forever}));
    if (!loaded) {
        check_errors(loaded.errors());
        demand(brain.state() == before, "a failed load changes nothing");
        return;
    }
    use_think(brain, after(brain.clock().value_or(now), Duration{100}), random_senses(brain.definition(), dice));
    static_cast<void>(brain.reset(now));
}

void use_stored(std::string_view bytes) {
    test::Random dice = dice_for(bytes);
    if (content_kind(bytes) == FileKind::state) {
        use_state(bytes, dice);
    } else if (const Result<Snapshot> snapshot = parse_snapshot(bytes, "fuzz.snapshot")) {
        use_snapshot(snapshot.value(), dice);
    } else {
        check_errors(snapshot.errors());
    }
}

} // namespace
} // namespace reckon::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    reckon::fuzz::use_stored(reckon::fuzz::as_text(data, size));
    return 0;
}

/// Nearly always mends the checksum, since otherwise no change would reach the decoder.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed) {
    using namespace reckon::detail;
    size = LLVMFuzzerMutate(data, size, most);
    const std::string_view bytes = reckon::fuzz::as_text(data, size);
    if (binary_kind(bytes) != reckon::FileKind::unknown && size >= header_size + checksum_size && seed % 64 != 0) {
        const std::size_t end = size - checksum_size;
        store_little(reinterpret_cast<char*>(data) + end, checksum(bytes.substr(0, end)));
    }
    return size;
}

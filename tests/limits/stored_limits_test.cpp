// The limits of the binary formats, in files whose checksums are right.

#include <reckon/internal/bytes.hpp>
#include <reckon/recorder.hpp>
#include <reckon/recording.hpp>
#include <reckon/state_blob.hpp>

#include "serialization/src/stored/chunks.hpp"
#include "serialization/src/stored/envelope.hpp"
#include "serialization/src/stored/portable.hpp"
#include "tests/limits/capped.hpp"

#include <initializer_list>

namespace reckon::test {
namespace {

using namespace std::string_literals;

const std::string stored_definition = "format = 1\nsets = ['s']\n[targets.foes]\n[[behavior]]\nname = 'b'\n";
constexpr std::size_t nearly_a_chunk = detail::most_chunk_bytes - 1000;

std::string chunk(std::string_view tag, std::string_view payload) {
    std::string bytes{tag};
    detail::append_little(bytes, static_cast<std::uint32_t>(payload.size()));
    bytes += payload;
    detail::append_little(bytes, detail::checksum(bytes));
    return bytes;
}

std::string numbers(std::initializer_list<std::uint64_t> values) {
    detail::ByteWriter out;
    for (const std::uint64_t value : values) {
        out.number(value);
    }
    return std::string{out.bytes()};
}

/// One think, with an empty thought and then `rest`: its senses and its state.
std::string recording_with(const std::string& rest) {
    const std::string think = numbers({1, 0, 0, 0, 0, 0, 0, 0, 0}) + rest;
    return RecordingEncoder::header() + chunk("DEFN", stored_definition) +
           chunk("RECS", numbers({2, think.size()}) + think);
}

void expect_damage(const std::string& bytes, std::string_view cause, std::size_t work = 2000) {
    struct Ignorer final : RecordingListener {
        void on_think(const RecordedThink&) override {}
    } ignorer;
    expect_refusal([&] { return RecordingDecoder{}.feed(bytes, ignorer); }, cause, work);
}

/// A state's bytes up to its first list.
const std::string state_start = std::string(8 + 8 + 8 + 1, '\0');

std::string count_of(std::size_t count) {
    std::string bytes;
    detail::append_little(bytes, static_cast<std::uint32_t>(count));
    return bytes;
}

TEST_F(Capped, AChunkThatClaimsFourGibibytesIsRefusedAtItsHead) {
    expect_damage(RecordingEncoder::header() + "RECS\xFF\xFF\xFF\xFF", "larger than 32 MiB");
}

TEST_F(Capped, ARecordedDefinitionPastItsSizeOrNumberIsRefused) {
    expect_damage(RecordingEncoder::header() + chunk("DEFN", std::string(nearly_a_chunk, ' ')), "limit of 4 MiB");
    std::string bytes = RecordingEncoder::header();
    for (int i = 0; i < 100'000; ++i) {
        bytes += chunk("DEFN", stored_definition);
    }
    expect_damage(bytes, "more than 1,024 definitions");
}

TEST_F(Capped, ARecordedThinkWithMillionsOfAnythingIsRefused) {
    const std::string zeros(nearly_a_chunk, '\0');
    expect_damage(recording_with(numbers({nearly_a_chunk}) + zeros), "longer than a think allows");
    expect_damage(recording_with(numbers({0, UINT64_MAX}) + zeros), "past the end");
    expect_damage(recording_with(numbers({0, 0, 0, 0, 0, nearly_a_chunk}) + zeros), "more than 1,048,576 entries");
    expect_damage(recording_with(numbers({0, 0, 0, 0, 0, 0, 0, 1'048'577}) + zeros), "more than 1,048,576 entries");
}

/// A zstd frame that holds this many times 128 KiB of zeros.
std::string frame_of_zeros(std::size_t blocks) {
    std::string frame = "\x28\xB5\x2F\xFD\x00\x58"s;
    for (std::size_t block = 1; block <= blocks; ++block) {
        frame += (block == blocks ? "\x03\x00\x10\x00"s : "\x02\x00\x10\x00"s);
    }
    return frame;
}

TEST_F(Capped, APackedChunkThatExpandsTooFarIsRefused) {
    const auto packed = [](std::size_t size, const std::string& frame) {
        return RecordingEncoder::header() +
               chunk("PACK", numbers({size, frame.size()}) + frame + std::string(10, '\0'));
    };
    expect_damage(packed(16 * mebibyte, frame_of_zeros(128)), "more than 16 times its size", 100);
    expect_damage(packed(64 * mebibyte, frame_of_zeros(mebibyte)), "more than 32 MiB", 100);
    expect_damage(packed(mebibyte, frame_of_zeros(100'000)), "does not decompress to its size", 100);
}

TEST_F(Capped, AStoredChangeWithMillionsOfAnythingIsRefused) {
    const auto whole_think = [](unsigned flags, const std::string& parts) {
        const std::string think = numbers({0, flags, 0, 0, 0, 0}) + parts;
        return RecordingEncoder::header() + chunk("DEFN", stored_definition) +
               chunk("RECS", numbers({10, think.size()}) + think);
    };
    expect_damage(whole_think(8, numbers({4, UINT32_MAX})), "more than 1,048,576 entries");
    expect_damage(whole_think(8, numbers({4, 1'000'000})), "past the end");
    expect_damage(whole_think(8, numbers({2, 0, 1'000'000})), "longer than a think allows");
    expect_damage(whole_think(16, numbers({1'000'000})), "longer than a think allows");
    expect_damage(whole_think(16, numbers({4000})), "past the end");
}

TEST_F(Capped, ABinarySnapshotOrItsDefinitionPastItsSizeIsRefused) {
    const std::string large = detail::seal(FileKind::snapshot, std::string(32 * mebibyte, '\1'));
    expect_refusal([&] { return parse_snapshot(large, {}); }, "limit of 32 MiB", 100);
    const std::string holder = detail::seal(
        FileKind::snapshot, detail::pack(detail::PackedSnapshot{.definition = std::string(8 * mebibyte, ' ')}));
    expect_refusal([&] { return parse_snapshot(holder, {}); }, "limit of 4 MiB", 100);
}

TEST_F(Capped, AStateThatRepeatsALongNameIsRefused) {
    constexpr std::size_t uses = 1'000'000;
    const std::string no_target_and_time(1 + 8, '\0');
    std::string payload = '\1' + state_start + count_of(0) + count_of(0) + count_of(uses);
    payload += "\0\0\0"s + count_of(mebibyte) + std::string(mebibyte, 'n') + no_target_and_time;
    payload += std::string(uses * (3 + no_target_and_time.size()), '\0');
    const std::string blob = detail::seal(FileKind::state, payload);
    expect_refusal([&] { return parse_state(blob); }, "more than 64 MiB", 1000);
}

TEST_F(Capped, AStateWithMillionsOfSetsIsRefused) {
    constexpr std::size_t sets = 20'000'000;
    const std::string blob =
        detail::seal(FileKind::state, '\1' + state_start + count_of(sets) + std::string(2 * sets + 4, '\0'));
    expect_refusal([&] { return parse_state(blob); }, "more sets than", 1000);
}

TEST_F(Capped, ABinarySnapshotFullOfUnknownNamesIsRefused) {
    constexpr std::size_t entries = (32 * mebibyte - 1000) / 12;
    std::string payload = '\1' + count_of(stored_definition.size()) + stored_definition + state_start + count_of(0) +
                          count_of(0) + count_of(entries);
    payload += std::string(12 * entries + 4, '\0');
    payload += std::string(5 * 4 + 1 + 2 * 8 + 3 * 4, '\0');
    const std::string bytes = detail::seal(FileKind::snapshot, payload);
    expect_refusal([&] { return parse_snapshot(bytes, {}); }, R"(no such name as "")", 1000);
}

} // namespace
} // namespace reckon::test

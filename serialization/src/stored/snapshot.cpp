#include <reckon/definition_file.hpp>
#include <reckon/files.hpp>
#include <reckon/internal/text_input.hpp>
#include <reckon/snapshot.hpp>

#include "definition/parse_spec.hpp"
#include "stored/envelope.hpp"
#include "stored/portable.hpp"
#include "stored/snapshot_text.hpp"
#include "stored/think_codec.hpp"

namespace reckon {
namespace {

constexpr std::size_t most_binary_bytes = std::size_t{32} << 20U;
constexpr std::size_t most_text_bytes = std::size_t{16} << 20U;

/// Throws `FormatError` if the senses or the thought are not of the brain's definition.
std::string think_bytes(const Snapshot& snapshot) {
    const Definition& definition = *snapshot.before.definition();
    detail::ByteWriter out;
    detail::write_thought(out, definition, snapshot.thought);
    detail::SensesCodec{}.write(out, definition, snapshot.senses);
    return std::string{out.bytes()};
}

std::string write_binary(const Snapshot& snapshot, std::string think) {
    const detail::PackedSnapshot packed{to_toml(snapshot.before.definition()->spec()),
                                        snapshot.before.state(),
                                        snapshot.now,
                                        snapshot.thought.time,
                                        std::move(think),
                                        snapshot.note,
                                        snapshot.annotations,
                                        snapshot.expectations};
    return detail::seal(FileKind::snapshot, detail::pack(packed));
}

/// Throws `FormatError`.
Snapshot unpack(std::string_view payload, std::uint32_t version) {
    DefinitionPtr definition;
    detail::PackedSnapshot packed =
        detail::unpack_snapshot(payload, version, [&](std::string_view text) -> const Definition& {
            const Result<DefinitionPtr> loaded = detail::parse_stored(text, "definition", nullptr);
            if (!loaded) {
                throw detail::FormatError{to_string(loaded.errors().front())};
            }
            definition = loaded.value();
            return *definition;
        });
    Snapshot snapshot{Brain{definition, 0},
                      packed.now,
                      Senses{definition},
                      {.time = packed.time},
                      std::move(packed.note),
                      std::move(packed.annotations),
                      std::move(packed.expectations)};
    detail::restore_whole(snapshot.before, packed.state);
    detail::ByteReader in{packed.think};
    detail::read_thought(in, *definition, snapshot.thought);
    detail::SensesCodec{}.read(in, snapshot.senses);
    return snapshot;
}

Result<Snapshot> read_binary(std::string_view bytes, std::string_view file) {
    const Result<std::string_view> payload = detail::unseal(bytes, FileKind::snapshot, file);
    if (!payload) {
        return payload.errors();
    }
    try {
        return unpack(payload.value(), detail::version_of(bytes));
    } catch (const detail::FormatError& error) {
        return detail::damaged(FileKind::snapshot, error.what(), file);
    }
}

Error cannot_save(std::string_view cause) {
    return {"cannot save the snapshot: " + std::string{cause}};
}

} // namespace

Snapshot take_snapshot(const Brain& brain, Time now, const Senses& senses, Workspace& workspace) {
    return {brain, now, senses, brain.decide(now, senses, workspace)};
}

Result<std::string> snapshot_bytes(const Snapshot& snapshot, SnapshotForm form) {
    if (!snapshot.thought) {
        return cannot_save("its think was refused: " +
                           describe_refusal(snapshot.thought, *snapshot.before.definition()));
    }
    try {
        std::string think = think_bytes(snapshot);
        std::string bytes = form == SnapshotForm::binary ? write_binary(snapshot, std::move(think))
                                                         : detail::write_snapshot_text(snapshot);
        // A snapshot that exceeds a reader's limit is refused now, and not later when it is loaded.
        if (const Result<Snapshot> again = parse_snapshot(bytes, {}); !again) {
            return cannot_save("it would not load: " + again.errors().front().message);
        }
        return bytes;
    } catch (const detail::FormatError& error) {
        return cannot_save(error.what());
    }
}

Result<> save_snapshot(const Snapshot& snapshot, const std::filesystem::path& file, SnapshotForm form) {
    const Result<std::string> bytes = snapshot_bytes(snapshot, form);
    if (!bytes) {
        return Error{bytes.errors().front().message, detail::path_text(file)};
    }
    return replace_file(file, bytes.value());
}

Result<> save_snapshot(const Snapshot& snapshot, const std::filesystem::path& file) {
    const bool is_binary = detail::same_word(detail::path_text(file.extension()), ".snapbin");
    return save_snapshot(snapshot, file, is_binary ? SnapshotForm::binary : SnapshotForm::text);
}

Result<Snapshot> load_snapshot(const std::filesystem::path& file) {
    const Result<std::string> bytes = detail::read_file(file, most_binary_bytes);
    if (!bytes) {
        return bytes.errors();
    }
    return parse_snapshot(bytes.value(), detail::path_text(file));
}

Result<Snapshot> parse_snapshot(std::string_view bytes, std::string_view file) {
    if (content_kind(bytes) != FileKind::snapshot) {
        return Error{detail::wrong_kind(bytes, FileKind::snapshot), std::string{file}};
    }
    const bool is_binary = snapshot_form(bytes) == SnapshotForm::binary;
    if (const std::size_t limit = is_binary ? most_binary_bytes : most_text_bytes; bytes.size() > limit) {
        return detail::too_large(file, limit);
    }
    return is_binary ? read_binary(bytes, file) : detail::read_snapshot_text(bytes, file);
}

SnapshotForm snapshot_form(std::string_view bytes) noexcept {
    return detail::binary_kind(bytes) == FileKind::snapshot ? SnapshotForm::binary : SnapshotForm::text;
}

} // namespace reckon

#pragma once

#include <reckon/annotation.hpp>
#include <reckon/brain.hpp>
#include <reckon/result.hpp>
#include <reckon/senses.hpp>
#include <reckon/time.hpp>
#include <reckon/types/expectation.hpp>
#include <reckon/types/thought.hpp>

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace reckon {

/// One think, whole: a copyable value that refers to nothing but its definition, `before.definition()`.
/// An observer makes one from its arguments, `Snapshot{before, now, senses, thought}`, and
/// `before.explain(now, senses, workspace)` thinks it again.
struct Snapshot {
    Brain before; ///< As it was before the think.
    Time now{};   ///< As the host gave it.
    Senses senses;
    Thought thought{}; ///< What was decided. A test expects all of it, unless there are `expectations`.
    std::string note{};
    std::vector<Annotation> annotations{};
    std::vector<Expectation> expectations{}; ///< What should have been decided. A test expects only this.
};

/// A snapshot of what a brain would decide now. It changes nothing and asks no lazy input: if one is needed, the
/// thought is refused and the snapshot cannot be saved. Use an observer then, or `Senses::ask_all` first.
[[nodiscard]] Snapshot take_snapshot(const Brain& brain, Time now, const Senses& senses, Workspace& workspace);

enum class SnapshotForm : std::uint8_t {
    text,   ///< `.snapshot`: TOML that diffs line by line.
    binary, ///< `.snapbin`: portable and checksummed.
};

/// A snapshot file's bytes. Equal snapshots give equal bytes. It is an error if the thought was refused, or if the
/// senses or the thought are not of the brain's definition.
Result<std::string> snapshot_bytes(const Snapshot& snapshot, SnapshotForm form);

/// Saves with `replace_file`, so a failure leaves the previous file whole.
Result<> save_snapshot(const Snapshot& snapshot, const std::filesystem::path& file, SnapshotForm form);

/// The same, as binary if the name ends in `.snapbin` and else as text.
Result<> save_snapshot(const Snapshot& snapshot, const std::filesystem::path& file);

/// Reads either form, whatever the file is called.
Result<Snapshot> load_snapshot(const std::filesystem::path& file);

/// The same for a file's bytes. `file` is the name that errors show.
Result<Snapshot> parse_snapshot(std::string_view bytes, std::string_view file);

/// The form that a snapshot file's bytes have, for saving it again as it was.
[[nodiscard]] SnapshotForm snapshot_form(std::string_view bytes) noexcept;

} // namespace reckon

#pragma once

#include <reckon/definition.hpp>
#include <reckon/definition_file.hpp>
#include <reckon/result.hpp>
#include <reckon/types/spec.hpp>

#include <cstdint>
#include <deque>
#include <filesystem>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace reckon {

/// A definition file's bytes, changed only where `edited` differs from what they say. Comments, order, spacing, the
/// spelling of untouched values, the encoding and the line ends stay. It fails if the bytes or `edited` are not a valid
/// definition, or if the result would not read back as `edited`. `file` is the name that errors show.
/// Declarations other than behaviors and sets keep the order of the file. It refuses `include`.
Result<std::string> edit_definition_text(std::string_view bytes, const DefinitionSpec& edited, std::string_view file);

/// What to do about a file that something else changed since it was last read or saved.
enum class IfChangedOnDisk : std::uint8_t { refuse, overwrite };

enum class MergeSide : std::uint8_t { mine, theirs };

/// A value that the unsaved edits and the file on disk have changed in different ways.
struct Collision {
    std::string location{};          ///< Such as `behavior "flee" > weight`.
    std::string mine{};              ///< The edited value, as TOML. Empty: removed, or back at its default.
    std::string theirs{};            ///< The file's value, likewise.
    std::optional<MergeSide> keep{}; ///< Set it, and give the collision to `reload`.

    bool operator==(const Collision&) const = default;
};

/// A definition that is being edited, with its undo history, its file and the files that it includes. One thread at a
/// time may use it; the definitions that it hands out may go to any. A call that fails changes nothing, in memory or on
/// disk.
class DefinitionDocument {
public:
    /// The oldest step is forgotten past this many.
    static constexpr std::size_t undo_limit = 500;

    /// Reads a definition file. Handles of `previous`, if given, stay valid in the document's definitions.
    static Result<DefinitionDocument> open(const std::filesystem::path& file, const DefinitionPtr& previous = nullptr);

    /// A definition that has no file, such as a recording's. It must not be null. `save_as` gives it a file.
    explicit DefinitionDocument(DefinitionPtr definition);

    /// The unsaved edits, the files' paths and what they held, as bytes to keep in case the program is killed.
    [[nodiscard]] std::string draft() const;
    /// The document of a `draft`, with its edits as one undo step. `reload` brings in what the file has gained since.
    static Result<DefinitionDocument> from_draft(std::string_view draft);

    /// Empty until there is one.
    [[nodiscard]] const std::filesystem::path& file() const noexcept { return file_; }

    /// As they were last read or saved, in the order of `read_definition_files`. Empty without a file.
    [[nodiscard]] std::span<const DefinitionFile> files() const noexcept { return files_; }

    /// The spec with every edit, valid or not.
    [[nodiscard]] const DefinitionSpec& spec() const noexcept;

    /// What is wrong with `spec()`, each with its `path`.
    [[nodiscard]] const std::vector<Error>& errors() const noexcept { return current_.errors; }

    /// `spec()` compiled or, while that has errors, the last definition that had none. Never null.
    /// Each is loaded from the one before, so handles stay valid.
    [[nodiscard]] const DefinitionPtr& definition() const noexcept { return current_.definition; }

    /// The definition as it was last opened, reloaded or saved. Never null.
    [[nodiscard]] const DefinitionPtr& saved() const noexcept { return saved_; }

    /// Whether `spec()` differs from `saved()`.
    [[nodiscard]] bool dirty() const noexcept { return dirty_; }

    /// Rises whenever `spec()` changes, by an edit, an undo, a redo or a reload.
    [[nodiscard]] std::uint64_t revision() const noexcept { return revision_; }

    /// Replaces the spec, as one undo step with this label. An equal spec is no edit. Edits in a row with the same
    /// `gesture`, other than 0, are a single step: give each drag its own number.
    void edit(DefinitionSpec spec, std::string label, std::uint64_t gesture = 0);

    [[nodiscard]] bool can_undo() const noexcept { return !undo_.empty(); }
    [[nodiscard]] bool can_redo() const noexcept { return !redo_.empty(); }

    /// The label of the step that `undo` or `redo` would take. Empty if there is none.
    [[nodiscard]] std::string_view undo_label() const noexcept;
    [[nodiscard]] std::string_view redo_label() const noexcept;

    /// Each does nothing if there is no such step. Saving keeps the steps. No step takes back what `reload` brought in.
    void undo();
    void redo();

    /// Whether one of `files()` now holds other bytes, or cannot be read. It reads them, so
    /// ask about once a second. False without a file.
    [[nodiscard]] bool changed_on_disk() const;

    /// Merges the file's changes into the spec and into every undo step, and keeps the unsaved edits. It fails if they
    /// collide anywhere that `settled` does not decide for the same two values. The merged spec may have `errors`.
    Result<> reload(std::span<const Collision> settled = {});

    /// What `reload` needs settled. It reads the file, and fails if that does not load.
    [[nodiscard]] Result<std::vector<Collision>> collisions() const;

    /// The comments that `reload` brought in and that saving would remove, along with what they describe.
    [[nodiscard]] std::vector<std::string> comments_at_risk() const;

    /// The whole edited definition as one text, as a push needs it. That is the file's own bytes with the edits, as
    /// from `edit_definition_text`, unless it includes others: then it is `to_toml`. It fails while there are errors.
    [[nodiscard]] Result<std::string> text() const;

    /// The files that saving would change, with their new bytes. Each edit goes to the file that holds the declaration,
    /// and a new declaration to `file()`. It fails while there are errors, or if a behavior has left its file's place.
    [[nodiscard]] Result<std::vector<DefinitionFile>> unsaved_files() const;

    /// Writes `unsaved_files()`, all or none; the previous files survive any failure. It fails without a file.
    /// Unless told to overwrite, it also fails if a file has `changed_on_disk`, or there are `comments_at_risk`.
    Result<> save(IfChangedOnDisk if_changed = IfChangedOnDisk::refuse);

    /// Writes `text()` to this file, replacing whatever is there, and makes it the document's file.
    /// For the document's own file it is the same as `save`. It refuses a file that the document includes.
    Result<> save_as(const std::filesystem::path& file);

private:
    struct Version {
        DefinitionPtr definition{};
        std::vector<Error> errors{};
        DefinitionSpec invalid{}; ///< The spec, while there are errors.
    };

    struct OutsideChange {
        DefinitionPtr before{};
        DefinitionPtr after{};
    };

    struct Step {
        std::string label{};
        DefinitionSpec spec{};    ///< What taking the step goes back, or forward, to.
        DefinitionPtr last_valid; ///< The last good definition then, if `spec` has errors.
        /// Reloads that are not yet merged into `spec`. Merging waits until the step is next, so a reload stays quick.
        std::vector<OutsideChange> unmerged{};
    };

    [[nodiscard]] Step current_step(std::string label) const;
    void push_undo_step(std::string label);
    void take_step(std::deque<Step>& from, std::deque<Step>& to);
    void set_spec(DefinitionSpec spec);
    void merge_next_step(std::deque<Step>& steps) const;
    [[nodiscard]] Result<DefinitionDocument> read_again() const;
    [[nodiscard]] Result<std::vector<DefinitionFile>> edited_files() const;
    void mark_saved(std::vector<DefinitionFile> files);

    std::filesystem::path file_;
    std::vector<DefinitionFile> files_;
    std::multiset<std::string> outside_comments_; ///< Those of `files_` that came with a reload.
    DefinitionPtr saved_;
    Version current_;
    std::deque<Step> undo_;
    std::deque<Step> redo_;
    std::uint64_t revision_ = 0;
    std::uint64_t gesture_ = 0;
    bool dirty_ = false;
};

} // namespace reckon

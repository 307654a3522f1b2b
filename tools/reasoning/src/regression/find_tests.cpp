#include "regression/find_tests.hpp"

#include <reckon/internal/input_file.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/text_input.hpp>
#include <reckon/regression.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace reckon {
namespace {

namespace fs = std::filesystem;

FileKind kind_by_extension(const fs::path& file) {
    const std::string extension = detail::path_text(file.extension());
    if (detail::same_word(extension, ".snapshot") || detail::same_word(extension, ".snapbin")) {
        return FileKind::snapshot;
    }
    if (detail::same_word(extension, ".recording")) {
        return FileKind::recording;
    }
    const bool is_scenario = detail::same_word(extension, ".jsonl") || detail::same_word(extension, ".ndjson");
    return is_scenario ? FileKind::scenario : FileKind::unknown;
}

/// Other programs' files have these extensions too, so they alone do not make a file a test.
bool is_named_json(const fs::path& file) {
    const std::string extension = detail::path_text(file.extension());
    return detail::same_word(extension, ".json") || detail::same_word(extension, ".jsonc") ||
           detail::same_word(extension, ".json5");
}

/// Hidden files, editors' backups, the originals of updated recordings, and what an interrupted save or recording
/// leaves.
bool is_ignored_file(const fs::path& file) {
    const std::string name = detail::path_text(file.filename());
    const std::string extension = detail::path_text(file.extension());
    return name.starts_with('.') || name.ends_with('~') || extension == ".bak" || extension == ".orig" ||
           extension.starts_with(".original") || extension.starts_with(".partial") || extension.starts_with(".saving");
}

/// It looks at bytes, so that a scenario that no longer parses still counts, in any encoding. So does one that cannot
/// be read. Any key that begins with `expect` will do: a misspelled key is then an error, not a skip.
bool may_have_expect(const fs::path& file) {
    constexpr std::string_view key = "expect";
    const Result<std::unique_ptr<std::istream>> stream = detail::open_input(file);
    if (!stream) {
        return true;
    }
    std::string last(key.size() + 1, ' ');
    for (char byte = 0; stream.value()->get(byte);) {
        if (byte != '\0') {
            last.erase(0, 1).push_back(byte);
        }
        const bool is_quoted = last.front() == '"' || last.front() == '\'';
        if ((is_quoted && detail::same_word(std::string_view{last}.substr(1), key)) || last == "expect:") {
            return true;
        }
    }
    return stream.value()->bad();
}

class TestFinder {
public:
    explicit TestFinder(bool has_rules) : has_rules_(has_rules) {}

    void add_named(const fs::path& path) {
        if (std::error_code ignored; fs::is_directory(path, ignored)) {
            pending_.push_back(path);
        } else {
            add(path);
        }
        while (!pending_.empty()) {
            const fs::path next = std::move(pending_.back());
            pending_.pop_back();
            visit(next);
        }
    }

    FoundTests found;

private:
    /// False if it was seen before: links may lead to one file twice, or in a circle.
    bool try_mark_seen(const fs::path& path) {
        std::error_code error;
        const fs::path real = fs::canonical(path, error);
        return seen_.insert(error ? path : real).second;
    }

    void add(const fs::path& file) {
        if (try_mark_seen(file)) {
            found.tests.push_back(file);
        }
    }

    void visit(const fs::path& path) {
        std::error_code ignored;
        if (fs::is_directory(path, ignored)) {
            open_folder(path);
        } else if (fs::is_regular_file(path, ignored) || kind_by_extension(path) != FileKind::unknown) {
            sort_file(path);
        }
    }

    void open_folder(const fs::path& folder) {
        if (!try_mark_seen(folder)) {
            return;
        }
        std::vector<fs::path> entries;
        std::error_code error;
        for (fs::directory_iterator entry{folder, error}; !error && entry != fs::directory_iterator{};
             entry.increment(error)) {
            if (!is_ignored_file(entry->path())) {
                entries.push_back(entry->path());
            }
        }
        if (error) {
            found.tests.push_back(folder);
        }
        // Backwards, since the last is visited first.
        std::sort(entries.begin(), entries.end(),
                  [](const fs::path& a, const fs::path& b) { return detail::path_text(a) > detail::path_text(b); });
        pending_.insert(pending_.end(), entries.begin(), entries.end());
    }

    void sort_file(const fs::path& file) {
        const Result<FileKind> kind = detail::test_kind(file);
        if (!kind || kind.value() == FileKind::snapshot || kind.value() == FileKind::recording) {
            add(file);
        } else if (kind.value() == FileKind::scenario) {
            (has_rules_ && !is_named_json(file)) || may_have_expect(file) ? add(file) : found.skipped.push_back(file);
        }
    }

    bool has_rules_;
    std::vector<fs::path> pending_;
    std::set<fs::path> seen_;
};

} // namespace

Result<FileKind> detail::test_kind(const fs::path& file) {
    std::error_code ignored;
    if (fs::is_directory(file, ignored)) {
        return Error{"cannot list the folder, or it was given where a file is needed", path_text(file)};
    }
    if (fs::is_other(file, ignored)) {
        return Error{"a test must be a regular file", path_text(file)};
    }
    Result<FileKind> kind = file_kind(file);
    const FileKind named = is_named_json(file) ? FileKind::scenario : kind_by_extension(file);
    // A text snapshot that has lost its first lines looks like a definition.
    const bool is_unclear = kind && (kind.value() == FileKind::unknown || kind.value() == FileKind::definition);
    return is_unclear && named != FileKind::unknown ? named : kind;
}

Result<FoundTests> find_tests(std::span<const fs::path> paths, const DefinitionPtr& tested) {
    TestFinder finder{tested && !tested->resolved().rules.empty()};
    std::string searched;
    for (const fs::path& path : paths) {
        finder.add_named(path);
        searched += (searched.empty() ? " in " : ", ") + detail::printable(detail::path_text(path));
    }
    if (finder.found.tests.empty()) {
        std::string message =
            fmt::format(R"(found no test{}: a test is a snapshot, a recording, or a scenario with "expect")", searched);
        if (const std::vector<fs::path>& skipped = finder.found.skipped; !skipped.empty()) {
            message += fmt::format(", which {} lacks", detail::printable(detail::path_text(skipped.front())));
        }
        return Error{std::move(message)};
    }
    return std::move(finder.found);
}

} // namespace reckon

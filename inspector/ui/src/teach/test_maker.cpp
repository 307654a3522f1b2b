#include "teach/test_maker.hpp"

#include <reckon/definition_file.hpp>
#include <reckon/files.hpp>
#include <reckon/internal/file_system.hpp>

#include "load.hpp"
#include "panels/wording.hpp"
#include "session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace reckon::ui {
namespace {

/// As it was recorded if that will do, so that the test depends on no unsaved edit.
const Snapshot& think_to_test(const Session& session, std::string_view behavior) {
    const ThinkView& view = *session.think_view();
    return session.what_ifs.empty() && view.recorded.before.definition()->behavior(behavior) ? view.recorded
                                                                                             : view.shown;
}

/// Equal for snapshots of the same think, whatever they expect. Empty if it was refused.
std::string think_identity(Snapshot think) {
    think.note.clear();
    think.annotations.clear();
    think.expectations.clear();
    Result<std::string> bytes = snapshot_bytes(think, SnapshotForm::text);
    return bytes ? std::move(bytes).value() : "";
}

/// In letters that every system takes.
std::string file_word(std::string_view words) {
    constexpr std::size_t longest = 40;
    std::string word;
    for (const char letter : lower_case(std::string{words.substr(0, longest)})) {
        if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9')) {
            word += letter;
        } else if (!word.empty() && word.back() != '_') {
            word += '_';
        }
    }
    return word.substr(0, word.find_last_not_of('_') + 1);
}

/// `ann-6000-not-bolt-on-wolf.snapshot`.
std::string made_test_name(const Session& session, const Snapshot& think, const Expectation& expectation) {
    const auto word_or = [](const std::string& name, std::uint64_t id) {
        return file_word(name).empty() ? std::to_string(id) : file_word(name);
    };
    const BotId bot = think.before.bot();
    const std::optional<TargetId> target = expectation.target;
    return fmt::format("{}-{}-{}{}{}.snapshot", word_or(session.name_of(bot), bot), think.now.count(),
                       expectation.runs ? "" : "not-", file_word(expectation.behavior),
                       target ? "-on-" + word_or(session.target_name(expectation.behavior, *target), *target) : "");
}

bool file_holds(const std::filesystem::path& file, const std::string& bytes) {
    std::error_code ignored;
    if (std::filesystem::file_size(file, ignored) != bytes.size()) {
        return false;
    }
    const Result<std::string> found = read_definition_bytes(file);
    return found && found.value() == bytes;
}

/// Gives the test the first name that is free, or that has the same test.
Result<> write_under_free_name(MadeTest& test, const std::filesystem::path& folder) {
    const std::string stem = path_text(test.file.stem());
    for (int number = 1;; ++number) {
        test.file = folder / fmt::format("{}{}.snapshot", stem, number > 1 ? fmt::format("-{}", number) : "");
        if (detail::create_new(test.file, false)) {
            break;
        }
        if (const std::error_code cause = detail::last_file_error(); cause != std::errc::file_exists) {
            return Error{"cannot write the test: " + cause.message(), path_text(test.file)};
        }
        if (file_holds(test.file, test.bytes)) {
            test.is_new = false;
            return {};
        }
    }
    Result<> written = replace_file(test.file, test.bytes);
    if (std::error_code ignored; !written) {
        std::filesystem::remove(test.file, ignored);
    }
    return written;
}

} // namespace

void TestMaker::make(Session& session, Expectation expectation) {
    session.playing = false;
    if (find(session, expectation.behavior, expectation.target) != nullptr) {
        return;
    }
    Snapshot think = think_to_test(session, expectation.behavior);
    think.note.clear();
    think.expectations = {expectation};
    Result<std::string> bytes = snapshot_bytes(think, SnapshotForm::text);
    session.report(bytes.errors());
    if (!bytes) {
        return;
    }
    const std::string name = made_test_name(session, think, expectation);
    MadeTest test{std::move(expectation), think.before.bot(),       think.now,
                  think_identity(think),  std::move(bytes).value(), name};
    if (std::error_code ignored; std::filesystem::is_directory(session.tests, ignored)) {
        write(session, std::move(test));
    } else {
        needs_folder = std::move(test);
    }
}

void TestMaker::write(Session& session, MadeTest test) {
    const Result<> written = write_under_free_name(test, session.tests);
    session.report(written.errors());
    if (written) {
        made_.push_back(std::move(test));
        ++session.tests_version;
    }
}

void TestMaker::take_back(Session& session, const std::filesystem::path& file) {
    const auto test = std::ranges::find(made_, file, &MadeTest::file);
    if (test == made_.end()) {
        return;
    }
    std::error_code cause;
    if (file_holds(file, test->bytes)) {
        std::filesystem::remove(file, cause);
    } else if (std::filesystem::exists(file, cause)) {
        session.report({{"not removed, because it has changed since it was made", path_text(file)}});
    }
    if (cause) {
        session.report({{"cannot remove the test: " + cause.message(), path_text(file)}});
        return;
    }
    made_.erase(test);
    ++session.tests_version;
}

const MadeTest* TestMaker::find(const Session& session, std::string_view behavior, std::optional<TargetId> target) {
    const Snapshot& think = think_to_test(session, behavior);
    for (const MadeTest& test : made_) {
        if (test.bot != think.before.bot() || test.now != think.now || test.expectation.behavior != behavior ||
            test.expectation.target != target || test.file != session.tests / test.file.filename()) {
            continue;
        }
        const bool has_moved = std::exchange(think_version_, session.think_version()) != session.think_version();
        if (std::exchange(identified_, &think) != &think || has_moved) {
            on_screen_ = think_identity(think);
        }
        if (test.think == on_screen_) {
            return &test;
        }
    }
    return nullptr;
}

const MadeTest* TestMaker::latest() const {
    const auto found = std::find_if(made_.rbegin(), made_.rend(), [](const MadeTest& test) { return test.is_new; });
    return found != made_.rend() ? &*found : nullptr;
}

} // namespace reckon::ui

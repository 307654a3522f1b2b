#include "teach/teach_commands.hpp"

#include <reckon/describe.hpp>

#include "load.hpp"

#include <fmt/format.h>

#include <utility>

namespace reckon::ui {
namespace {

/// The one that Why has open: on the selected target, or else the first of its behavior. Null if there is none.
const Candidate* marked_candidate(const Session& session) {
    if (session.think_view() == nullptr) {
        return nullptr;
    }
    const Explanation& explanation = session.think_view()->explanation;
    const Candidate* found = nullptr;
    for (const std::size_t index : ranking(explanation)) {
        const Candidate& candidate = explanation.candidates[index];
        if (explanation.definition->name(candidate.behavior) == session.selection.behavior &&
            (found == nullptr || candidate.target == session.selection.target)) {
            found = &candidate;
        }
    }
    return found;
}

} // namespace

void add_teach_commands(std::vector<Command>& all, Session& session) {
    const bool is_open = session.document() != nullptr;
    const Candidate* candidate = marked_candidate(session);
    const bool runs = candidate != nullptr && candidate->verdict == Verdict::chosen;
    const auto expect = [&](bool should_run) -> Action {
        const Expectation expectation{should_run, session.selection.behavior,
                                      candidate != nullptr ? candidate->target : std::nullopt};
        return [&session, expectation] {
            if (session.think_view() != nullptr) {
                session.raise = Panel::why;
                session.test_maker.make(session, expectation);
            }
        };
    };
    const MadeTest* latest = session.test_maker.latest();
    all.push_back({"Edit", "List the unsaved edits", Shortcut{Key{'U'}}, is_open,
                   [&session] { session.show_list(TuningList::edits); }});
    all.push_back({"Edit", runs ? "Test: this is right" : "Test: should have done this", Shortcut{Key{'G'}, true},
                   candidate != nullptr, expect(true), false, true});
    all.push_back({"Edit", "Test: never this here", Shortcut{Key{'G'}, true, true}, runs, expect(false)});
    all.push_back({"Edit",
                   "Take back the last test",
                   {},
                   latest != nullptr,
                   [&session, file = latest != nullptr ? latest->file : std::filesystem::path{}] {
                       session.test_maker.take_back(session, file);
                   }});
    all.push_back({"Edit", "Fit to the tests", Shortcut{Key{'J'}, true}, is_open,
                   [&session] { session.fitting.start(session); }});
}

void ask_for_tests_folder(Session& session, Dialogs& dialogs) {
    std::optional<MadeTest> test = std::exchange(session.test_maker.needs_folder, std::nullopt);
    if (!test) {
        return;
    }
    const auto use = [&session, test = std::move(*test)](const std::filesystem::path& folder) {
        std::error_code cause;
        std::filesystem::create_directory(folder, cause);
        if (cause) {
            session.report({{"cannot create the folder: " + cause.message(), path_text(folder)}});
            return;
        }
        session.tests = folder;
        ++session.tests_version;
        session.test_maker.write(session, test);
    };
    std::error_code ignored;
    const std::filesystem::path beside = session.document()->file().parent_path();
    const std::filesystem::path offered = beside / "tests";
    const Action browse = [&dialogs, beside, use] {
        dialogs.browse({"Choose the folder of regression tests", FileBrowser::Purpose::folder, beside, {}, use});
    };
    dialogs.ask({"Where should tests go?",
                 fmt::format("This test and the next ones can go in {}",
                             path_text(std::filesystem::absolute(offered, ignored))),
                 {{std::filesystem::is_directory(offered, ignored) ? "Use that folder" : "Create that folder",
                   [use, offered] { use(offered); }},
                  {"Choose another...", browse}}});
}

} // namespace reckon::ui

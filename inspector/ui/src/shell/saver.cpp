#include "inspector/ui/src/shell/saver.hpp"

#include "inspector/ui/src/load.hpp"
#include "inspector/ui/src/panels/wording.hpp"

#include <utility>

namespace reckon::ui {
namespace {

namespace fs = std::filesystem;

/// `ann-flee-12500.snapshot`, in letters that every system takes.
std::string test_name(const Session& session, const Snapshot& think) {
    const Decisions& active = think.thought.active;
    const std::string_view doing = active.empty() ? "nothing" : think.before.definition()->name(active[0].behavior);
    std::string name = session.name_of(think.before.bot()).substr(0, 40) + '-' + std::string{doing.substr(0, 40)};
    name = lower_case(name + '-' + std::to_string(think.thought.time.count()));
    for (char& letter : name) {
        const bool plain = (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') || letter == '-';
        letter = plain ? letter : '_';
    }
    return name + ".snapshot";
}

} // namespace

std::string document_name(const DefinitionDocument& document) {
    return document.file().empty() ? "the bots' own definition" : path_text(document.file().filename());
}

fs::path Saver::folder() const {
    return session_.document() != nullptr ? session_.document()->file().parent_path() : fs::path{};
}

void Saver::conclude(const Result<>& result, std::string news, const Action& then) {
    if (!result) {
        session_.report(result.errors());
        return;
    }
    news_ = std::move(news);
    news_age_ = 0;
    unwatched_for_ = 1;
    if (then) {
        then();
    }
}

void Saver::save(const Action& then) {
    DefinitionDocument& document = *session_.document();
    if (document.file().empty()) {
        save_as(then);
        return;
    }
    const std::string name = document_name(document);
    if (!document.changed_on_disk()) {
        conclude(document.save(), "Saved " + name, then);
        return;
    }
    const Action overwrite = [this, name, then] {
        conclude(session_.document()->save(IfChangedOnDisk::overwrite), "Saved " + name, then);
    };
    dialogs_.ask({name + " has changed on disk.",
                  "Overwriting it loses that change. Reloading it replaces your edits, and Undo brings them back.",
                  {{"Overwrite", overwrite}, {"Reload", [this] { reload(); }}, {"Save as...", [this, then] {
                                                                                    save_as(then);
                                                                                }}}});
}

void Saver::save_as(const Action& then) {
    const fs::path& file = session_.document()->file();
    dialogs_.browse({"Save the definition as", FileBrowser::Purpose::save, folder(),
                     file.empty() ? "tuned.toml" : path_text(file.filename()), [this, then](const fs::path& picked) {
                         conclude(session_.document()->save_as(picked), "Saved " + path_text(picked.filename()), then);
                     }});
}

void Saver::save_as_test() {
    session_.playing = false;
    const Snapshot& shown = session_.moment()->shown;
    std::error_code ignored;
    fs::path place = fs::is_regular_file(session_.tests, ignored) ? session_.tests.parent_path() : session_.tests;
    if (session_.tests.empty()) {
        place = fs::is_directory(folder() / "tests", ignored) ? folder() / "tests" : folder();
    }
    const auto write = [this, shown](const fs::path& file) {
        Snapshot test = shown;
        test.note = note_;
        conclude(save_snapshot(test, file), "Saved the test " + path_text(file.filename()), [&] {
            if (session_.tests.empty()) {
                session_.tests = file.parent_path().filename() == "tests" ? file.parent_path() : file;
            }
            ++session_.tests_version;
        });
    };
    note_ = shown.note;
    dialogs_.browse({"Save as test", FileBrowser::Purpose::save, place, test_name(session_, shown), write,
                     "The test will expect what is on screen: " +
                         doing_text(session_, *shown.before.definition(), shown.thought) + '.',
                     &note_});
}

void Saver::save_recording(const std::shared_ptr<const Recording>& other) {
    dialogs_.browse(
        {"Save the recording as", FileBrowser::Purpose::save, folder(), "session.recording",
         [this, other](const fs::path& file) {
             session_.jobs().start(
                 "Saving " + path_text(file.filename()),
                 [recording = other ? other : session_.lend_recording(), file](Progress&) {
                     return recording->save(file);
                 },
                 [this, file](const Result<>& saved) { conclude(saved, "Saved " + path_text(file.filename())); });
         }});
}

void Saver::reload() {
    conclude(session_.document()->reload(), "Reloaded " + document_name(*session_.document()));
}

void Saver::unless_edits_are_lost(const Action& action) {
    if (session_.document() == nullptr || !session_.document()->dirty()) {
        action();
        return;
    }
    dialogs_.ask({"Save your edits first?",
                  "There are unsaved edits to " + document_name(*session_.document()) + '.',
                  {{"Save edits", [this, action] { save(action); }}, {"Discard edits", action}}});
}

void Saver::watch(double seconds) {
    constexpr double news_lasts = 6;
    news_age_ += seconds;
    if (news_age_ > news_lasts) {
        news_.clear();
    }
    unwatched_for_ += seconds;
    DefinitionDocument* document = session_.document();
    if (unwatched_for_ < 1 || document == nullptr || dialogs_.is_open()) {
        return;
    }
    unwatched_for_ = 0;
    const bool changed = document->changed_on_disk();
    conflict_ = changed && document->dirty();
    keeps_edits_ &= conflict_;
    if (!changed) {
        reload_errors_.clear();
    } else if (!conflict_) {
        const Result<> reloaded = document->reload();
        if (std::exchange(reload_errors_, reloaded.errors()) != reloaded.errors() || reloaded) {
            session_.dismiss_problems();
            conclude(reloaded, "Reloaded " + document_name(*document) + ", which changed on disk");
        }
    }
}

} // namespace reckon::ui

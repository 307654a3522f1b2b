#include "shell/saver.hpp"

#include <reckon/definition_file.hpp>

#include "editing/places.hpp"
#include "load.hpp"
#include "panels/wording.hpp"
#include "shell/collision_form.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace reckon::ui {
namespace {

namespace fs = std::filesystem;

/// `ann-flee-12500.snapshot`, in letters that every system takes.
std::string test_name(const Session& session, const Snapshot& think) {
    const Decisions& active = think.thought.active;
    const std::string_view doing = active.empty() ? "nothing" : think.before.definition()->name(active[0].behavior);
    std::string name = fmt::format("{}-{}", session.name_of(think.before.bot()).substr(0, 40), doing.substr(0, 40));
    name = lower_case(fmt::format("{}-{}", name, think.thought.time.count()));
    for (char& letter : name) {
        const bool plain = (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') || letter == '-';
        letter = plain ? letter : '_';
    }
    return name + ".snapshot";
}

std::optional<std::string> bytes_on_disk(const fs::path& file) {
    Result<std::string> bytes = read_definition_bytes(file);
    return bytes ? std::optional{std::move(bytes).value()} : std::nullopt;
}

std::vector<std::optional<std::string>> bytes_on_disk(const DefinitionDocument& document) {
    std::vector<std::optional<std::string>> all;
    for (const DefinitionFile& file : document.files()) {
        all.push_back(bytes_on_disk(file.path));
    }
    return all;
}

/// The names of the files that `is_meant`, or failing any the document's own.
template <class Test>
std::string file_names(const DefinitionDocument& document, std::span<const DefinitionFile> files,
                       const Test& is_meant) {
    std::vector<std::string> names;
    for (const DefinitionFile& file : files) {
        if (is_meant(file)) {
            names.push_back(path_text(file.path.filename()));
        }
    }
    return names.empty() ? document_name(document) : joined(names);
}

std::string changed_file_names(const DefinitionDocument& document) {
    return file_names(document, document.files(),
                      [](const DefinitionFile& file) { return bytes_on_disk(file.path) != file.bytes; });
}

std::string unsaved_names(const DefinitionDocument& document) {
    const Result<std::vector<DefinitionFile>> files = document.unsaved_files();
    return files ? file_names(document, files.value(), [](const DefinitionFile&) { return true; })
                 : document_name(document);
}

bool is_from_nothing(const DefinitionDocument& document) {
    return document.saved()->behaviors().empty();
}

} // namespace

std::string document_name(const DefinitionDocument& document) {
    if (document.file().empty()) {
        return is_from_nothing(document) ? "the new definition" : "the bots' own definition";
    }
    return path_text(document.file().filename());
}

fs::path Saver::folder() const {
    return session_.document() != nullptr ? session_.document()->file().parent_path() : fs::path{};
}

void Saver::conclude(const Result<>& result, std::string news, const Action& then) {
    if (std::exchange(refused_, !result)) {
        session_.dismiss_problems();
    }
    if (!result) {
        const DefinitionDocument* document = session_.document();
        session_.report(document != nullptr ? with_places(document->spec(), result.errors()) : result.errors());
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
    const std::string name = unsaved_names(document);
    if (document.changed_on_disk()) {
        if (const Result<std::vector<Collision>> loads = document.collisions(); !loads) {
            ask_to_overwrite({changed_file_names(document) + " has changed on disk, and cannot be merged.",
                              to_string(loads.errors().front()) +
                                  "\nOverwriting loses what is in it now. To keep that too, cancel and fix the file.",
                              {}},
                             then);
        } else {
            reload([this, then] { save(then); });
        }
    } else if (const std::vector<std::string> lost = document.comments_at_risk(); !lost.empty()) {
        ask_to_overwrite(
            {fmt::format("Saving removes {} added to {} on disk.", count_text(lost.size(), "comment"), name),
             "Your edits remove what this comment describes:\n" + lost.front(),
             {}},
            then);
    } else {
        conclude(document.save(), "Saved " + name, then);
    }
}

void Saver::ask_to_overwrite(Dialogs::Prompt prompt, const Action& then) {
    const Action overwrite = [this, then, asked_about = bytes_on_disk(*session_.document())] {
        DefinitionDocument& document = *session_.document();
        if (bytes_on_disk(document) == asked_about) {
            const std::string news = "Saved " + unsaved_names(document);
            conclude(document.save(IfChangedOnDisk::overwrite), news, then);
        } else {
            save(then);
        }
    };
    prompt.choices = {{"Overwrite", overwrite}, {"Save as...", [this, then] { save_as(then); }}};
    dialogs_.ask(std::move(prompt));
}

void Saver::save_as(const Action& then) {
    if (const std::vector<Error>& errors = session_.document()->errors(); !errors.empty()) {
        conclude(errors, {});
        return;
    }
    const auto write = [this, then](const fs::path& picked) {
        if (std::error_code ignored; fs::equivalent(picked, session_.document()->file(), ignored)) {
            save(then);
        } else {
            conclude(session_.document()->save_as(picked), "Saved " + path_text(picked.filename()), then);
        }
    };
    const fs::path& file = session_.document()->file();
    const char* first_name = is_from_nothing(*session_.document()) ? "bot.toml" : "tuned.toml";
    dialogs_.browse({"Save the definition as", FileBrowser::Purpose::save, folder(),
                     file.empty() ? first_name : path_text(file.filename()), write});
}

void Saver::save_as_test() {
    session_.playing = false;
    const Snapshot& shown = session_.think_view()->shown;
    std::error_code ignored;
    fs::path start_folder =
        fs::is_regular_file(session_.tests, ignored) ? session_.tests.parent_path() : session_.tests;
    if (session_.tests.empty()) {
        start_folder = fs::is_directory(folder() / "tests", ignored) ? folder() / "tests" : folder();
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
    dialogs_.browse({"Save as test", FileBrowser::Purpose::save, start_folder, test_name(session_, shown), write,
                     fmt::format("The test will expect what is on screen: {}.",
                                 doing_text(session_, *shown.before.definition(), shown.thought)),
                     &note_});
}

void Saver::save_recording() {
    save_capture(session_.capture_number());
}

void Saver::save_capture(std::uint64_t number, const Action& then) {
    // It is looked up only now, because a stream goes on, and may be replaced, while the user picks a name.
    const auto write = [this, number, then](const fs::path& file) {
        const std::vector<Capture> unsaved = session_.unsaved_captures();
        const auto found = std::find_if(unsaved.begin(), unsaved.end(),
                                        [&](const Capture& capture) { return capture.number == number; });
        if (found != unsaved.end()) {
            write_recording(file, *found, then);
        } else if (number == session_.capture_number() && session_.recording() != nullptr) {
            write_recording(file, {.number = number, .recording = session_.lend_recording()}, then);
        } else {
            session_.report({{"not written: those thinks are no longer here", path_text(file)}});
        }
    };
    dialogs_.browse({"Save the recording as", FileBrowser::Purpose::save, folder(), "session.recording", write});
}

void Saver::write_recording(const fs::path& file, const Capture& thinks, const Action& then) {
    session_.jobs().start(
        "Saving " + path_text(file), [recording = thinks.recording, file](Progress&) { return recording->save(file); },
        [this, file, then, number = thinks.number, count = thinks.recording->thinks()](const Result<>& saved) {
            if (saved) {
                session_.release_capture(number, count);
            }
            conclude(saved, "Saved " + path_text(file.filename()), then);
        });
}

void Saver::reload(const Action& then, const std::vector<Collision>& settled) {
    DefinitionDocument& document = *session_.document();
    const std::string name = changed_file_names(document);
    const Result<> reloaded = document.reload(settled);
    if (!reloaded) {
        if (auto found = document.collisions(); found && !found.value().empty()) {
            dialogs_.show(CollisionForm{name, std::move(found).value(),
                                        [this, then](const std::vector<Collision>& chosen) { reload(then, chosen); }});
            return;
        }
    }
    conclude(reloaded, fmt::format("Reloaded {}{}", name, document.dirty() ? ", and kept your edits" : ""), then);
}

void Saver::watch(double seconds) {
    constexpr double news_lasts = 6;
    news_age_ += seconds;
    if (news_age_ > news_lasts) {
        news_.clear();
    }
    unwatched_for_ += seconds;
    DefinitionDocument* document = session_.document();
    if (std::exchange(session_.editing_field, false) || unwatched_for_ < 1 || document == nullptr ||
        dialogs_.is_open()) {
        return;
    }
    unwatched_for_ = 0;
    collisions_ = 0;
    if (!document->changed_on_disk()) {
        reload_errors_.clear();
        return;
    }
    changed_names_ = changed_file_names(*document);
    const Result<> reloaded = document->reload();
    if (!reloaded) {
        const Result<std::vector<Collision>> found = document->collisions();
        collisions_ = found ? found.value().size() : 0;
    }
    const std::vector<Error> errors = collisions_ > 0 ? std::vector<Error>{} : reloaded.errors();
    if (std::exchange(reload_errors_, errors) != errors || reloaded) {
        session_.dismiss_problems();
        session_.report(errors);
    }
    if (reloaded) {
        conclude(reloaded, fmt::format("Reloaded {}{}", changed_names_,
                                       document->dirty() ? ", and kept your edits" : ", which changed on disk"));
    }
}

} // namespace reckon::ui

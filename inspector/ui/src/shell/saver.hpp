#pragma once

#include "inspector/ui/src/session.hpp"
#include "inspector/ui/src/shell/dialogs.hpp"

#include <filesystem>
#include <string>

namespace reckon::ui {

/// All that writes a file or could lose an edit. All but `unless_edits_are_lost` and `watch` need a document.
class Saver {
public:
    Saver(Session& session, Dialogs& dialogs) : session_(session), dialogs_(dialogs) {}

    /// `then` runs only once the definition is saved.
    void save(const Action& then = {});
    void save_as(const Action& then = {});
    void save_as_test();
    /// Null: the one on screen.
    void save_recording(const std::shared_ptr<const Recording>& other = nullptr);
    /// Takes the file's content, as a step that can be undone.
    void reload();

    /// Runs the action at once if there is no unsaved edit, and else asks first.
    void unless_edits_are_lost(const Action& action);

    /// Notices a file that changed on disk. Without unsaved edits, it reloads.
    void watch(double seconds);
    /// The file changed under unsaved edits, and the user has not said what to do.
    [[nodiscard]] bool in_conflict() const noexcept { return conflict_ && !keeps_edits_; }
    void keep_edits() noexcept { keeps_edits_ = true; }

    /// What was last done, for a few seconds.
    [[nodiscard]] const std::string& news() const noexcept { return news_; }
    /// The definition's folder, or else the working folder.
    [[nodiscard]] std::filesystem::path folder() const;

private:
    void conclude(const Result<>& result, std::string news, const Action& then = {});

    Session& session_;
    Dialogs& dialogs_;
    std::string note_;
    std::string news_;
    double news_age_ = 0;
    double unwatched_for_ = 0;
    bool conflict_ = false;
    bool keeps_edits_ = false;
    std::vector<Error> reload_errors_; ///< Already shown.
};

/// The file's name, or words for a definition that has none.
std::string document_name(const DefinitionDocument& document);

} // namespace reckon::ui

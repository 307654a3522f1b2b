#pragma once

#include "session.hpp"
#include "shell/dialogs.hpp"

#include <filesystem>
#include <string>

namespace reckon::ui {

/// Writes files, and merges what changed on disk. Only `watch` and saving thinks work without a document.
class Saver {
public:
    Saver(Session& session, Dialogs& dialogs) : session_(session), dialogs_(dialogs) {}

    /// Merges the file's changes first, if it has any. `then` runs only once the definition is saved.
    void save(const Action& then = {});
    void save_as(const Action& then = {});
    void save_as_test();
    /// The one on screen.
    void save_recording();
    /// One of `Session::unsaved_captures`. `then` runs only once it is saved.
    void save_capture(std::uint64_t number, const Action& then = {});
    /// Merges the file's changes with the edits, and asks where they collide. `then` runs only once they are merged.
    void reload(const Action& then = {}, const std::vector<Collision>& settled = {});

    /// Notices a file that changed on disk, and merges it unless that needs a question.
    void watch(double seconds);
    /// The number of collisions between the file on disk and the unsaved edits.
    [[nodiscard]] std::size_t collisions() const noexcept { return collisions_; }
    /// The files that they are in.
    [[nodiscard]] const std::string& changed_names() const noexcept { return changed_names_; }

    /// What was last done, for a few seconds.
    [[nodiscard]] const std::string& news() const noexcept { return news_; }
    /// The definition's folder, or else the working folder.
    [[nodiscard]] std::filesystem::path folder() const;

private:
    void conclude(const Result<>& result, std::string news, const Action& then = {});
    void ask_to_overwrite(Dialogs::Prompt prompt, const Action& then);
    void write_recording(const std::filesystem::path& file, const Capture& thinks, const Action& then);

    Session& session_;
    Dialogs& dialogs_;
    std::string note_;
    std::string news_;
    bool refused_ = false; ///< The last attempt failed, and its errors may still be on screen.
    double news_age_ = 0;
    double unwatched_for_ = 0;
    std::size_t collisions_ = 0;
    std::string changed_names_;
    std::vector<Error> reload_errors_; ///< Already shown.
};

/// The file's name, or words for a definition that has none.
std::string document_name(const DefinitionDocument& document);

} // namespace reckon::ui

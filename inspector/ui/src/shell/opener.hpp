#pragma once

#include <reckon/files.hpp>

#include "session.hpp"
#include "shell/unsaved_guard.hpp"

#include <deque>
#include <filesystem>

namespace reckon::ui {

/// Opens files in the background, one after another, and pairs a definition with the thinks to try it on.
/// A second recording is compared with the first. A file that fails to open changes nothing.
class Opener {
public:
    Opener(Session& session, UnsavedGuard& guard) : session_(session), guard_(guard) {}

    void open(const std::filesystem::path& file);
    /// Opens a recording to compare with, and leaves the screen as it is.
    void open_beside(const std::filesystem::path& file);
    /// Goes back to the sandbox. A recording to compare with stays, for the stream that may follow.
    void close_source();
    /// Closes the recording on screen, and shows the other one if there is one.
    void close_recording();

    /// Shows this definition in place of the open one, without asking.
    void take_document(DefinitionDocument document);

    /// Starts on the next file, if the last is done.
    void update();
    [[nodiscard]] bool busy() const;

private:
    struct Waiting {
        std::filesystem::path file;
        FileKind kind = FileKind::unknown;
        bool is_beside = false;
    };

    void open_definition(const std::filesystem::path& file);
    void open_scenario(const std::filesystem::path& file);
    void take_source(const Result<Source>& loaded, const std::filesystem::path& scenario = {});
    void take_beside(const Result<Source>& loaded);
    void show_source(Source source);

    Session& session_;
    UnsavedGuard& guard_;
    std::deque<Waiting> waiting_;
    std::string job_;
    std::filesystem::path scenario_; ///< To play again under the next definition.
};

} // namespace reckon::ui

#pragma once

#include <reckon/snapshot.hpp>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace reckon::ui {

class Session;

/// A test of one think, with one expectation.
struct MadeTest {
    Expectation expectation{};
    BotId bot = 0;
    Time now{};
    std::string think{};          ///< The same without the expectation, to know the think by.
    std::string bytes{};          ///< Of its file.
    std::filesystem::path file{}; ///< Until it is written, only the name that it should have.
    bool is_new = true;           ///< False if the folder had the very same test.
};

/// Writes tests of the think on screen into the session's tests folder, and takes them back.
class TestMaker {
public:
    /// A test that waits for the user to say where tests go.
    std::optional<MadeTest> needs_folder;

    /// The session must have a think on screen.
    void make(Session& session, Expectation expectation);
    /// Into `session.tests`. It never replaces a file.
    void write(Session& session, MadeTest test);
    /// Removes its file, unless that has changed since.
    void take_back(Session& session, const std::filesystem::path& file);

    /// The test that was made of this candidate in the think on screen, or null.
    const MadeTest* find(const Session& session, std::string_view behavior, std::optional<TargetId> target);
    /// The latest that can be taken back, or null.
    [[nodiscard]] const MadeTest* latest() const;

private:
    std::vector<MadeTest> made_;
    std::string on_screen_; ///< The `MadeTest::think` of `identified_`, as of `think_version_`.
    const Snapshot* identified_ = nullptr;
    std::uint64_t think_version_ = 0;
};

} // namespace reckon::ui

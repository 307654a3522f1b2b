#pragma once

#include <reckon/reckon.hpp>

#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <map>
#include <optional>
#include <string>
#include <string_view>

// How the examples print and record. A server needs none of this.

namespace examples {

/// `companion/companion.toml`, say, as a path that holds from any directory.
std::filesystem::path source_file(std::string_view name);

struct StoryFiles {
    std::optional<std::filesystem::path> recording{}; ///< Of all the story's thinks.
    std::optional<std::filesystem::path> flights{};   ///< The folder for a story's flight recorder, if it has one.
};

/// Prints what the game says, and each decision that starts in its workspace.
class Story final : public reckon::Observer {
public:
    /// Throws `reckon::BadResult` if it cannot make the recording.
    explicit Story(std::ostream& out, StoryFiles files = {});
    Story(const Story&) = delete;
    Story& operator=(const Story&) = delete;

    /// Names a bot or a target. Only the decisions of named bots are printed.
    void name(std::uint64_t id, const std::string& name);
    void unname(std::uint64_t id) { names_.erase(id); }
    void scene(std::string_view title);
    void say(reckon::Time now, std::string_view text);
    /// Completes the recording. Throws `reckon::BadResult` if it could not be written.
    void end();

    /// A workspace has one observer, so the story passes each think on: to the recorder, and to this one.
    void also_tell(reckon::Observer* observer) { other_ = observer; }
    void on_think(const reckon::Brain& before, reckon::Time now, const reckon::Senses& senses,
                  const reckon::Thought& thought) override;
    void on_refusal(const reckon::Brain& brain, reckon::Time now, const reckon::Senses& senses,
                    const reckon::Thought& thought) override;
    [[nodiscard]] bool watches(reckon::BotId bot) const override;
    void mark(const reckon::Mark& event) override;

    reckon::Workspace& workspace() { return workspace_; }
    [[nodiscard]] const StoryFiles& files() const { return files_; }
    std::ostream& out() { return out_; }

private:
    [[nodiscard]] std::string target_name(const reckon::Definition& definition, const reckon::Decision& decision) const;
    void print(reckon::Time now, std::string_view who, std::string_view text);

    std::ostream& out_;
    StoryFiles files_;
    reckon::Workspace workspace_;
    std::optional<reckon::Recorder> recorder_;
    reckon::Observer* other_ = nullptr;
    std::map<std::uint64_t, std::string> names_;
    std::map<reckon::BotId, std::string> last_printed_;
    reckon::Time now_{};
};

/// An example's `main`. It takes `--record FILE` and `--flights FOLDER`, and returns the exit code.
int run(int argc, char** argv, void (*tell_story)(Story&));

} // namespace examples

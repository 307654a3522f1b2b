#pragma once

#include <reckon/result.hpp>

#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Drafts on disk. Each has a folder of its own, with a lock that the system lifts when its holder dies.

namespace reckon::ui {

/// Where this user's drafts go. Empty if the environment names no home.
std::filesystem::path user_draft_folder();

/// One draft's folder, which no other inspector takes while this lives. The draft stays until it is removed.
class DraftSlot {
public:
    static Result<DraftSlot> create(const std::filesystem::path& parent);
    /// The drafts that nobody holds, the latest first.
    static std::vector<DraftSlot> take_abandoned(const std::filesystem::path& parent);

    [[nodiscard]] Result<std::string> read() const;
    Result<> write(std::string_view draft) const;
    void remove();

private:
    struct Close {
        void operator()(std::FILE* stream) const noexcept { std::fclose(stream); }
    };

    explicit DraftSlot(std::filesystem::path folder);

    std::filesystem::path folder_;
    std::unique_ptr<std::FILE, Close> lock_; ///< Null if it could not be had.
};

} // namespace reckon::ui

#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace reckon::ui {

/// The inside of a dialog that picks a file or a folder.
class FileBrowser {
public:
    enum class Purpose : std::uint8_t { open, save, folder };

    struct Request {
        std::string title{};
        Purpose purpose = Purpose::open;
        std::filesystem::path folder{}; ///< Where to start. Empty: the working folder.
        std::string name{};             ///< A suggestion. A name to save under gets its extension, if it has none.
        std::function<void(const std::filesystem::path&)> picked{};
        std::string explanation{};
        std::string* note = nullptr; ///< If set, a field for it.
    };

    enum class State : std::uint8_t { open, picked, cancelled };

    explicit FileBrowser(Request request);

    State draw();
    [[nodiscard]] const Request& request() const noexcept { return request_; }
    /// The folder shown, and the name or path in the field.
    [[nodiscard]] std::filesystem::path path() const;

private:
    struct Entry {
        std::string name;
        bool is_folder = false;
    };

    void enter(const std::filesystem::path& folder);
    bool draw_entries();
    bool accept();

    Request request_;
    std::string extension_;
    std::vector<Entry> entries_;
    std::string problem_;
    bool focus_name_ = true;
};

} // namespace reckon::ui

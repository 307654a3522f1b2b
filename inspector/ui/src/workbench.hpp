#pragma once

#include "session.hpp"

#include <filesystem>
#include <memory>

namespace reckon::ui {

struct Shell;

/// The whole inspector: the session, the menus and the panels in their layout. `Inspector` is its public face.
class Workbench {
public:
    Workbench();
    Workbench(const Workbench&) = delete;
    Workbench& operator=(const Workbench&) = delete;
    ~Workbench();

    [[nodiscard]] static Workbench& of(Inspector& inspector) noexcept;

    [[nodiscard]] Session& session() noexcept;
    [[nodiscard]] Shell& shell() noexcept { return *shell_; }

    /// Opens a definition, a scenario, a snapshot, a recording or a folder of tests, in the background.
    void open(const std::filesystem::path& file);

    /// Draws over the whole display, between `ImGui::NewFrame` and `ImGui::Render`.
    void draw();
    /// Draws into the rest of the current window.
    void draw_embedded();

private:
    void draw_inside();

    std::unique_ptr<Shell> shell_;
};

} // namespace reckon::ui

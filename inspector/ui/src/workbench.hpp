#pragma once

#include "inspector/ui/src/session.hpp"

#include <filesystem>
#include <memory>

namespace reckon::ui {

/// The whole inspector: the session, the menus and the panels in their layout.
class Workbench {
public:
    Workbench();
    Workbench(const Workbench&) = delete;
    Workbench& operator=(const Workbench&) = delete;
    ~Workbench();

    [[nodiscard]] Session& session() noexcept;

    /// Opens a definition, a scenario, a snapshot, a recording or a folder of tests, in the background.
    void open(const std::filesystem::path& file);

    /// Draws over the whole display, between `ImGui::NewFrame` and `ImGui::Render`.
    void draw();

private:
    struct Parts;

    std::unique_ptr<Parts> parts_;
};

} // namespace reckon::ui

#pragma once

#include <reckon/definition.hpp>
#include <reckon/handles.hpp>
#include <reckon/result.hpp>
#include <reckon/time.hpp>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The inspector's panels, for a game to draw inside its own Dear ImGui frame. See docs/inspector.md.

namespace reckon {

namespace ui {
class Workbench;
} // namespace ui

enum class InspectorPanel : std::uint8_t {
    bots,
    why,
    history,
    priorities,
    timeline,
    tuning,
    what_if,
    definition,
    find,
    report
};

/// Only the thread that draws uses it. It reads files and analyzes them on threads of its own, and makes progress only
/// while it is drawn. Its destructor waits for those threads, and asks nothing: call `request_close` first.
class Inspector {
public:
    /// Throws `BadResult` if the program's Dear ImGui is not the one that the panels were compiled for.
    Inspector();
    /// One that was moved from may only be assigned to or destroyed.
    Inspector(Inspector&& other) noexcept;
    Inspector& operator=(Inspector&& other) noexcept;
    ~Inspector();

    /// Begins to open a definition, a scenario, a snapshot, a recording, or a folder of regression tests. A definition
    /// and one of the next three are shown together. Errors appear in the panels, and in `problems`.
    void open(const std::filesystem::path& file);

    /// Unsaved edits are copied to a folder of the user's, and offered again if the program ends without
    /// `request_close`. Bookmarks are kept there too. To use another folder, call this before the first frame.
    /// Empty: keep neither.
    void set_draft_folder(std::filesystem::path folder);

    /// Shows a live stream in place of any recording. `name` is what the status bar calls it. The latest 64 to
    /// 128 MiB are kept, and older thinks are dropped.
    void begin_stream(std::string name);
    /// The stream's next bytes, cut anywhere: `RecordingEncoder::header()`, and then those of each `take`.
    void append(std::string_view bytes);

    /// Fills the rest of the current ImGui window, or the whole display. Call one of them once a frame. They leave
    /// ImGui's style as it was.
    void draw();
    void draw_full_screen();

    /// The definition with all valid edits, saved or not; null while none is open. Each edit gives another pointer.
    [[nodiscard]] DefinitionPtr definition() const;

    /// Pauses at a bot's latest think at or before a time. Unset: the selected bot, or that bot's last think.
    Result<> go_to(std::optional<BotId> bot, std::optional<Time> time);
    /// Brings a panel's tab to the front. The bots and the timeline, which have panes of their own, get more room.
    void show(InspectorPanel panel);

    /// Whether a file or an analysis is under way.
    [[nodiscard]] bool busy() const;
    /// Whether the picture changes by itself, so that a host that sleeps between events should keep drawing.
    [[nodiscard]] bool animating() const;
    /// The errors on screen, a line each.
    [[nodiscard]] std::vector<std::string> problems() const;
    /// For the window: what is open, and whether it is edited.
    [[nodiscard]] std::string title() const;
    /// The factor on the font's size that the user chose in the View menu of `draw_full_screen`.
    [[nodiscard]] float font_scale() const noexcept;

    /// Asks the user about unsaved edits and unsaved thinks of a live stream, in the frames that follow. `may_close`
    /// is true once each is saved or given up.
    void request_close();
    [[nodiscard]] bool may_close() const noexcept;

private:
    friend class ui::Workbench;

    std::unique_ptr<ui::Workbench> workbench_;
};

/// Adds DejaVu Sans to the current ImGui context's fonts, or else another of the system's, or else ImGui's own. The
/// panels draw in whatever font is current, so a game may well use its own. Call it outside a frame.
/// It throws as the constructor of `Inspector` does.
void add_inspector_font(float pixels = 15);

} // namespace reckon

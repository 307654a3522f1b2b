#include "shell/shell.hpp"
#include "teach/teach_commands.hpp"

#include <algorithm>

namespace reckon::ui {
namespace {

constexpr Shortcut ctrl(char letter, bool shift = false) {
    return {static_cast<Key>(letter), true, shift};
}

void add_file(std::vector<Command>& all, Shell& shell) {
    Session& session = shell.session;
    const DefinitionDocument* document = session.document();
    const bool has_thinks = session.recording() != nullptr;
    const auto choose_tests = [&shell] {
        shell.dialogs.browse({"Choose the folder of regression tests",
                              FileBrowser::Purpose::folder,
                              shell.saver.folder(),
                              {},
                              [&shell](const std::filesystem::path& path) {
                                  shell.session.tests = path;
                                  ++shell.session.tests_version;
                              }});
    };
    all.push_back({"File", "New", ctrl('N'), true, [&shell] { shell.new_definition(); }});
    all.push_back({"File", "Open...", ctrl('O'), true, [&shell] { shell.browse_to_open(); }});
    all.push_back({"File", "Compare with...", ctrl('O', true), has_thinks, [&shell] { shell.browse_to_compare(); }});
    all.push_back({"File", "Choose tests folder...", {}, true, choose_tests});
    all.push_back({"File", "Close recording", {}, has_thinks && !session.is_live(), [&shell] {
                       shell.guard.run({.source = true}, [&shell] { shell.opener.close_recording(); });
                   }});
    all.push_back({"File", "Save", ctrl('S'), document != nullptr, [&shell] { shell.saver.save(); }, false, true});
    all.push_back({"File", "Save as...", ctrl('S', true), document != nullptr, [&shell] { shell.saver.save_as(); }});
    all.push_back({"File", "Save as test...", ctrl('T'), session.think_view() != nullptr,
                   [&shell] { shell.saver.save_as_test(); }});
    all.push_back({"File", "Save recording...", {}, has_thinks, [&shell] { shell.saver.save_recording(); }});
    std::uint64_t previous = 0;
    for (const Capture& capture : session.unsaved_captures()) {
        previous = capture.on_screen ? previous : capture.number;
    }
    all.push_back({"File", "Save the previous stream...", {}, previous != 0, [&shell, previous] {
                       shell.saver.save_capture(previous);
                   }});
    all.push_back({"File", "Reload from disk", ctrl('R'), document != nullptr && !document->file().empty(),
                   [&shell] { shell.saver.reload(); }});
    if (shell.owns_window) {
        all.push_back({"File", "Quit", ctrl('Q'), true, [&shell] { shell.request_close(); }, false, true});
    }
}

void add_view(std::vector<Command>& all, Shell& shell) {
    const bool is_open = shell.session.document() != nullptr;
    const auto add_panel = [&](const char* label, char key, Panel panel) {
        all.push_back({"View", label, Shortcut{static_cast<Key>(key)}, is_open,
                       [&shell, panel] { shell.session.raise = panel; }});
    };
    add_panel("Why", 'W', Panel::why);
    add_panel("History", 'H', Panel::history);
    add_panel("Priorities", 'P', Panel::priorities);
    add_panel("Tuning", 'T', Panel::tuning);
    add_panel("Definition", 'D', Panel::definition);
    add_panel("What if", 'I', Panel::what_if);
    all.push_back({"View", "Find", ctrl('F'), is_open, [&shell] { shell.layout.begin_search(); }});
    add_panel("Report", 'R', Panel::report);
    const auto add_pane = [&](const char* label, char key, Panel panel) {
        all.push_back({"View", label, Shortcut{static_cast<Key>(key)}, shell.session.recording() != nullptr,
                       [&shell, panel] { shell.layout.toggle(panel); }});
    };
    add_pane("Bots, enlarged", 'B', Panel::bots);
    add_pane("Timeline, enlarged", 'L', Panel::timeline);
    all.push_back({"View", "Follow the winner", Shortcut{Key{'F'}}, is_open && !shell.session.selection.follows_winner,
                   [&shell] { shell.session.selection = {}; }, false, true});
    all.push_back({"View", "Reset layout", {}, is_open, [&shell] { shell.layout.reset(); }});
    if (shell.owns_window) {
        const auto scale_by = [&shell](float factor) {
            return [&shell, factor] { shell.font_scale = std::clamp(shell.font_scale * factor, 0.7F, 3.0F); };
        };
        all.push_back({"View", "Larger text", Shortcut{Key::up, true}, true, scale_by(1.1F)});
        all.push_back({"View", "Smaller text", Shortcut{Key::down, true}, true, scale_by(1 / 1.1F)});
    }
}

using Move = TimelinePanel::Move;

void add_go(std::vector<Command>& all, Shell& shell) {
    const bool has_bot = shell.session.bot().has_value();
    const auto add_move = [&](const char* label, Shortcut shortcut, Move move) {
        all.push_back({"Go", label, shortcut, has_bot,
                       [&shell, move] { shell.layout.timeline.move(shell.session, move); }, move != Move::play});
    };
    add_move("Play or pause", {Key::space}, Move::play);
    add_move("Next think", {Key::right}, Move::next_think);
    add_move("Previous think", {Key::left}, Move::previous_think);
    add_move("Next change", {Key::right, false, true}, Move::next_change);
    add_move("Previous change", {Key::left, false, true}, Move::previous_change);
    add_move("First think", {Key::home}, Move::first);
    add_move("Last think", {Key::end}, Move::last);
    add_move("Next mark", {Key{'M'}}, Move::next_mark);
    add_move("Previous mark", {Key{'M'}, false, true}, Move::previous_mark);
    using Popup = TimelinePanel::Popup;
    const bool has_track = has_bot && !shell.session.is_elsewhere();
    const auto add_popup = [&](const char* label, Shortcut shortcut, Popup popup) {
        all.push_back({"Go", label, shortcut, has_track, [&shell, popup] { shell.layout.timeline.open(popup); }});
    };
    add_popup("To a time...", {Key{'J'}}, Popup::go_to_time);
    all.push_back({"Go", "Pin or unpin the bot", Shortcut{Key{'K'}}, has_track,
                   [&shell] { shell.layout.timeline.toggle_pin(shell.session); }, false, true});
    add_popup("Plot an input...", {Key{'K'}, false, true}, Popup::plot);
    add_popup("Bookmark...", ctrl('D'), Popup::bookmark);
    add_popup("Pause at a behavior...", {Key::space, false, true}, Popup::pause);
    const auto neighbor = [&shell](bool below) {
        return [&shell, below] { shell.layout.select_neighbor(shell.session, below); };
    };
    all.push_back({"Go", "Next bot", Shortcut{Key::down}, has_bot, neighbor(true), true, true});
    all.push_back({"Go", "Previous bot", Shortcut{Key::up}, has_bot, neighbor(false), true});
    all.push_back({"Go", "Search bots", ctrl('B'), shell.session.recording() != nullptr,
                   [&shell] { shell.layout.search_bots(); }});
    const auto result = [&shell](bool next) {
        return [&shell, next] { shell.layout.results().step(shell.session, next); };
    };
    const bool has_results = shell.layout.results().has_moments();
    all.push_back({"Go", "Next result", Shortcut{Key{'N'}}, has_results, result(true), true, true});
    all.push_back({"Go", "Previous result", Shortcut{Key{'N'}, false, true}, has_results, result(false), true});
    all.push_back({"Go", "The other recording", Shortcut{Key{'X'}}, shell.session.can_switch_source(),
                   [&shell] { shell.session.switch_source(); }});
}

} // namespace

void Shell::new_definition() {
    guard.run({.document = true}, [this] {
        opener.take_document(DefinitionDocument{compile({}).value()});
        session.end_visit();
        session.dismiss_problems();
        session.selection = {};
        session.tests.clear();
        session.raise = Panel::definition;
    });
}

void Shell::browse_to_open() {
    dialogs.browse({"Open a definition, scenario, snapshot or recording",
                    FileBrowser::Purpose::open,
                    saver.folder(),
                    {},
                    [this](const std::filesystem::path& file) {
                        session.dismiss_problems();
                        opener.open(file);
                    }});
}

void Shell::browse_to_compare() {
    dialogs.browse({"Open a recording to compare with",
                    FileBrowser::Purpose::open,
                    saver.folder(),
                    {},
                    [this](const std::filesystem::path& file) {
                        session.dismiss_problems();
                        opener.open_beside(file);
                    }});
}

void Shell::request_close() {
    closed = false;
    if (typing) {
        closes_after_typing = true;
        return;
    }
    dialogs.cancel_all();
    guard.run({.document = true, .source = true, .earlier_streams = true}, [this] {
        drafts.discard();
        closed = true;
    });
}

void Shell::restore_draft() {
    guard.run({.document = true}, [this] {
        if (drafts.offer() == nullptr) {
            return;
        }
        opener.take_document(drafts.accept_offer());
        if (session.document()->changed_on_disk()) {
            saver.reload();
        }
    });
}

std::vector<Command> list_commands(Shell& shell) {
    DefinitionDocument* document = shell.session.document();
    const bool can_redo = document != nullptr && document->can_redo();
    const Action redo = [document] { document->redo(); };
    std::vector<Command> all;
    add_file(all, shell);
    all.push_back({"Edit", "Undo", ctrl('Z'), document != nullptr && document->can_undo(),
                   [document] { document->undo(); }, true});
    all.push_back({"Edit", "Redo", ctrl('Y'), can_redo, redo, true});
    all.push_back({"Edit",
                   "Back to the saved definition",
                   {},
                   document != nullptr && document->dirty(),
                   [document] { document->edit(document->saved()->spec(), "Back to the saved definition"); },
                   false,
                   true});
    add_teach_commands(all, shell.session);
    add_view(all, shell);
    add_go(all, shell);
    if (shell.remote) {
        shell.remote->add_commands(all);
    }
    all.push_back({{}, "Redo", ctrl('Z', true), can_redo, redo, true});
    return all;
}

} // namespace reckon::ui

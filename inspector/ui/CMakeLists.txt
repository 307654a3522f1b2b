reckon_add_library(inspector
    src/compat.cpp
    src/font.cpp
    src/inspector.cpp
    src/jobs.cpp
    src/live_stream.cpp
    src/load.cpp
    src/panels/bookmarks.cpp
    src/panels/bots.cpp
    src/panels/history.cpp
    src/panels/map.cpp
    src/panels/map_legend.cpp
    src/panels/map_view.cpp
    src/panels/plots.cpp
    src/panels/priorities.cpp
    src/panels/readings.cpp
    src/panels/roster.cpp
    src/panels/time_axis.cpp
    src/panels/timeline.cpp
    src/panels/timeline_graph.cpp
    src/panels/timeline_marks.cpp
    src/panels/timeline_popups.cpp
    src/panels/track.cpp
    src/panels/track_list.cpp
    src/panels/why.cpp
    src/panels/why_row.cpp
    src/panels/why_summary.cpp
    src/panels/wording.cpp
    src/pause_rule.cpp
    src/probe.cpp
    src/same_moment.cpp
    src/session.cpp
    src/session_compare.cpp
    src/shell/bars.cpp
    src/shell/collision_form.cpp
    src/shell/commands.cpp
    src/shell/dialogs.cpp
    src/shell/draft_store.cpp
    src/shell/drafts.cpp
    src/shell/file_browser.cpp
    src/shell/layout.cpp
    src/shell/menus.cpp
    src/shell/opener.cpp
    src/shell/panes.cpp
    src/shell/saver.cpp
    src/shell/unsaved_guard.cpp
    src/teach/fit_view.cpp
    src/teach/fitting.cpp
    src/teach/mark_buttons.cpp
    src/teach/teach_commands.cpp
    src/teach/test_maker.cpp
    src/theme.cpp
    src/think_view.cpp
    src/time_text.cpp
    src/widgets.cpp
    src/workbench.cpp
)
add_subdirectory(src/match)
add_subdirectory(src/editing)
add_subdirectory(src/tuning)

reckon_optimize_lightly(reckon_inspector)

find_package(Threads REQUIRED)
# The program links ImGui itself, so that it has just one copy. Threads go by their flag, which needs no find_package.
target_link_libraries(reckon_inspector PUBLIC reckon::serialization reckon::reasoning
                                       PRIVATE $<BUILD_INTERFACE:${RECKON_IMGUI_TARGET}> ${CMAKE_THREAD_LIBS_INIT})
reckon_use_fmt(reckon_inspector)

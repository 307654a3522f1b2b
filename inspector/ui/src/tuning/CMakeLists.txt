target_sources(reckon_inspector PRIVATE
    behavior_form.cpp
    consideration_form.cpp
    consideration_list.cpp
    controls.cpp
    curve_handles.cpp
    form.cpp
    graph.cpp
    histogram.cpp
    impact.cpp
    impact_view.cpp
    inputs.cpp
    spec_edits.cpp
    tuning_panel.cpp
    tuning_panels.cpp
    winner_map_picture.cpp
    winner_map_view.cpp
)

target_sources(reckon_inspector PRIVATE
    comparison_rows.cpp
    find_panel.cpp
    find_query.cpp
    find_rows.cpp
    find_vocabulary.cpp
    moment.cpp
    moment_list.cpp
    report_panel.cpp
    report_rows.cpp
)

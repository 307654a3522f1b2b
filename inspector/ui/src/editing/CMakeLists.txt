target_sources(reckon_inspector PRIVATE
    declaration.cpp
    declaration_edits.cpp
    definition_panel.cpp
    editing.cpp
    mentions.cpp
    places.cpp
    priority_form.cpp
    references.cpp
    rename_log.cpp
    renames.cpp
    rule_form.cpp
    summary.cpp
    template_form.cpp
)

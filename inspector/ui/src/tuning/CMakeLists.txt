target_sources(reckon_inspector PRIVATE
    tuning_panels.cpp
)

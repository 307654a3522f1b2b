#pragma once

// All that a game server needs. Link reckon::serialization.
//
// To think:      Definition, Brain, Senses, Workspace, Thought, Decision and Stop; load_definition and reload.
// For many bots: Batch and think_many; Scheduler, Squad and FaultGuard.
// To keep:       Recorder; save_state and load_state.

#include <reckon/batch.hpp>
#include <reckon/brain.hpp>
#include <reckon/definition_file.hpp>
#include <reckon/fault_guard.hpp>
#include <reckon/input_values.hpp>
#include <reckon/positions.hpp>
#include <reckon/recorder.hpp>
#include <reckon/scheduler.hpp>
#include <reckon/squad.hpp>
#include <reckon/state_blob.hpp>

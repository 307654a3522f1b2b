local arguments = require("reckon.arguments")
local events = require("reckon.events")
local ids = require("reckon.ids")
local library = require("reckon.library")
local senses = require("reckon.senses")
local Squad = require("reckon.squad")

local C, check, time = library.C, library.check, arguments.time

---@class reckon.BrainOptions
---@field kind? string
---@field squad? reckon.Squad
---@field seed? reckon.Id Random draws depend only on this, the id and the brain's own past.
---@field data? any Becomes `brain.data`.

---What one bot is doing, and what it remembers.
---@class reckon.Brain: reckon.Object
---@field id reckon.Id
---@field data any Yours, such as the bot's entity.
---@field definition reckon.Definition
---@field private _squad? reckon.Squad Kept from the collector.
local Brain = { _noun = "brain" }
Brain.__index = Brain

---@param brain reckon.Brain
---@return integer
local function handle(brain)
    return library.handle(brain, Brain)
end

---@param brain reckon.Brain
---@param sort reckon.Sort
---@param name string
---@return integer
local function find(brain, sort, name)
    return brain.definition._names:find(sort, name)
end

---@param brain reckon.Brain
---@return any
local function info_of(brain)
    local info = library.sized("reckon_brain_info")
    check(brain, C.reckon_brain_get(handle(brain), info))
    return info
end

local check_options = arguments.fields("kind", "squad", "seed", "data")

---@param definition reckon.Definition
---@param id reckon.Id
---@param options reckon.BrainOptions
---@return reckon.Brain
function Brain._new(definition, id, options)
    check_options(options, "a brain's options")
    local seed = ids.to_c(options.seed or 0, "the seed")
    local fields = { definition = definition, id = ids.to_lua(ids.to_c(id, "the bot's id")), data = options.data }
    ---@type reckon.Brain
    local brain = library.own(setmetatable(fields, Brain), function(created)
        return C.reckon_brain_create(definition._handle, id, seed, created)
    end)
    local made, fault = pcall(function()
        brain:set_kind(options.kind)
        brain:set_squad(options.squad)
    end)
    if not made then
        brain:close() -- Or the link would list it until it is collected.
        error(fault, 0)
    end
    return brain
end

---Decides what to stop and start. If the think is refused, or an answer raises an error, the brain is unchanged.
---@param now number Milliseconds on your own clock.
---@param given reckon.Senses
---@param answers? reckon.Answers
---@return reckon.Thought? thought
---@return string? refusal
function Brain:think(now, given, answers)
    handle(self)
    return senses.think(self, time(now), given, events.answers(self.definition._names, answers))
end

---The targets of a group that has `positions`: the points around a center, and any that the bot is acting on.
---@param group string
---@param x number
---@param y number
---@param ... number The x and y of more centers.
---@return reckon.Target[]
function Brain:points(group, x, y, ...)
    handle(self)
    local centers = { x, y, ... }
    for i = 1, 2 + math.ceil(select("#", ...) / 2) * 2 do
        arguments.number(centers[i], i % 2 == 1 and "a center's x" or "a center's y")
    end
    return senses.points(self, find(self, "group", group), centers)
end

local outcomes = { done = C.RECKON_DONE, failed = C.RECKON_FAILED }

---Reports that a decision ended. The next think lists the stop.
---@param decision reckon.Decision|{ run: reckon.Id }
---@param outcome "done"|"failed"
---@param now number
---@return boolean was_running
function Brain:finish(decision, outcome, now)
    local own, was_running = handle(self), library.new("int32_t[1]")
    local run = ids.to_c(arguments.table(decision, "the decision").run, "the decision's run")
    if decision.brain and decision.brain.id ~= self.id then
        arguments.fail("the decision is bot %s's, not bot %s's", ids.text(decision.brain.id), ids.text(self.id))
    end
    local code = outcomes[outcome] or arguments.mismatch("the outcome", '"done" or "failed"', outcome)
    check(self, C.reckon_brain_finish(own, run, code, time(now), was_running))
    return was_running[0] ~= 0
end

---@param brain reckon.Brain
---@param stop fun(...): integer
---@param now number
---@return reckon.Stop[]
local function stop_with(brain, stop, now)
    return events.list(events.stop, brain, library.array(brain, "reckon_decision[?]", function(...)
        return stop(handle(brain), time(now), ...)
    end))
end

---@param now number
---@return reckon.Stop[]
function Brain:stop_all(now)
    return stop_with(self, C.reckon_brain_stop_all, now)
end

---Stops all, and forgets histories, back-offs and delays. The kind, the sets and the changes stay.
---@param now number
---@return reckon.Stop[]
function Brain:reset(now)
    return stop_with(self, C.reckon_brain_reset, now)
end

---Stops all, frees the bot's claims, takes it off the map of the tools, and closes the brain.
---@param now number
---@return reckon.Stop[]
function Brain:despawn(now)
    local stops = stop_with(self, C.reckon_brain_despawn, now)
    self:close()
    return stops
end

---@return reckon.Decision[]
function Brain:running()
    return events.list(events.decision, self, library.array(self, "reckon_decision[?]", function(...)
        return C.reckon_brain_running(handle(self), ...)
    end))
end

---When its next `delay` ends, if one is running: think then.
---@return integer?
function Brain:next_ready()
    local ready = library.number(info_of(self).next_ready)
    return ready < 2 ^ 63 and ready or nil
end

---@return string?
function Brain:kind()
    local kind = library.number(info_of(self).kind)
    return self.definition._names.texts[kind]
end

---@param kind? string
function Brain:set_kind(kind)
    check(self, C.reckon_brain_set_kind(handle(self), kind and find(self, "kind", kind) or 0))
end

---@param squad? reckon.Squad
function Brain:set_squad(squad)
    check(self, C.reckon_brain_set_squad(handle(self), squad == nil and 0 or library.handle(squad, Squad)))
    self._squad = squad
end

---The value of one of its own inputs unless you set it: its kind's, or else the default. A flag is 1 or 0.
---@param name string
---@return number|string|nil
function Brain:trait(name)
    local own, value = handle(self), library.new("double[1]")
    local input = self.definition._names:input(nil, name)
    check(self, C.reckon_brain_trait(own, input.handle, value))
    if value[0] ~= value[0] or input.type == "id" then
        return nil
    end
    return input.values[value[0] + 1] or value[0]
end

---@param set string
---@param enabled boolean
function Brain:set_enabled(set, enabled)
    check(self, C.reckon_brain_set_enabled(handle(self), find(self, "set", set), arguments.boolean(enabled, "enabled")))
end

---@param set string
---@return boolean
function Brain:is_enabled(set)
    local enabled = library.new("int32_t[1]")
    check(self, C.reckon_brain_is_enabled(handle(self), find(self, "set", set), enabled))
    return enabled[0] ~= 0
end

---@param behavior string
---@param scale number Multiplies the weight, and replaces any earlier scale.
function Brain:set_weight_scale(behavior, scale)
    local own, name = handle(self), find(self, "behavior", behavior)
    check(self, C.reckon_brain_set_weight_scale(own, name, arguments.number(scale, "the scale")))
end

---@param behavior string
---@param priority string
function Brain:set_priority(behavior, priority)
    local own, name = handle(self), find(self, "behavior", behavior)
    check(self, C.reckon_brain_set_priority(own, name, find(self, "priority", priority)))
end

---@param first string
---@param second string
---@param excluded boolean Whether the two priorities never run side by side.
function Brain:set_exclusion(first, second, excluded)
    check(self, C.reckon_brain_set_exclusion(handle(self), find(self, "priority", first),
        find(self, "priority", second), arguments.boolean(excluded, "excluded")))
end

---@param priority string
---@param exclusive boolean
function Brain:set_exclusive(priority, exclusive)
    local own, name = handle(self), find(self, "priority", priority)
    check(self, C.reckon_brain_set_exclusive(own, name, arguments.boolean(exclusive, "exclusive")))
end

---@param count integer
function Brain:set_max_active(count)
    check(self, C.reckon_brain_set_max_active(handle(self), arguments.count(count, "the count")))
end

---Undoes the five calls above.
function Brain:clear_changes()
    check(self, C.reckon_brain_clear_changes(handle(self)))
end

---The whole state, as portable bytes.
---@param now number
---@return string
function Brain:save(now)
    return library.text(self, function(...)
        return C.reckon_brain_save(handle(self), time(now), ...)
    end)
end

---Takes over a saved state, with its bot's id. The next think starts what still runs.
---@param state string
---@param now number
---@param away? number How many milliseconds its cooldowns move on.
---@return true? loaded
---@return string? message Why not. After a load, what the definition no longer has, if anything.
function Brain:load(state, now, away)
    local dropped = library.new("uint32_t[1]")
    local loaded, message = library.attempt(self, C.reckon_brain_load(handle(self),
        arguments.bytes(state, "the state"), #state, time(now), time(away or 0, "the time away"), dropped))
    if dropped[0] ~= 0 then
        message = library.message(self, C.RECKON_OK)
    end
    self.id = ids.to_lua(info_of(self).bot)
    return loaded, message
end

---A watched brain keeps its latest think, and is asked all its lazy inputs.
---@param watched? boolean True unless it is false.
function Brain:watch(watched)
    check(self, C.reckon_brain_watch(handle(self), watched == nil or arguments.boolean(watched, "watched")))
end

---Every candidate's score and result in a watched brain's latest think.
---@return string
function Brain:explain()
    return library.text(self, function(...)
        return C.reckon_brain_explain(handle(self), ...)
    end)
end

---Writes a watched brain's latest think, for the command and the inspector.
---@param file string
---@return true? saved
---@return string? message
function Brain:save_snapshot(file)
    return library.attempt(self, C.reckon_brain_save_snapshot(handle(self), arguments.text(file, "the file")))
end

---Frees it now, rather than when it is collected.
function Brain:close()
    library.close(self)
    self._squad = nil
end

return Brain

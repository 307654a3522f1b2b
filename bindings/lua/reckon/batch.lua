local arguments = require("reckon.arguments")
local ColumnBuilder = require("reckon.columns")
local events = require("reckon.events")
local library = require("reckon.library")
local Rows = require("reckon.rows")

local C, check = library.C, library.check

---A bot whose think was refused. It is unchanged.
---@class reckon.Refusal
---@field brain reckon.Brain
---@field row integer
---@field cause "unset_input"|"unanswered"|"wrong_value"|"other"
---@field input? string The one at fault.
---@field message string

---Thinks for many bots in one call, and keeps their events until the next.
---@class reckon.Batch: reckon.Object
---@field definition reckon.Definition
---@field package _rows reckon.Rows
---@field package _builder reckon.ColumnBuilder
---@field package _events any
---@field package _thinks integer How many it has begun, so that a loop over older events can tell.
---@field package _asking_at? integer The time of the think whose questions are being answered.
local Batch = { _noun = "batch" }
Batch.__index = Batch

---@param definition reckon.Definition
---@return reckon.Batch
function Batch._new(definition)
    local fields = { definition = definition, _rows = Rows.new(definition._names), _thinks = 0 }
    fields._events, fields._builder = library.sized("reckon_events"), ColumnBuilder.new()
    return library.own(setmetatable(fields, Batch), function(created)
        return C.reckon_batch_create(definition._handle, created)
    end)
end

---The questions are in the library's memory, which a think or a close would free.
---@param batch reckon.Batch
local function refuse_while_asking(batch)
    if batch._asking_at then
        arguments.fail("an answer cannot use the batch that is asking it; if one has yielded for good, call give_up()")
    end
end

---@param batch reckon.Batch
---@param brains (reckon.Brain|false)[]
local function begin(batch, brains)
    local handle, raw = library.handle(batch, Batch), batch._events
    refuse_while_asking(batch)
    batch._thinks = batch._thinks + 1
    raw.stopped_count, raw.started_count, raw.active_count, raw.claim_count, raw.refusal_count = 0, 0, 0, 0, 0
    check(batch, C.reckon_clear(handle))
    batch._rows:set_brains(brains)
end

---@param batch reckon.Batch
---@param position integer From 0.
---@return string
local function refusal_text(batch, position)
    return library.text(batch, function(...)
        return C.reckon_refusal_text(batch._handle, position, ...)
    end)
end

---Other bots have already changed when an answer raises an error. So the think is finished first, with that bot
---refused, and no event is lost.
---@param batch reckon.Batch
---@param now integer
---@param answers reckon.Answers
---@return boolean, string?
local function think(batch, now, answers)
    local rows, raw, thinks = batch._rows, batch._events, batch._thinks
    local has_failed, first_fault = false, nil
    repeat
        local status = C.reckon_think_many(library.handle(batch, Batch), rows.raw, now, raw)
        if status ~= C.RECKON_OK then
            rows:check_brains()
            check(batch, status)
        end
        batch._asking_at = now
        for i = 0, raw.question_count - 1 do
            local question = raw.questions[i]
            local succeeded, result, id = pcall(events.answer, question, rows.brains[question.row + 1], answers)
            if batch._thinks ~= thinks then
                arguments.fail("the batch has given up this think") -- And the question is freed.
            elseif succeeded and result then
                question.answer, question.answer_id = result, id
            elseif not succeeded and not has_failed then
                has_failed, first_fault = true, result
            end
        end
        batch._asking_at = nil
    until raw.question_count == 0
    if has_failed then
        error(first_fault, 0)
    elseif raw.refusal_count ~= 0 then
        return false, refusal_text(batch, 0)
    end
    return true
end

---Thinks for each brain, with the senses at the same position. A brain that is `false` is skipped.
---@param now number
---@param brains (reckon.Brain|false)[]
---@param senses (reckon.Senses|false)[]
---@param answers? reckon.Answers
---@return boolean all_thought False if any bot was refused. The others' events are still listed.
---@return string? refusal The first one's message.
function Batch:think(now, brains, senses, answers)
    begin(self, brains)
    self._rows:set_columns(self._builder:build(self._rows.brains, senses))
    return think(self, arguments.time(now), events.answers(self.definition._names, answers))
end

---The same from columns, which is quicker.
---@param now number
---@param brains (reckon.Brain|false)[]
---@param columns reckon.Columns
---@param answers? reckon.Answers
---@return boolean all_thought
---@return string? refusal
function Batch:think_columns(now, brains, columns, answers)
    begin(self, brains)
    self._rows:set_columns(columns)
    return think(self, arguments.time(now), events.answers(self.definition._names, answers))
end

---Ends a think whose answer has yielded and will not be resumed. The bots that still need an answer are refused, and
---the others' events are listed. It does nothing if no think is waiting.
function Batch:give_up()
    library.handle(self, Batch)
    local now = self._asking_at
    if now then
        self._asking_at, self._thinks = nil, self._thinks + 1
        think(self, now, {})
    end
end

---Makes a method that loops over one list of the events, as `ipairs` does.
---@param list string
---@param count string
---@param convert fun(raw: any, brain: reckon.Brain, batch: reckon.Batch, position: integer): table
---@return function
local function iterator(list, count, convert)
    ---@param loop { batch: reckon.Batch, think: integer }
    ---@param position integer
    ---@return integer?, table?
    local function step(loop, position)
        local batch = loop.batch
        library.handle(batch, Batch)
        if batch._thinks ~= loop.think then
            arguments.fail("the batch has thought again during a loop over its events")
        elseif position < batch._events[count] then
            local raw = batch._events[list][position]
            return position + 1, convert(raw, batch._rows.brains[raw.row + 1] --[[@as reckon.Brain]], batch, position)
        end
    end
    return function(batch)
        library.handle(batch, Batch)
        return step, { batch = batch, think = batch._thinks }, 0
    end
end

local causes = {
    [C.RECKON_UNSET_INPUT] = "unset_input",
    [C.RECKON_UNANSWERED] = "unanswered",
    [C.RECKON_WRONG_VALUE] = "wrong_value",
    [C.RECKON_OTHER_REFUSAL] = "other",
}

-- One bot's events lie together, and the bots are in no fixed order. Cancel what stopped before you begin what started.

---@type fun(self: reckon.Batch): (fun(): integer, reckon.Stop)
Batch.stopped = iterator("stopped", "stopped_count", events.stop)

---@type fun(self: reckon.Batch): (fun(): integer, reckon.Decision)
Batch.started = iterator("started", "started_count", events.decision)

---@type fun(self: reckon.Batch): (fun(): integer, reckon.Decision)
Batch.active = iterator("active", "active_count", events.decision)

---@type fun(self: reckon.Batch): (fun(): integer, reckon.ClaimRequest)
Batch.claims = iterator("claims", "claim_count", events.request)

---@type fun(self: reckon.Batch): (fun(): integer, reckon.Refusal)
Batch.refusals = iterator("refusals", "refusal_count", function(raw, brain, batch, position)
    return {
        brain = brain,
        row = raw.row + 1,
        cause = causes[raw.cause],
        input = batch.definition._names.texts[library.number(raw.input)],
        message = refusal_text(batch, position),
    }
end)

---Frees it now, rather than when it is collected.
function Batch:close()
    refuse_while_asking(self)
    library.close(self)
end

return Batch

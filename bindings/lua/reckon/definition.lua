local arguments = require("reckon.arguments")
local Batch = require("reckon.batch")
local Brain = require("reckon.brain")
local ids = require("reckon.ids")
local library = require("reckon.library")
local Names = require("reckon.names")
local Squad = require("reckon.squad")

local C, check, attempt = library.C, library.check, library.attempt
local optional_text, text, time = arguments.optional_text, arguments.text, arguments.time

---@class reckon.LinkOptions
---@field port? integer 0, the default, takes a free one.
---@field address? string Numeric. The default is 127.0.0.1.
---@field allow_edits? boolean Whether clients may push a definition.
---@field max_clients? integer The default is 4.
---@field token? string The default is this user's own, which the tools find by themselves.

---A loaded file, with its recording and its link.
---@class reckon.Definition: reckon.Object
---@field _names reckon.Names
---@field _spare_senses? reckon.CSenses
---@field private _link_options? table
local Definition = { _noun = "definition" }
Definition.__index = Definition

---@param definition reckon.Definition
---@return integer
local function handle(definition)
    return library.handle(definition, Definition)
end

---@return reckon.Definition # It is empty until it is loaded.
function Definition._new()
    local definition = library.own(setmetatable({}, Definition), function(created)
        return C.reckon_definition_create(C.RECKON_ABI_VERSION, created)
    end)
    definition._names = Names.new(definition)
    return definition
end

---@param definition reckon.Definition
---@param status integer
---@return true?, string?
local function after_load(definition, status)
    if status == C.RECKON_OK then
        definition._names:refresh()
    end
    return attempt(definition, status)
end

---Puts an edited file into effect: each brain follows in its next think. After a failure nothing has changed.
---@param file string
---@return true? loaded
---@return string? message
function Definition:reload(file)
    return after_load(self, C.reckon_load_file(handle(self), text(file, "the file")))
end

---@param source string
---@param file? string The name that messages show.
---@return true? loaded
---@return string? message
function Definition:reload_text(source, file)
    local own, bytes = handle(self), arguments.bytes(source, "the definition's text")
    return after_load(self, C.reckon_load_text(own, bytes, #bytes, text(file or "definition", "the file")))
end

---How many loads, pushes and reverts it has taken.
---@return integer
function Definition:revision()
    local revision = library.new("uint32_t[1]")
    check(self, C.reckon_revision(handle(self), revision))
    return revision[0]
end

---For the code that `reckon bindings` generates. From now on, an edit that such code cannot serve is refused.
---@param model string
---@return true? bound
---@return string? message
function Definition:bind(model)
    return attempt(self, C.reckon_definition_bind(handle(self), text(model, "the model")))
end

---@param sort reckon.Sort
---@return string[]
function Definition:names(sort)
    handle(self)
    local list = {}
    for i, name in ipairs(self._names:list(sort)) do
        list[i] = self._names.texts[name]
    end
    return list
end

---Describes the bot's own inputs, or those of a group's targets.
---@param group? string
---@return reckon.Input[]
function Definition:inputs(group)
    handle(self)
    local names, list = self._names, {}
    for i, name in ipairs(names:list("input", group and names:find("group", group))) do
        local input = names.inputs[name]
        list[i] = {
            name = input.name,
            group = input.group,
            type = input.type,
            values = { unpack(input.values) },
            lazy = input.lazy,
            derived = input.derived,
            has_default = input.has_default,
        }
    end
    return list
end

---A param whose texts are all durations gives milliseconds. Decisions share the table, so do not change it.
---@param behavior string
---@return reckon.Params
function Definition:params(behavior)
    handle(self)
    return self._names.params[self._names:find("behavior", behavior)]
end

---A text param as it is written, even if it reads as a duration. Empty if the behavior has no such text.
---@param behavior string
---@param param string
---@return string
function Definition:param_text(behavior, param)
    handle(self)
    return self._names:param_text(self._names:find("behavior", behavior), self._names:find("param", param))
end

---@param id reckon.Id
---@param options? reckon.BrainOptions
---@return reckon.Brain
function Definition:brain(id, options)
    handle(self)
    return Brain._new(self, id, options or {})
end

---@return reckon.Batch
function Definition:batch()
    handle(self)
    return Batch._new(self)
end

---@return reckon.Squad
function Definition:squad()
    handle(self)
    return Squad._new(self)
end

---Records every think of its brains. The bytes go to FILE.partial until the recording stops.
---@param file string
---@return true? started
---@return string? message
function Definition:record(file)
    return attempt(self, C.reckon_record_start(handle(self), text(file, "the file")))
end

---@return true? written
---@return string? message
function Definition:stop_recording()
    return attempt(self, C.reckon_record_stop(handle(self)))
end

---Recorded bots ask all their lazy inputs. With false, they ask only what they need, until the recording stops.
---@param watching boolean
function Definition:watch_recorded(watching)
    check(self, C.reckon_record_watch(handle(self), arguments.boolean(watching, "watching")))
end

---Says what the tools call a bot or a target. A text that is left out stays as it was.
---@param now number
---@param id reckon.Id
---@param name? string
---@param team? string Colors it on the map.
function Definition:label(now, id, name, team)
    check(self, C.reckon_label(handle(self), time(now), ids.to_c(id, "the id"), optional_text(name, "the name"),
        optional_text(team, "the team")))
end

local located, position = library.new("uint64_t[1]"), library.new("float[2]")

---Says where the tools' map shows a bot or a target.
---@param now number
---@param id reckon.Id
---@param x number
---@param y number
function Definition:locate(now, id, x, y)
    located[0], position[0], position[1] = ids.to_c(id, "the id"), arguments.number(x, "x"), arguments.number(y, "y")
    check(self, C.reckon_locate(handle(self), time(now), located, position, 1))
end

---Takes a target off the map, and drops its label.
---@param now number
---@param id reckon.Id
function Definition:forget(now, id)
    check(self, C.reckon_forget(handle(self), time(now), ids.to_c(id, "the id")))
end

---Notes an event of the game, such as "death".
---@param now number
---@param name string
---@param bot? reckon.Id Without one, it concerns the whole match.
---@param note? string
function Definition:mark(now, name, bot, note)
    check(self, C.reckon_mark(handle(self), time(now), text(name, "the mark's name"),
        bot == nil and 0 or ids.to_c(bot, "the bot's id"), bot ~= nil, optional_text(note, "the mark's text")))
end

local check_link = arguments.fields("port", "address", "allow_edits", "max_clients", "token")

---Listens for the inspector and `reckon attach`.
---@param options? reckon.LinkOptions
---@return integer? port
---@return string? message
function Definition:open_link(options)
    local own, given = handle(self), check_link(options or {}, "the link's options")
    local raw, port = library.sized("reckon_link_options"), library.new("uint32_t[1]")
    raw.port = arguments.count(given.port or 0, "the port")
    raw.allow_edits = arguments.boolean(given.allow_edits or false, "allow_edits")
    raw.max_clients = arguments.count(given.max_clients or 0, "max_clients")
    raw.address, raw.token = optional_text(given.address, "the address"), optional_text(given.token, "the token")
    self._link_options = given -- The struct does not keep its strings from the collector.
    local opened, message = attempt(self, C.reckon_link_open(own, raw, port))
    self._link_options = nil
    return opened and port[0], message
end

---Answers the link's clients. Call it between ticks, even in a pause. Without a link it does nothing.
---@param now number
---@return boolean reloaded Whether a client has changed the definition.
function Definition:update_link(now)
    local before = self:revision()
    local status = C.reckon_link_update(handle(self), time(now))
    local reloaded = self:revision() ~= before
    if reloaded then
        self._names:refresh()
    end
    check(self, status)
    return reloaded
end

function Definition:close_link()
    check(self, C.reckon_link_close(handle(self)))
end

---Ends its recording and its link. Its brains, batches and squads can then only be closed.
function Definition:close()
    if self._spare_senses then
        library.close(self._spare_senses)
    end
    library.close(self)
end

return Definition

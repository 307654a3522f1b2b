local arguments = require("reckon.arguments")
local events = require("reckon.events")
local ids = require("reckon.ids")
local library = require("reckon.library")
local Names = require("reckon.names")

local C, check = library.C, library.check

---A bot's hold on a claim.
---@class reckon.Lease
---@field bot reckon.Id
---@field behavior string
---@field target? reckon.Id
---@field score number

---The orders and claims that some bots share.
---@class reckon.Squad: reckon.Object
---@field definition reckon.Definition
local Squad = { _noun = "squad" }
Squad.__index = Squad

---@param definition reckon.Definition
---@return reckon.Squad
function Squad._new(definition)
    return library.own(setmetatable({ definition = definition }, Squad), function(created)
        return C.reckon_squad_create(definition._handle, created)
    end)
end

---@param squad reckon.Squad
---@param group? string
---@param name string
---@return reckon.KnownInput
local function input_of(squad, group, name)
    library.handle(squad, Squad)
    local names = squad.definition._names
    return names:input(group and names:find("group", group), name)
end

---@param squad reckon.Squad
---@param input reckon.KnownInput
---@param target reckon.Id
---@param value reckon.Value
---@param duration number
local function order(squad, input, target, value, duration)
    local number, id = Names.value(input, value)
    local length = duration == math.huge and 0x7FFFFFFFFFFFFFFFLL or arguments.time(duration, "the order's duration")
    if input.type == "id" then
        check(squad, C.reckon_squad_order_id(squad._handle, input.handle, target, id, number, length))
    else
        check(squad, C.reckon_squad_order(squad._handle, input.handle, target, number, length))
    end
end

---Sets one of each member's own inputs.
---@param input string
---@param value reckon.Value
---@param duration number Milliseconds from the next `settle`. `math.huge` lasts until it is cancelled.
function Squad:order(input, value, duration)
    order(self, input_of(self, nil, input), 0, value, duration)
end

---Sets an input of one target, for each member that senses it.
---@param group string
---@param input string
---@param target reckon.Id
---@param value reckon.Value
---@param duration number
function Squad:order_on(group, input, target, value, duration)
    order(self, input_of(self, group, input), ids.to_c(target, "the target"), value, duration)
end

---@param input string
function Squad:cancel(input)
    local name = input_of(self, nil, input).handle
    check(self, C.reckon_squad_cancel(self._handle, name, 0, false))
end

---Ends the input's order on one target, or on all.
---@param group string
---@param input string
---@param target? reckon.Id
function Squad:cancel_on(group, input, target)
    local name = input_of(self, group, input).handle
    local id = target == nil and 0 or ids.to_c(target, "the target")
    check(self, C.reckon_squad_cancel(self._handle, name, id, target ~= nil))
end

---@param squad reckon.Squad
---@param only_new boolean
---@return reckon.Lease[]
local function leases_of(squad, only_new)
    local array, count = library.array(squad, "reckon_lease[?]", function(...)
        return C.reckon_squad_leases(library.handle(squad, Squad), ...)
    end)
    local leases = {}
    for i = 0, count - 1 do
        local raw = array[i]
        if raw.is_new ~= 0 or not only_new then
            leases[#leases + 1] = {
                bot = ids.to_lua(raw.bot),
                behavior = squad.definition._names.texts[library.number(raw.behavior)],
                target = events.target(raw),
                score = raw.score,
            }
        end
    end
    return leases
end

---Grants claims and ends expired orders. Call it once a tick, after the thinks.
---@param now number
---@return reckon.Lease[] # The new ones: let those bots think soon.
function Squad:settle(now)
    local count = library.new("uint32_t[1]")
    check(self, C.reckon_squad_settle(library.handle(self, Squad), arguments.time(now), count))
    return count[0] == 0 and {} or leases_of(self, true)
end

---@return reckon.Lease[]
function Squad:leases()
    return leases_of(self, false)
end

---Frees it now, rather than when it is collected.
function Squad:close()
    library.close(self)
end

return Squad

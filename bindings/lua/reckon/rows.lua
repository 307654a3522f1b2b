-- Lays a batch's brains and columns out as the arrays of a `reckon_rows`.

local arguments = require("reckon.arguments")
local Brain = require("reckon.brain")
local events = require("reckon.events")
local ffi = require("ffi")
local ids = require("reckon.ids")
local library = require("reckon.library")
local Names = require("reckon.names")
local senses = require("reckon.senses")
local tables = require("reckon.tables")

local C, new = library.C, library.new

---A list in which nil is no value; if it may end in nil, its field `n` gives its length.
---Or an FFI array of `float`, or for ids of `uint64_t`, which is read in place.
---Or one value for all rows.
---@alias reckon.Column table<integer|"n", reckon.Value>|ffi.cdata*|reckon.Value

---The targets of all bots, one bot's after another's.
---@class reckon.GroupColumns
---@field counts integer[] How many each bot has.
---@field ids reckon.Id[]|ffi.cdata*
---@field inputs? table<string, reckon.Column>

---@class reckon.RowClaim: reckon.Claim
---@field row integer

---The senses of many bots, with a column for each input.
---@class reckon.Columns
---@field inputs? table<string, reckon.Column>
---@field targets? table<string, reckon.GroupColumns>
---@field claims? reckon.RowClaim[] In the order of their rows. Only for a host that grants claims itself.

---@class reckon.Rows
---@field raw any
---@field brains (reckon.Brain|false)[] A copy of the caller's list.
---@field private names reckon.Names
---@field private buffers table<ffi.ctype*, table<integer|string, { array: any, capacity: integer }>> By type and use.
---@field private lent table<integer, ffi.cdata*> The caller's arrays, kept from the collector, by name.
local Rows = {}
Rows.__index = Rows

local floats, uint8s = ffi.typeof("float[?]"), ffi.typeof("uint8_t[?]")
local uint32s, uint64s = ffi.typeof("uint32_t[?]"), ffi.typeof("uint64_t[?]")
local column_structs, group_structs = ffi.typeof("reckon_column[?]"), ffi.typeof("reckon_targets[?]")
local claim_structs, uint32_pointer = ffi.typeof("reckon_claim[?]"), ffi.typeof("uint32_t*")

-- The arrays that have been checked, by type. LuaJIT cannot compile a loop that asks for an array's size.
---@type table<ffi.ctype*, table<ffi.cdata*, integer>>
local lengths = { [floats] = setmetatable({}, { __mode = "k" }), [uint64s] = setmetatable({}, { __mode = "k" }) }

---@param names reckon.Names
---@return reckon.Rows
function Rows.new(names)
    local rows = { raw = library.sized("reckon_rows"), brains = {}, names = names, buffers = {}, lent = {} }
    return setmetatable(rows, Rows)
end

---An array with room for `count`, which is kept for the next think. It keeps its content when it grows.
---@private
---@param ctype ffi.ctype*
---@param use integer|string
---@param count integer
---@return any
function Rows:buffer(ctype, use, count)
    self.buffers[ctype] = self.buffers[ctype] or {}
    local buffer = self.buffers[ctype][use]
    if not buffer or buffer.capacity < count then
        local grown = { array = new(ctype, 2 * count + 1), capacity = 2 * count + 1 }
        if buffer then
            ffi.copy(grown.array, buffer.array, assert(ffi.sizeof(buffer.array)))
        end
        buffer, self.buffers[ctype][use] = grown, grown
    end
    return buffer.array
end

---@private
---@param name integer
---@param array any
---@param ctype ffi.ctype*
---@param what string
---@return any array
---@return integer count
function Rows:borrow(name, array, ctype, what)
    local known = lengths[ctype]
    if not known[array] then
        -- Each fixed length is a type of its own, so only the type's name tells what the cells are.
        local cell = ctype == floats and "float" or "uint64_t"
        if type(array) ~= "cdata" or tostring(array):match("^cdata<([%w_]+) %[[%d?]+%]>") ~= cell then
            arguments.mismatch(what, "a list or an array of " .. cell, array)
        end
        known[array] = ffi.sizeof(array) / ffi.sizeof(cell)
    end
    self.lent[name] = array
    return array, known[array]
end

---@private
---@param input reckon.KnownInput
---@param list table
---@param count integer
---@param targets any
---@return any cells
function Rows:copy_numbers(input, list, count, targets)
    local cells = self:buffer(floats, input.handle, count)
    ---@type any
    local bits = ffi.cast(uint32_pointer, cells)
    local takes_numbers = input.type ~= "named" and not input.is_exact
    for row = 1, count do
        local value = list[row]
        if takes_numbers and type(value) == "number" then
            cells[row - 1] = value
        elseif value == nil then
            bits[row - 1] = C.RECKON_UNSET_BITS
        else
            cells[row - 1] = Names.value(input, value, row, targets)
        end
    end
    return cells
end

---@private
---@param input reckon.KnownInput
---@param list table
---@param count integer
---@param targets any
---@return any cells
---@return any has_id
function Rows:copy_ids(input, list, count, targets)
    local cells, has_id = self:buffer(uint64s, input.handle, count), self:buffer(uint8s, input.handle, count)
    for row = 1, count do
        if input.lazy and list[row] == nil then
            arguments.fail("%s is a lazy id, so a batch takes it for all rows or for none; row %d lacks it",
                input.label, row)
        end
        has_id[row - 1], cells[row - 1] = Names.value(input, list[row] or false, row, targets)
    end
    return cells, has_id
end

---A list that ends in nil looks like one that is too short, so it must give its length as `n`.
---@param input reckon.KnownInput
---@param list table
---@param count integer
local function check_length(input, list, count)
    local length = math.max(table.maxn(list), arguments.count(list.n or 0, "a column's `n`"))
    if length ~= count then
        local hint = length < count and ("; if it ends in nil, give it the field n = %d"):format(count) or ""
        arguments.fail("%s has %d values, but there are %d %s%s", input.label, length, count,
            input.group and "targets" or "bots", hint)
    end
end

---@private
---@param input reckon.KnownInput
---@param value any
---@param count integer
---@return any cells
---@return any has_id
function Rows:repeat_value(input, value, count)
    local number, id = Names.value(input, value)
    local is_id = input.type == "id"
    local cells = self:buffer(is_id and uint64s or floats, input.handle, count)
    for row = 0, count - 1 do
        cells[row] = is_id and id or number
    end
    if not is_id then
        return cells, nil
    end
    local has_id = self:buffer(uint8s, input.handle, count)
    ffi.fill(has_id, count, number)
    return cells, has_id
end

---@private
---@param group integer? None for the bots' own inputs.
---@param columns table
---@param count integer
---@param targets? any The group's ids.
function Rows:add_columns(group, columns, count, targets)
    local raw = self.raw
    for _, name in ipairs(tables.keys(columns)) do
        local input, given = self.names:input(group, name), columns[name]
        local cells, has_id
        local length = count
        if type(given) == "cdata" and not ids.is_id(given) then
            cells, length = self:borrow(input.handle, given, input.type == "id" and uint64s or floats, input.label)
        elseif type(given) ~= "table" then
            cells, has_id = self:repeat_value(input, given, count)
        else
            check_length(input, given, count)
            if input.type == "id" then
                cells, has_id = self:copy_ids(input, given, count, targets)
            else
                cells = self:copy_numbers(input, given, count, targets)
            end
        end
        local structs = self:buffer(column_structs, "columns", raw.column_count + 1)
        local column = structs[raw.column_count]
        column.input, column.count, column.cells, column.has_id = input.handle, length, cells, has_id
        column.holds_ids = input.type == "id"
        raw.columns, raw.column_count = structs, raw.column_count + 1
    end
end

local check_group = arguments.fields("counts", "ids", "inputs")

---@private
---@param name string
---@param given reckon.GroupColumns
function Rows:add_group(name, given)
    local raw, bots, group = self.raw, #self.brains, self.names:find("group", name)
    local counts = arguments.table(check_group(given, "a group's columns").counts, "a group's `counts`")
    local offsets, total = self:buffer(uint32s, group, bots + 1), 0
    if table.maxn(counts) ~= bots then
        arguments.fail('the group "%s" has %d counts, but there are %d bots', name, table.maxn(counts), bots)
    end
    for row = 1, bots do
        total = total + arguments.count(counts[row], "a count of targets")
        offsets[row] = total
    end

    local list = given.ids --[[@as any]]
    local array, length
    if type(list) == "table" then
        length = table.maxn(list)
    else
        array, length = self:borrow(group, list, uint64s, "a group's `ids`")
    end
    if length < total or length > total and not array then
        arguments.fail('the counts of group "%s" add up to %d, but it has %d ids', name, total, length)
    elseif not array then
        array = self:buffer(uint64s, group, total)
        for row = 1, total do
            array[row - 1] = ids.to_c(list[row], "a target's id")
        end
    end

    local structs = self:buffer(group_structs, "groups", raw.group_count + 1)
    local targets = structs[raw.group_count]
    targets.group, targets.offset_count, targets.offsets = group, bots + 1, offsets
    targets.id_count, targets.ids = total, array
    raw.groups, raw.group_count = structs, raw.group_count + 1
    self:add_columns(group, arguments.table(given.inputs or {}, "a group's `inputs`"), total, array)
end

---@private
---@param claims reckon.RowClaim[]
function Rows:set_claims(claims)
    local raw, bots = self.raw, #self.brains
    local structs, offsets = self:buffer(claim_structs, "claims", #claims), self:buffer(uint32s, "claims", bots + 1)
    local count = 0
    for row = 1, #claims > 0 and bots or 0 do
        while count < #claims and arguments.table(claims[count + 1], "a claim").row == row do
            events.write_claim(self.names, claims[count + 1], structs[count])
            count = count + 1
        end
        offsets[row] = count
    end
    if count < #claims then
        arguments.fail("claim %d is out of order, or has no row from 1 to %d", count + 1, bots)
    end
    raw.claims, raw.claim_count = structs, count
    raw.claim_offsets, raw.claim_offset_count = offsets, count > 0 and bots + 1 or 0
end

---@param brains (reckon.Brain|false)[]
function Rows:set_brains(brains)
    local count = type(brains) == "table" and table.maxn(brains) or 0
    if count == 0 and not tables.is_list(brains) then
        arguments.fail("the brains must be a list")
    end
    for row = 1, count do
        if brains[row] ~= false and getmetatable(brains[row]) ~= Brain then
            arguments.mismatch("row " .. row .. " of the brains", "a brain or false", brains[row])
        end
    end
    local handles = self:buffer(uint64s, "brains", count)
    for row = #self.brains, count + 1, -1 do
        self.brains[row] = nil
    end
    for row = 1, count do
        local brain = brains[row]
        handles[row - 1], self.brains[row] = brain == false and 0 or library.handle(brain, Brain), brain
    end
    self.raw.brains, self.raw.brain_count = handles, count
end

---Raises an error for a brain that the library would not take. Its own message counts the rows from 0.
function Rows:check_brains()
    local row_of = {}
    for row, brain in ipairs(self.brains) do
        if brain and brain.definition ~= self.names.definition then
            arguments.fail("the brain in row %d is of another definition than the batch", row)
        elseif brain and row_of[brain] then
            arguments.fail("the brain in row %d is also in row %d", row, row_of[brain])
        elseif brain then
            row_of[brain] = row
        end
    end
end

---Call it after `set_brains`.
---@param columns reckon.Columns
function Rows:set_columns(columns)
    local inputs, groups, claims = senses.parts(columns, "the columns")
    self.raw.column_count, self.raw.group_count = 0, 0
    self:add_columns(nil, inputs, #self.brains)
    for _, name in ipairs(tables.keys(groups)) do
        self:add_group(name, groups[name])
    end
    self:set_claims(claims)
end

return Rows

-- Turns the senses of each bot of a batch into columns. The lists are kept for the next think, to spare the collector.

local arguments = require("reckon.arguments")
local jit = require("jit")
local senses = require("reckon.senses")

jit.off(true, true) -- For the whole file. See tables.lua.

---@class reckon.ColumnLists
---@field inputs table<string, table> The columns of this think.
---@field spare table<string, table> Empty ones.
---@field count integer How many rows they may have.

---@class reckon.GroupLists: reckon.ColumnLists
---@field counts integer[]
---@field ids reckon.Id[]

---@class reckon.ColumnBuilder
---@field private own reckon.ColumnLists
---@field private groups table<string, reckon.GroupLists>
local ColumnBuilder = {}
ColumnBuilder.__index = ColumnBuilder

---@return reckon.ColumnBuilder
function ColumnBuilder.new()
    return setmetatable({ own = { inputs = {}, spare = {}, count = 0 }, groups = {} }, ColumnBuilder)
end

---@param lists reckon.ColumnLists
local function empty(lists)
    for name, column in pairs(lists.inputs) do
        for row = 1, lists.count do
            column[row] = nil
        end
        lists.spare[name], lists.inputs[name] = column, nil
    end
    lists.count = 0
end

---@param lists reckon.ColumnLists
---@param values table
---@param skipped? string
local function add_row(lists, values, skipped)
    local columns, row = lists.inputs, lists.count + 1
    lists.count = row
    for name, value in pairs(values) do
        local column = columns[name]
        if column then
            column[row] = value
        elseif name ~= skipped then
            columns[name] = lists.spare[name] or {}
            columns[name][row] = value
        end
    end
end

---Gives each column its length, since it may end in nil.
---@param lists reckon.ColumnLists
local function set_lengths(lists)
    for _, column in pairs(lists.inputs) do
        column.n = lists.count
    end
end

---@param list table
---@param length integer
local function shorten(list, length)
    for row = #list, length + 1, -1 do
        list[row] = nil
    end
end

---@private
---@param name string
---@param bots integer
---@return reckon.GroupColumns
function ColumnBuilder:open_group(name, bots)
    local lists = self.groups[name] or { inputs = {}, spare = {}, count = 0, counts = {}, ids = {} }
    self.groups[name] = lists
    empty(lists)
    for row = 1, bots do
        lists.counts[row] = 0
    end
    return { counts = lists.counts, ids = lists.ids, inputs = lists.inputs }
end

local none = {}

---The result is valid until the next call.
---@param brains (reckon.Brain|false)[]
---@param list (reckon.Senses|false)[]
---@return reckon.Columns
function ColumnBuilder:build(brains, list)
    local columns = { inputs = self.own.inputs, targets = {}, claims = {} }
    if table.maxn(arguments.table(list, "the list of senses")) > #brains then
        arguments.fail("the list of senses has %d rows, but there are %d bots", table.maxn(list), #brains)
    end
    empty(self.own)
    for row, brain in ipairs(brains) do
        if brain and type(list[row]) ~= "table" then
            arguments.mismatch("the senses of row " .. row, "a table", list[row])
        end
        local inputs, groups, claims = senses.parts(brain and list[row] or none, "the senses")
        add_row(self.own, inputs)
        for name, targets in pairs(groups) do
            columns.targets[name] = columns.targets[name] or self:open_group(name, #brains)
            local lists, count = self.groups[name], senses.target_count(targets, name)
            lists.counts[row] = count
            for i = 1, count do
                lists.ids[lists.count + 1] = senses.target_id(targets[i], name)
                add_row(lists, targets[i], "id")
            end
        end
        for i = 1, #claims do
            local claim = arguments.table(claims[i], "a claim")
            columns.claims[#columns.claims + 1] =
                { row = row, behavior = claim.behavior, target = claim.target, status = claim.status }
        end
    end
    set_lengths(self.own)
    for name in pairs(columns.targets) do
        local lists = self.groups[name]
        set_lengths(lists)
        shorten(lists.counts, #brains)
        shorten(lists.ids, lists.count)
    end
    return columns
end

return ColumnBuilder

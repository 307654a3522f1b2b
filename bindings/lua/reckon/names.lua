-- A definition's names, inputs and params as Lua tables, so that a think looks nothing up in C.

local arguments = require("reckon.arguments")
local ids = require("reckon.ids")
local library = require("reckon.library")
local tables = require("reckon.tables")

local C, check, number = library.C, library.check, library.number

---@alias reckon.Sort "input"|"group"|"behavior"|"type"|"priority"|"set"|"kind"|"param"

---A number, a flag, milliseconds, a named value, or an id, for which `false` is none.
---@alias reckon.Value number|boolean|string|reckon.Id

---@alias reckon.Params table<string, boolean|number|string|ffi.cdata*>

---@class reckon.Input
---@field name string
---@field group? string None for one of the bot's own.
---@field type "number"|"duration"|"named"|"id"
---@field values string[] Its named values.
---@field lazy boolean
---@field derived boolean A formula gives it, so you do not.
---@field has_default boolean

---@class reckon.KnownInput: reckon.Input
---@field handle integer
---@field label string How messages name it.
---@field is_exact boolean An `equals` reads it.
---@field positions table<string, integer> Those of its named values.

---@type table<reckon.Sort, integer>
local sorts = {
    input = C.RECKON_INPUT,
    group = C.RECKON_GROUP,
    behavior = C.RECKON_BEHAVIOR,
    type = C.RECKON_TYPE,
    priority = C.RECKON_PRIORITY,
    set = C.RECKON_SET,
    kind = C.RECKON_KIND,
    param = C.RECKON_PARAM,
}

local input_types = {
    [C.RECKON_NUMBER] = "number",
    [C.RECKON_DURATION] = "duration",
    [C.RECKON_NAMED_VALUE] = "named",
    [C.RECKON_ID] = "id",
}

---It keeps the names that a reload removes, which stops still carry and a host may still set.
---@class reckon.Names
---@field definition reckon.Definition
---@field handles table<reckon.Sort, table<string, integer>>
---@field texts table<integer, string>
---@field inputs table<integer, reckon.KnownInput>
---@field scopes table<integer|"own", table<string, reckon.KnownInput>> By group.
---@field params table<integer, reckon.Params> By behavior.
local Names = {}
Names.__index = Names

---@param definition reckon.Definition
---@return reckon.Names
function Names.new(definition)
    local names = { definition = definition, handles = {}, texts = {}, inputs = {}, scopes = {}, params = {} }
    for _, sort in ipairs(tables.keys(sorts)) do
        names.handles[sort] = {}
    end
    return setmetatable(names, Names)
end

---Those that the definition has now.
---@param sort reckon.Sort
---@param group? integer For the inputs of a group's targets.
---@return integer[]
function Names:list(sort, group)
    local code = sorts[sort]
        or arguments.mismatch("the sort", "input, group, behavior, type, priority, set, kind or param", sort)
    local definition = self.definition
    local array, count = library.array(definition, "reckon_name[?]", function(...)
        return C.reckon_list(definition._handle, group and C.RECKON_TARGET_INPUT or code, group or 0, ...)
    end)
    local handles = {}
    for i = 1, count do
        local handle = number(array[i - 1])
        handles[i] = handle
        self.texts[handle] = self.texts[handle] or library.text(definition, function(...)
            return C.reckon_name_text(definition._handle, handle, ...)
        end)
    end
    return handles
end

---@private
---@param group? integer
function Names:read_inputs(group)
    local definition = self.definition
    local scope = self.scopes[group or "own"] or {}
    self.scopes[group or "own"] = scope
    for _, handle in ipairs(self:list("input", group)) do
        local info = library.sized("reckon_input_info")
        check(definition, C.reckon_get_input(definition._handle, handle, info))
        local name, group_name = self.texts[handle], group and self.texts[group]
        ---@type reckon.KnownInput
        local input = {
            handle = handle,
            name = name,
            group = group_name,
            label = 'the input "' .. name .. (group_name and '" of group "' .. group_name or "") .. '"',
            type = input_types[info.type],
            values = {},
            positions = {},
            lazy = info.is_lazy ~= 0,
            derived = info.is_derived ~= 0,
            has_default = info.has_default ~= 0,
            is_exact = info.is_exact ~= 0,
        }
        for position = 0, info.value_count - 1 do
            local value = library.text(definition, function(...)
                return C.reckon_value_text(definition._handle, handle, position, ...)
            end)
            input.values[position + 1], input.positions[value] = value, position
        end
        self.inputs[handle], scope[name] = input, input
    end
end

---@param behavior integer
---@param param integer
---@return string
function Names:param_text(behavior, param)
    return library.text(self.definition, function(...)
        return C.reckon_param_text(self.definition._handle, behavior, param, ...)
    end)
end

---@param value any A `reckon_param`.
---@param form integer
---@return boolean
local function has_form(value, form)
    return math.floor(value.forms / form) % 2 == 1
end

---@private
---@param param integer
---@param behaviors integer[]
function Names:read_param(param, behaviors)
    local name, value = self.texts[param], library.sized("reckon_param")
    local durations, are_durations = {}, true
    for _, behavior in ipairs(behaviors) do
        check(self.definition, C.reckon_get_param(self.definition._handle, behavior, param, value))
        local params = self.params[behavior]
        if has_form(value, C.RECKON_HAS_FLAG) then
            params[name] = value.integer ~= 0
        elseif has_form(value, C.RECKON_HAS_INTEGER) and math.abs(number(value.integer)) >= 2 ^ 53 then
            params[name] = value.integer > 0 and ids.to_lua(value.integer) or value.integer
        elseif has_form(value, C.RECKON_HAS_NUMBER) then
            params[name] = value.number
        elseif has_form(value, C.RECKON_HAS_TEXT) then
            params[name] = self:param_text(behavior, param)
            durations[params] = number(value.duration)
            are_durations = are_durations and has_form(value, C.RECKON_HAS_DURATION)
        end
    end
    for _, params in ipairs(are_durations and tables.keys(durations) or {}) do
        params[name] = durations[params]
    end
end

---Reads the definition, after each load.
function Names:refresh()
    for _, sort in ipairs(tables.keys(sorts)) do
        for _, handle in ipairs(self:list(sort)) do
            self.handles[sort][self.texts[handle]] = handle
        end
    end
    self:read_inputs()
    for _, group in ipairs(self:list("group")) do
        self:read_inputs(group)
    end
    local behaviors = self:list("behavior")
    for _, behavior in ipairs(behaviors) do
        self.params[behavior] = {}
    end
    for _, param in ipairs(self:list("param")) do
        self:read_param(param, behaviors)
    end
end

---Raises the library's error for an unknown name, which suggests the nearest.
---@private
---@param code integer
---@param group integer
---@param name any
---@param what string
---@return any # It never returns.
function Names:refuse(code, group, name, what)
    local definition = self.definition
    name = arguments.text(name, what)
    check(definition, C.reckon_find(definition._handle, code, group, name, library.new("reckon_name[1]")))
    return arguments.fail('unknown name "%s"', name)
end

---@param sort reckon.Sort
---@param name string
---@return integer
function Names:find(sort, name)
    return self.handles[sort][name] or self:refuse(sorts[sort], 0, name, "the " .. sort .. "'s name")
end

---@param group integer? None for the bot's own.
---@param name string
---@return reckon.KnownInput
function Names:input(group, name)
    return self.scopes[group or "own"][name]
        or self:refuse(group and C.RECKON_TARGET_INPUT or C.RECKON_INPUT, group or 0, name, "an input's name")
end

local float = library.new("float[1]")

---Whether it is a whole number that `equals` would take for a neighbor.
---@param value number
---@return boolean
local function is_rounded(value)
    float[0] = value
    return float[0] ~= value and value == math.floor(value) and math.abs(value) < 2 ^ 64
end

---@param input reckon.KnownInput
---@param value any
---@return string
local function expectation(input, value)
    if input.type == "id" then
        return "false or an id: " .. ids.expected
    elseif input.type == "named" then
        return 'one of "' .. table.concat(input.values, '", "') .. '"'
    elseif type(value) == "number" then
        return "a number that a 32-bit float holds exactly, since `equals` reads it"
    end
    return input.type == "duration" and "a number of milliseconds" or "a number or a boolean"
end

---What C takes for a value of an input. For an id that is 1, or 0 for none, and then the id.
---@param input reckon.KnownInput
---@param value any
---@param row? integer The row of a batch's column that it is in.
---@param targets? any The ids beside that column, if it is a group's.
---@return number
---@return reckon.Id
function Names.value(input, value, row, targets)
    if input.type == "id" then
        if value == false or ids.is_id(value) then
            return value and 1 or 0, value or 0
        end
    elseif input.type == "named" then
        if input.positions[value] then
            return input.positions[value], 0
        end
    elseif type(value) == "number" and not (input.is_exact and is_rounded(value)) then
        return value, 0
    elseif type(value) == "boolean" and input.type == "number" then
        return value and 1 or 0, 0
    end
    local place = targets and " for target " .. ids.text(targets[row - 1]) or row and " in row " .. row or ""
    return arguments.mismatch(input.label .. place, expectation(input, value), value), 0
end

return Names
